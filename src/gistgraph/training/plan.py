"""A config checked and its corpus read. Imports nothing slow, so that mistakes are reported at once."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gistgraph.catalog import CORPORA, name_of
from gistgraph.cluster import Cluster
from gistgraph.errors import InputError, require
from gistgraph.evaluation.rouge import RougeSettings
from gistgraph.recipe import SHIPPED, Recipe
from gistgraph.selection.selector import Request
from gistgraph.training.settings import EmbeddingSettings, LoggerSettings, TrainerSettings


@dataclass(frozen=True)
class Plan:
    config: dict[str, Any]
    recipe: Recipe
    trains: bool
    clusters: dict[str, list[Cluster]]
    assessed: list[str]
    words: int
    request: Request
    rouge: RougeSettings
    trainer: TrainerSettings
    embeddings: EmbeddingSettings
    cache: Path | None


def make_plan(config: dict[str, Any]) -> Plan:
    """`config` is conf/train.yaml resolved, plus the command line's `overrides`."""
    require(
        0 <= config["seed"] < 2**32 if isinstance(config["seed"], int) else False, "seed must be a whole number from 0"
    )
    require(isinstance(config["test"], bool), "test must be true or false")
    recipe = _loaded(config) if config["load"] else Recipe.from_config(config)
    trains, name = recipe.ranker.trained and not config["load"], name_of(recipe.ranker)
    usable = recipe.ranker.embeddings or config["load"] or not config.get("embeddings")
    require(bool(usable), f"model={name} cannot use embeddings")
    LoggerSettings(**config["logger"])
    corpus = CORPORA.build(config["data"])
    request = Request(corpus.words, trim=config["trim"], overfill=recipe.selector.overfill)
    rouge = RougeSettings(words=corpus.words, jackknife=config["jackknife"])
    trainer, embeddings = TrainerSettings(**config["trainer"]), EmbeddingSettings(**config.get("embeddings") or {})

    wanted = {"train": trains, "val": True, "test": config["test"]}
    clusters: dict[str, list[Cluster]] = {
        split: corpus.read(split) if needed else [] for split, needed in wanted.items()
    }
    advice = "set data.train, or name a trained model with load=FOLDER"
    require(not trains or bool(clusters["train"]), f"model={name} needs training clusters: {advice}")
    if trains or recipe.ranker.reads_references:
        _check_references(clusters, ("train", "val") if trains else ("val", "test"), config["data"])
    assessed = [split for split in ("val", "test") if clusters[split]]
    require(trains or bool(assessed), "there is nothing to summarize: set data.val or data.test")
    cache = Path(config["cache"]) if config["cache"] else None
    config = config | recipe.to_config()
    return Plan(config, recipe, trains, clusters, assessed, corpus.words, request, rouge, trainer, embeddings, cache)


def _loaded(config: Mapping[str, Any]) -> Recipe:
    """A saved model. The command line may change its selector, and nothing else about it."""
    recipe = Recipe.load(SHIPPED if config["load"] == "default" else Path(str(config["load"])))
    saved = recipe.to_config()
    for override in config["overrides"]:
        key = override.lstrip("+~").partition("=")[0]
        group, _, field = key.partition(".")
        if group == "select":
            chosen = any(re.match("select=", other) for other in config["overrides"])
            saved["select"] = config["select"] if chosen else saved["select"] | {field: config["select"][field]}
        elif group in ("model", "graph", "topics", "embeddings", "experiment"):
            same = (config.get(group) or {}).get(field or "name") == (saved.get(group) or {}).get(field or "name", ...)
            require(same, f"{override} does not go with load=, which brings its own {group}")
    return replace(Recipe.from_config(saved), learned=recipe.learned)


def _check_references(clusters: dict[str, list[Cluster]], splits: tuple[str, ...], data: Mapping[str, Any]) -> None:
    for split in splits:
        for cluster in clusters[split]:
            if not cluster.references:
                raise InputError(f'{data.get(split) or data["name"]}: {split} cluster {cluster.id} has no "references"')
