"""Finding and reading run folders."""

import json
import os
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from omegaconf import OmegaConf

from gistgraph.errors import GistgraphWarning, InputError

FORMAT = 1
FAILURE = "failure.txt"
"""What a sweep's failed job leaves in its folder."""

_PARTS = ("model", "graph", "topics", "select")
_TRAINING = ("embeddings", "trainer")
# Where a run was made, and what it was scored on, are not settings of its method.
_NOT_SETTINGS = ("data.root", "data.words", "data.test", "trainer.accelerator")


@dataclass(frozen=True)
class Benchmark:
    """Scores may share a table, or be averaged, only if these are equal."""

    data: str
    split: str
    signature: str
    clusters: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Run:
    folder: Path
    config: dict[str, Any]
    metrics: dict[str, Any]

    @classmethod
    def read(cls, folder: Path) -> "Run":
        try:
            metrics = json.loads((folder / "metrics.json").read_bytes())
            if metrics["format"] != FORMAT:
                raise ValueError(f"format {metrics['format']} needs another version of gistgraph")
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{folder / 'metrics.json'}: not a run's metrics ({error})") from error
        return cls(folder, _read_config(folder), metrics)

    @property
    def seed(self) -> int:
        return self.config["seed"]

    def benchmark(self, split: str) -> Benchmark | None:
        """None if the run has no scores on `split`."""
        scores, data = self.metrics.get(split, {}), self.config["data"]
        if "per_cluster" not in scores:
            return None
        name = data[split] if isinstance(data.get(split), str) else data["name"]
        return Benchmark(name, split, scores["signature"], tuple(sorted(scores["per_cluster"])))

    @cached_property
    def settings(self) -> dict[str, Any]:
        """All that defines the method but its seed, by the keys that the command line uses."""
        training = self._training_config
        parts = {part: self.config.get(part) for part in _PARTS} | {"trim": self.config["trim"]}
        if training:
            parts |= {part: training.get(part) for part in _TRAINING} | {"data": _sets_in_use(training["data"])}
        else:
            parts["load"] = self.config["load"]
        return {key: value for key, value in _flatten(parts) if key not in _NOT_SETTINGS}

    @cached_property
    def overrides(self) -> dict[str, str]:
        """What the user typed, for this run and for the one whose model it loaded."""
        typed = [*(self._training_config or {}).get("overrides", []), *self.config["overrides"]]
        return {key.lstrip("+~"): value for key, _, value in (override.partition("=") for override in typed)}

    @cached_property
    def _training_config(self) -> dict[str, Any] | None:
        """Through this, models of several seeds that are evaluated anew with `load=` stay one row."""
        if not self.config.get("load"):
            return self.config
        loaded = Path(str(self.config["load"]))
        folder = loaded.parent if loaded.name == "model" else loaded
        config = _read_config(folder) if (folder / "config.yaml").is_file() else None
        return config if config and not config.get("load") else None


def run_folders(path: Path) -> list[Path]:
    """At any depth, finished or not, with a sweep's jobs in their order."""
    found, seen = [], set()
    for folder, children, files in os.walk(path, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:
            children.clear()
            continue
        seen.add(real)
        children[:] = sorted(
            (name for name in children if name != "wandb" and not name.startswith(".")),
            key=lambda name: (len(name) if name.isdigit() else 0, name),
        )
        if {"config.yaml", FAILURE} & set(files):
            found.append(Path(folder))
    return found


def read_runs(folders: list[Path]) -> list[Run]:
    """The finished ones; a warning names the others."""
    unfinished = [folder for folder in folders if not (folder / "metrics.json").is_file()]
    if unfinished:
        warnings.warn(f"unfinished runs are left out: {', '.join(map(str, unfinished))}", GistgraphWarning, 2)
    return [Run.read(folder) for folder in folders if folder not in unfinished]


def _read_config(folder: Path) -> dict[str, Any]:
    from yaml import YAMLError

    path = folder / "config.yaml"
    try:
        config = cast(dict[str, Any], OmegaConf.to_container(OmegaConf.load(path)))
    except (YAMLError, ValueError, OSError) as error:
        raise InputError(f"{path}: cannot be read ({' '.join(str(error).split())})") from error
    if missing := [key for key in ("seed", "trim", "data", "model", "select", "overrides") if key not in config]:
        raise InputError(f"{path}: not a run's config (it lacks {', '.join(missing)})")
    return config


def _sets_in_use(data: Mapping[str, Any]) -> dict[str, Any]:
    """A NIST corpus lists the place of every set, though it reads only a few."""
    used = [name.strip() for split in ("train", "val", "test") for name in str(data.get(split)).split("+")]
    return {key: value for key, value in data.items() if not isinstance(value, Mapping) or key in used}


def _flatten(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{key}.")
        elif value is not None:
            name = prefix[:-1] if key == "name" else prefix + key
            yield name, tuple(value) if isinstance(value, list) else value
