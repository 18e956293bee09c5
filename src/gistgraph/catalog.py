"""The choices that a user can name. A choice is a module that ends with `CHOICE = SomeDataclass`."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from gistgraph.errors import SettingsError


@dataclass(frozen=True)
class Catalog:
    kind: str
    folders: tuple[str, ...]

    def _modules(self) -> dict[str, str]:
        # Reading the files, where importing them would load torch just to list the names.
        return {
            path.stem: f"gistgraph.{folder.replace('/', '.')}.{path.stem}"
            for folder in self.folders
            for path in sorted((Path(__file__).parent / folder).glob("*.py"))
            if b"\nCHOICE = " in path.read_bytes()
        }

    def names(self) -> list[str]:
        return list(self._modules())

    def find(self, name: str) -> Any:
        modules = self._modules()
        if name not in modules:
            raise SettingsError(f"unknown {self.kind} {name!r}; choose from {', '.join(modules)}")
        return import_module(modules[name]).CHOICE

    def build(self, config: Mapping[str, Any]) -> Any:
        """The inverse of `describe`. Only a listed name is ever imported, so a stored config can run no code."""
        values = dict(config)
        choice = self.find(str(values.pop("name", "")))
        try:
            return _construct(choice, values)
        except TypeError as error:
            raise SettingsError(f"bad {self.kind} settings: {error}") from error


def _construct(choice: Any, values: Mapping[str, Any]) -> Any:
    nested = {key: type(getattr(choice, key, None)) for key, value in values.items() if isinstance(value, Mapping)}
    return choice(**{**values, **{key: _construct(kind, values[key]) for key, kind in nested.items()}})


def name_of(choice: object) -> str:
    return type(choice).__module__.rpartition(".")[2]


def describe(choice: Any) -> dict[str, Any]:
    return {"name": name_of(choice), **asdict(choice)}


CORPORA = Catalog("corpus", ("corpora",))
TOPICS = Catalog("topic model", ("topics",))
GRAPHS = Catalog("graph", ("graphs",))
RANKERS = Catalog("model", ("rankers", "rankers/baselines"))
SELECTORS = Catalog("selector", ("selection",))
