"""Other systems' summaries, scored just as a table's runs were."""

import warnings
from collections.abc import Sequence
from pathlib import Path

from gistgraph.catalog import CORPORA
from gistgraph.cluster import Cluster
from gistgraph.corpora.jsonl import read_summaries, read_summary_folder
from gistgraph.errors import GistgraphWarning, InputError
from gistgraph.evaluation.rouge import RougeSettings
from gistgraph.evaluation.scoring import evaluate
from gistgraph.reports.experiments.rows import Row
from gistgraph.reports.experiments.runs import Run


def read_outputs(path: Path, ids: Sequence[str]) -> dict[str, str]:
    """From a JSONL file, or a folder with a file for each cluster."""
    return read_summary_folder(path, ids) if path.is_dir() else read_summaries(path)


def system_name(path: Path) -> str:
    path = path.resolve()
    return path.name if path.is_dir() else path.parent.name if path.stem == "summaries" else path.stem


def read_clusters_of(run: Run, split: str, root: Path | None = None) -> list[Cluster]:
    """The corpus that `run` read; `root` is for one that has moved since."""
    data = run.config["data"]
    return CORPORA.build(data | {"root": str(root)} if root and "root" in data else data).read(split)


def outside_row(name: str, path: Path, run: Run, split: str, root: Path | None) -> Row:
    benchmark = run.benchmark(split)
    assert benchmark is not None
    references = {cluster.id: cluster.references for cluster in read_clusters_of(run, split, root)}
    settings = RougeSettings(words=run.config["data"]["words"], jackknife=run.config["jackknife"])
    if settings.signature != benchmark.signature or not set(benchmark.clusters) <= set(references):
        raise InputError(f"{path} cannot be scored as {run.folder} was: the corpus or ROUGE's settings have changed")
    found = read_outputs(path, benchmark.clusters)
    if extra := len(found) - len(benchmark.clusters):
        warnings.warn(f"{path}: {extra} of the summaries belong to no cluster and were ignored", GistgraphWarning, 2)
    texts = [found[cluster] for cluster in benchmark.clusters]
    recalls = evaluate(texts, [references[cluster] for cluster in benchmark.clusters], settings).per_cluster
    overfills = any(len(text.split()) > run.config["data"]["words"] for text in texts)
    return Row(
        name, {metric: scores[None] for metric, scores in recalls.items()}, overfills, {"system": system_name(path)}
    )
