"""`gistgraph export`: any corpus as a JSONL file of clusters."""

from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gistgraph.atomic import replacing
from gistgraph.catalog import CORPORA
from gistgraph.cli.console import tell
from gistgraph.errors import InputError, require

if TYPE_CHECKING:
    from gistgraph.corpora.corpus import Corpus

_SPLIT_NAMES = {"training": "train", "validation": "val", "dev": "val"}


def export(
    corpus: Annotated[
        str, typer.Argument(help="sample, duc, tac, qmsum, squality, opinosis, multinews, or a set such as duc2004.")
    ],
    out: Annotated[Path, typer.Option(help="The JSONL file to write.", dir_okay=False, readable=False)],
    root: Annotated[
        Path | None, typer.Option(help="The folder that holds the corpora. Without it, open ones are downloaded.")
    ] = None,
    split: Annotated[str, typer.Option(help="train, val or test. An undivided set is written whole.")] = "test",
) -> None:
    """Write a corpus as JSONL clusters."""
    from gistgraph.corpora.jsonl import format_cluster

    split = _SPLIT_NAMES.get(split, split)
    clusters = _choose(corpus, root, split).read(split)
    if not clusters:
        raise InputError(f"{corpus} has no {split} split{f' in {root}' if root else ''}: choose another with --split")
    with replacing(out) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{format_cluster(cluster)}\n" for cluster in clusters)
    tell(f"wrote {len(clusters)} clusters to {out}")


def _choose(name: str, root: Path | None, split: str) -> "Corpus":
    from gistgraph.corpora.nist import NIST_SETS, NistCorpus

    names = [choice for choice in CORPORA.names() if choice != "jsonl"] + list(NIST_SETS)
    require(name in names, f"unknown corpus {name!r}; choose from {', '.join(names)}")
    folder = str(root) if root else None
    if name in NIST_SETS:
        return NistCorpus(root=folder, train=name, val=name, test=name)
    choice = CORPORA.find(name)
    offered = {"root": folder, "split": split}
    return choice(**{field.name: offered[field.name] for field in fields(choice) if field.name in offered})
