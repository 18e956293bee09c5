"""Blind side-by-side sheets for the manual evaluation of Li and Li 2014, section 4.3."""

import hashlib
import json
import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import ascii_uppercase

from gistgraph import atomic
from gistgraph.corpora.jsonl import read_clusters
from gistgraph.errors import InputError, require
from gistgraph.reports.experiments.comparison import Source, split_label
from gistgraph.reports.experiments.grid import to_csv
from gistgraph.reports.experiments.outside import read_clusters_of, read_outputs, system_name
from gistgraph.reports.experiments.runs import Run

FORMAT = 1
CRITERIA = {
    "Overall": "How good is the summary as a whole?",
    "Focus": "Is it free of irrelevant content?",
    "Responsiveness": "Does it answer the query? Leave this empty where there is no query.",
    "Non-redundancy": "Does it avoid saying the same thing twice?",
}
_INSTRUCTIONS = """\
Open your sheet in a spreadsheet and turn on text wrapping. Each row has summaries of the same documents, in an order
that changes from row to row. Rate each summary with a whole number from 1 (very poor) to 5 (very good):

{criteria}

Leave the Item column and the headings as they are, and save the sheet as CSV.
"""

Queries = Mapping[str, str | None]
Summaries = Mapping[str, Mapping[str, str]]
"""By system, then by cluster."""


def rating_columns(systems: int) -> list[str]:
    return [f"{letter} {criterion}" for letter in ascii_uppercase[:systems] for criterion in CRITERIA]


def gather(sources: Sequence[Source], clusters: Path | None) -> tuple[Queries, Summaries]:
    """The clusters of a JSONL file or else of the first run, and each system's summaries of them."""
    require(2 <= len(sources) <= len(ascii_uppercase), "a sheet compares from 2 to 26 systems")
    systems = [(label or system_name(path), path) for label, path in map(split_label, sources)]
    require(len(dict(systems)) == len(systems), "two systems have the same name: write NAME=PATH for each")
    runs = {path: Run.read(path) for _, path in systems if (path / "metrics.json").is_file()}
    for path, run in runs.items():
        require("test" in run.metrics, f"{path} has no test summaries: it was run with test=false")
    corpora = {(run.config["data"]["name"], run.config["data"].get("test")) for run in runs.values()}
    require(len(corpora) <= 1, "the runs summarized different data")
    require(bool(clusters or runs), "none of the systems is a finished run, so name the clusters with --clusters")
    found = read_clusters(clusters) if clusters else read_clusters_of(next(iter(runs.values())), "test")
    if not (queries := {cluster.id: cluster.query for cluster in found}):
        raise InputError(f"{clusters}: no clusters")
    return queries, {
        name: _summaries(path / "summaries.jsonl" if path in runs else path, queries) for name, path in systems
    }


def write_sheets(queries: Queries, summaries: Summaries, folder: Path, raters: int, sample: int, seed: int) -> None:
    """Every rater gets the same clusters, in an order of their own."""
    taken = (folder / "key.json").exists() or (folder / "sheets").exists()
    require(not taken, f"{folder} already holds sheets or a key, which may be in use: name a new folder")
    generator, stamp = random.Random(seed), _stamp([queries, summaries, raters, sample, seed])
    chosen, items = generator.sample(sorted(queries), min(sample, len(queries))), {}
    columns = rating_columns(len(summaries))
    header = ["Item", "Query", *(f"Summary {letter}" for letter in ascii_uppercase[: len(summaries)]), *columns]
    for rater in range(1, raters + 1):
        rows, orders = [header], _orders(list(summaries), len(chosen), generator)
        for number, (cluster, order) in enumerate(zip(generator.sample(chosen, len(chosen)), orders, strict=True), 1):
            items[item := f"{stamp}-{rater}-{number}"] = {"cluster": cluster, "systems": order}
            rows.append([item, queries[cluster] or "", *(summaries[s][cluster] for s in order), *[""] * len(columns)])
        # Excel takes a CSV file for UTF-8 only by its byte order mark.
        atomic.write_text(folder / "sheets" / f"rater{rater}.csv", "\ufeff" + to_csv(rows))
    criteria = "\n".join(f"  {name}: {question}" for name, question in CRITERIA.items())
    atomic.write_text(folder / "sheets" / "instructions.txt", _INSTRUCTIONS.format(criteria=criteria))
    key = {"format": FORMAT, "systems": list(summaries), "items": items}
    atomic.write_text(folder / "key.json", json.dumps(key, indent=1) + "\n")


def _summaries(path: Path, queries: Queries) -> dict[str, str]:
    found = read_outputs(path, list(queries))
    if missing := [name for name in queries if name not in found]:
        raise InputError(f"{path}: no summary for {len(missing)} of {len(queries)} clusters, such as {missing[0]}")
    return found


def _orders(systems: list[str], rows: int, generator: random.Random) -> list[list[str]]:
    """Each system stands in each place equally often, since raters favour the first."""
    orders: list[list[str]] = []
    while len(orders) < rows:
        order = generator.sample(systems, len(systems))
        orders += [order[turn:] + order[:turn] for turn in range(len(order))]
    return generator.sample(orders[:rows], rows)


def _stamp(study: object) -> str:
    """Ties sheets to their key. Consonants only, which no spreadsheet turns into a number or a date."""
    return "".join("bcdfghjklmnpqrst"[byte % 16] for byte in hashlib.sha256(json.dumps(study).encode()).digest()[:5])
