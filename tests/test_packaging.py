import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from hatchling.build import build_wheel


def test_the_wheel_trains_and_summarizes_outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[1])
    site = tmp_path / "site"
    with ZipFile(tmp_path / build_wheel(str(tmp_path))) as wheel:
        assert {name.partition("/")[0].partition("-")[0] for name in wheel.namelist()} == {"gistgraph"}
        wheel.extractall(site)
    program = f"import gistgraph.cli.main as cli; assert cli.__file__.startswith({str(site)!r}); cli.main()"

    def gistgraph(*arguments):
        options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}, "text": True}
        return subprocess.check_output([sys.executable, "-c", program, *arguments], **options)

    tiny = ("model.hidden=8", "embeddings.size=8", "trainer.max_steps=2", "logger=none")
    assert "test  ROUGE-1" in gistgraph("train", "model=gcn", "graph=pdg", *tiny)
    assert "<html" in gistgraph("summarize", "--example", "--format", "html")
