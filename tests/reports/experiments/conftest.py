import json

import pytest
from omegaconf import OmegaConf

from gistgraph.evaluation.rouge import METRICS, RougeSettings
from gistgraph.recipe import Recipe


@pytest.fixture
def write_run(tmp_path, monkeypatch):
    """A run folder with chosen scores. tests/training/test_sweeps.py reports on real ones."""
    monkeypatch.chdir(tmp_path)

    def write(name, scores, *overrides, model="lexrank", split="test", curve=()):
        """ROUGE-2 is half of `scores`, and ROUGE-SU4 a quarter."""
        config = Recipe.named(model).to_config() | {"trim": "none", "jackknife": False, "load": None}
        config |= {"data": {"name": "jsonl", "words": 4, "test": "clusters.jsonl"}, "overrides": list(overrides)}
        config = OmegaConf.merge(config, OmegaConf.from_dotlist(list(overrides)))
        clusters = {f"c{i}": {m: s / 2**n for n, m in enumerate(METRICS)} for i, s in enumerate(scores)}
        signature = RougeSettings(words=config.data.words, jackknife=config.jackknife).signature
        (folder := tmp_path / name).mkdir(parents=True)
        OmegaConf.save(config, folder / "config.yaml")
        metrics = {"format": 1, split: {"signature": signature, "per_cluster": clusters}, "curve": curve}
        (folder / "metrics.json").write_text(json.dumps(metrics))
        return folder

    return write
