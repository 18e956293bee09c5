"""Clusters and summaries in JSON Lines, the form in which users bring and take their data."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gistgraph.cluster import Cluster, Document
from gistgraph.corpora.corpus import SPLITS, Corpus
from gistgraph.corpora.folders import matching, read_text
from gistgraph.corpora.nist import topic_number
from gistgraph.corpora.rows import Row, numbered_lines, read_rows, read_unique_rows
from gistgraph.errors import InputError, require

__all__ = [
    "Jsonl",
    "cluster_without_references",
    "format_cluster",
    "numbered_lines",
    "parse_cluster",
    "read_clusters",
    "read_references",
    "read_summaries",
    "read_summary_folder",
]

_ISO_DATE = re.compile(r"\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01])([T ]\d.*)?)?)?")


@dataclass(frozen=True, kw_only=True)
class Jsonl(Corpus):
    train: str | None = None
    val: str | None = None
    test: str | None = None

    def _read(self, split: str) -> list[Cluster]:
        require(any(getattr(self, name) for name in SPLITS), "data=jsonl needs a file: set data.test=FILE")
        if not (path := getattr(self, split)):
            return []
        if not (clusters := list(read_clusters(path))):
            raise InputError(f"{path}: no clusters")
        return clusters


def read_clusters(path: str | Path) -> Iterator[Cluster]:
    return map(_cluster, read_unique_rows(path))


def parse_cluster(line: str, where: str) -> Cluster:
    """`where`, such as "news.jsonl, line 3", begins every error message."""
    return _cluster(Row.parse(line, where))


def format_cluster(cluster: Cluster) -> str:
    """One line, without its line end."""
    documents = [_present(id=document.id, text=document.text, date=document.date) for document in cluster.documents]
    references = cluster.references or None
    return json.dumps(_present(id=cluster.id, query=cluster.query, documents=documents, references=references))


def read_references(path: str | Path) -> dict[str, tuple[str, ...]]:
    """Each cluster's references, from a file that need not hold the documents."""
    references = {}
    for row in read_unique_rows(path):
        references[row.id] = _references(row)
        if not references[row.id]:
            raise InputError(f'{row.where}: cluster {row.id} has no "references" to score against')
    return references


def read_summaries(path: str | Path) -> dict[str, str]:
    """Summaries by cluster id. A row that records an error instead is left out."""
    summaries = {}
    for row in read_rows(path):
        if row.values.get("summary") is None and "error" in row.values:
            continue
        if row.id in summaries:
            raise InputError(f'{row.where}: "id" {row.id} is used by an earlier line')
        summaries[row.id] = row.required("summary", str)
    return summaries


def read_summary_folder(path: str | Path, ids: Iterable[str]) -> dict[str, str]:
    """Summaries from files named ID, ID.suffix, or as NIST names its peers. Ids with no file are left out."""
    files = defaultdict(list)
    for file in filter(Path.is_file, matching(Path(path), "*")):
        for key in _ids_of(file):
            files[key].append(file)
    summaries = {}
    for name in ids:
        found = files.get(name) or files.get(topic_number(name) or name, [])
        if len(found) > 1:
            raise InputError(f"{path}: both {found[0].name} and {found[1].name} could be the summary of {name}")
        if found:
            summaries[name] = read_text(found[0]).strip()
    return summaries


def _ids_of(file: Path) -> set[str | int]:
    """The ids that a file may stand for. NIST's names, such as D0601.M.250.A.24, give only the topic's number."""
    number = topic_number(file.name) if ".M." in file.name else None
    return {number} if number else {file.name, file.stem}


def _cluster(row: Row) -> Cluster:
    return replace(cluster_without_references(row), references=_references(row))


def cluster_without_references(row: Row) -> Cluster:
    name, entries = row.id, row.items("documents", str, dict)
    if not entries:
        raise InputError(f'{row.where}: "documents" is missing or empty')
    documents = tuple(_document(entry, n, row.where) for n, entry in enumerate(entries, 1))
    query = row.optional("query", str)
    return Cluster(name, documents, query if query and query.strip() else None)


def _document(entry: str | dict[str, Any], number: int, where: str) -> Document:
    if isinstance(entry, str):
        return Document(str(number), entry)
    row = Row(entry, f'{where}, item {number} of "documents"')
    name, date = row.optional("id", str, int), row.optional("date", str) or None
    if date and not _ISO_DATE.fullmatch(date):
        raise InputError(f'{row.where}: "date" must be written like 2024-03-31, not {date[:40]}')
    return Document(str(number if name is None else name), row.required("text", str), date)


def _references(row: Row) -> tuple[str, ...]:
    return tuple(reference for reference in row.items("references", str) if reference.strip())


def _present(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value is not None}


CHOICE = Jsonl
