"""The papers' own ROUGE figures, to stand beside measured ones."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gistgraph.errors import require


@dataclass(frozen=True)
class PublishedRow:
    name: str
    recall: list[float]
    """ROUGE-1, ROUGE-2 and, where the paper has it, ROUGE-SU4."""
    settings: dict[str, Any]
    """What makes a measured row its counterpart."""

    def matches(self, settings: Mapping[str, Any]) -> bool:
        return all(settings.get(key) == value for key, value in self.settings.items())


@dataclass(frozen=True)
class Published:
    source: str
    data: str
    rows: list[PublishedRow]

    @classmethod
    def named(cls, name: str) -> "Published":
        tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
        require(name in tables, f"no published table {name!r}; choose from {', '.join(tables)}")
        return cls(**tables[name] | {"rows": [PublishedRow(**row) for row in tables[name]["rows"]]})

    def beside(self, settings: Mapping[str, Any]) -> PublishedRow | None:
        return next((row for row in self.rows if row.matches(settings)), None)
