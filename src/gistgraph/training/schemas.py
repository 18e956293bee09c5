"""Hands the dataclasses' defaults to Hydra, so that the files in conf/ only name and extend them."""

from dataclasses import field, fields, is_dataclass, make_dataclass
from functools import cache
from pathlib import Path
from typing import Any, get_type_hints

from hydra.core.config_store import ConfigStore

from gistgraph.catalog import CORPORA, GRAPHS, RANKERS, SELECTORS, TOPICS
from gistgraph.training.settings import EmbeddingSettings, LoggerSettings, TrainerSettings


def config_folder() -> Path:
    """conf/ lies inside the package in a wheel, and at the top of a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "conf" if (package / "conf").is_dir() else package.parents[1] / "conf"


def _schema(settings: Any, **extra: str) -> type:
    """A typed copy that is not frozen, since Hydra would refuse to override a frozen one."""
    hints = get_type_hints(type(settings))
    members: list[Any] = [(key, str, value) for key, value in extra.items()]
    for member in fields(settings):
        value = getattr(settings, member.name)
        if is_dataclass(value):
            nested = _schema(value)
            members.append((member.name, nested, field(default_factory=nested)))
        else:
            members.append((member.name, hints[member.name], value))
    return make_dataclass(type(settings).__name__, members)


@cache
def register() -> None:
    store = ConfigStore.instance().store
    for group, catalog in (("data", CORPORA), ("graph", GRAPHS), ("topics", TOPICS), ("select", SELECTORS)):
        for name in catalog.names():
            store(name, _schema(catalog.find(name)(), name=name), f"schema/{group}", group)
    for group, settings in (
        ("trainer", TrainerSettings),
        ("embeddings", EmbeddingSettings),
        ("logger", LoggerSettings),
    ):
        store(group, _schema(settings()), "schema", group)
    for name in RANKERS.names():
        ranker = RANKERS.find(name)()
        parts = {
            "graph": ranker.graph,
            "topics": ranker.topics,
            "select": ranker.selector,
            "embeddings": ranker.embeddings,
        }
        defaults = [{f"override /{group}": choice} for group, choice in parts.items() if choice]
        store(
            name, {"defaults": ["_self_", *defaults], "model": _schema(ranker, name=name)}, "schema/model", "_global_"
        )
