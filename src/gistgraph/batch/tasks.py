"""A line of input as a task, and a task's outcome as a row of output."""

import json
import sqlite3
from dataclasses import dataclass
from typing import Any

from gistgraph.batch.job import Outcome
from gistgraph.batch.shards import Line
from gistgraph.cluster import Cluster
from gistgraph.corpora.jsonl import cluster_without_references
from gistgraph.corpora.rows import Row
from gistgraph.errors import InputError


@dataclass(frozen=True)
class Task:
    line: Line
    id: str | int | None
    """As the input has it, so that a number stays a number. None if it is missing, or names an earlier cluster."""
    cluster: Cluster | None = None
    error: str | None = None
    """Why there is no cluster."""

    def row(self, outcome: Outcome) -> dict[str, Any]:
        if outcome.summary is not None:
            return {"id": self.id, **outcome.summary.to_dict()}
        error = self.error or f"{self.line.where}: {outcome.error}"
        return {"id": self.id, "summary": None, "line": self.line.number, "error": error}


class TaskReader:
    """It keeps the ids that it has seen in a temporary database, because a set would grow with the batch."""

    def __init__(self) -> None:
        self._seen = sqlite3.connect("")
        self._seen.execute("CREATE TABLE ids (id TEXT PRIMARY KEY) WITHOUT ROWID")

    def close(self) -> None:
        self._seen.close()

    def claim(self, name: str | int) -> bool:
        """Whether the id is new."""
        try:
            return self._seen.execute("INSERT OR IGNORE INTO ids VALUES (?)", [json.dumps(str(name))]).rowcount == 1
        except sqlite3.OperationalError as error:
            raise OSError(f"cannot keep the clusters' ids in the temporary folder: {error}") from error

    def read(self, line: Line) -> Task:
        name = None
        try:
            row = Row.parse(line.text, line.where)
            if not self.claim(row.id):
                raise InputError(f'{line.where}: "id" {row.id} is used by an earlier line')
            name = row.values["id"]
            return Task(line, name, cluster_without_references(row))
        except InputError as error:
            return Task(line, name, error=str(error))
