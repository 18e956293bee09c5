"""`gistgraph score`: ROUGE of summaries against their clusters' references."""

import json
import warnings
from collections.abc import Collection
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from gistgraph.errors import GistgraphWarning, InputError, require


class _Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def score(
    clusters: Annotated[Path, typer.Argument(help='JSONL with "id" and "references".')],
    summaries: Annotated[Path, typer.Argument(help='JSONL with "id" and "summary", or a folder of ID.txt files.')],
    words: Annotated[
        int | None, typer.Option(min=0, help="Cut all texts to this many words; 0 cuts nothing.  [default: 100]")
    ] = None,
    byte_limit: Annotated[int | None, typer.Option("--bytes", min=1, help="Cut to this many bytes instead.")] = None,
    jackknife: Annotated[bool, typer.Option("--jackknife", help="Leave out each reference in turn.")] = False,
    against: Annotated[Path | None, typer.Option(help="Other summaries to compare with, in a paired test.")] = None,
    output_format: Annotated[_Format, typer.Option("--format")] = _Format.TEXT,
) -> None:
    """Score summaries with ROUGE-1, -2 and -SU4."""
    from gistgraph.corpora.jsonl import read_references
    from gistgraph.evaluation.google_rouge import rouge_score_f1
    from gistgraph.evaluation.rouge import RougeSettings
    from gistgraph.evaluation.scoring import evaluate

    require(words is None or byte_limit is None, "give --words or --bytes, not both")
    settings = RougeSettings(words=100 if words is None else words or None, bytes=byte_limit, jackknife=jackknife)
    if not (by_id := read_references(clusters)):
        raise InputError(f"{clusters}: no clusters")
    texts, references = _summaries_of(by_id, summaries), list(by_id.values())
    evaluation = evaluate(texts, references, settings)
    report = evaluation.to_dict()
    if against:
        report["against"] = evaluation.compare(evaluate(_summaries_of(by_id, against), references, settings))
    report["rouge-score"] = rouge_score_f1(texts, references)
    print(json.dumps(report) if output_format is _Format.JSON else _table(report))


def _summaries_of(ids: Collection[str], path: Path) -> list[str]:
    from gistgraph.corpora.jsonl import read_summaries, read_summary_folder

    found = read_summary_folder(path, ids) if path.is_dir() else read_summaries(path)
    # Scoring only the clusters that have a summary would reward a system for failing on the hard ones.
    if missing := [name for name in ids if name not in found]:
        shown = ", ".join(missing[:5]) + (", ..." if len(missing) > 5 else "")
        raise InputError(f"{path}: no summary for {len(missing)} of {len(ids)} clusters ({shown})")
    if extra := len(found) - len(ids):
        warnings.warn(f"{path}: {extra} of the summaries belong to no cluster and were ignored", GistgraphWarning, 2)
    return [found[name] for name in ids]


def _table(report: dict[str, Any]) -> str:
    from gistgraph.evaluation.rouge import METRICS

    lines = [f"{'':9}  recall     95% interval  precision      F1"]
    for metric in METRICS:
        row = "{:9}  {recall:6.2f}  {interval[0]:6.2f} - {interval[1]:6.2f}  {precision:9.2f}  {f1:6.2f}"
        lines.append(row.format(metric, **report[metric]))
    for metric, test in report.get("against", {}).items():
        lines.append(
            "{} recall against the other's {recall:.2f}: {difference:+.2f}, p = {p:.2g}".format(metric, **test)
        )
    lines.append("rouge-score F1: " + ", ".join(f"{name} {f1:.2f}" for name, f1 in report["rouge-score"].items()))
    return "\n".join([*lines, f"clusters: {report['clusters']}", f"signature: {report['signature']}"])
