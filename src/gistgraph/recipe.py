"""A whole method: its ranker, graph, topics and selector, what it has learned, and its folder on disk."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError
from scipy import sparse

from gistgraph import atomic
from gistgraph.catalog import GRAPHS, RANKERS, SELECTORS, TOPICS, describe, name_of
from gistgraph.errors import InputError, SettingsError, require
from gistgraph.graphs.sentence_graph import SentenceGraph
from gistgraph.rankers.ranker import Learned, Prepared, Ranker
from gistgraph.selection.selector import Selector
from gistgraph.text.analysis import ClusterText
from gistgraph.topics.result import TopicModel, Topics

FORMAT = 1
SHIPPED = Path(__file__).parent / "shipped_model"


@dataclass(frozen=True, eq=False)
class Recipe:
    ranker: Ranker
    graph: SentenceGraph | None
    topics: TopicModel | None
    selector: Selector
    seed: int = 0
    learned: Learned = field(default_factory=Learned)

    def __post_init__(self) -> None:
        for key, given, default in (
            ("graph", self.graph, self.ranker.graph),
            ("topics", self.topics, self.ranker.topics),
        ):
            require(
                given is None or default is not None, f"model={name_of(self.ranker)} cannot use {key}={name_of(given)}"
            )
            require(given is not None or default is None, f"model={name_of(self.ranker)} needs a choice of {key}")

    @classmethod
    def named(cls, name: str) -> "Recipe":
        """The method `name` with its own graph, topics and selector, all at their defaults."""
        ranker = RANKERS.find(name)()
        graph = GRAPHS.find(ranker.graph)() if ranker.graph else None
        topics = TOPICS.find(ranker.topics)() if ranker.topics else None
        return cls(ranker, graph, topics, SELECTORS.find(ranker.selector)())

    @classmethod
    def from_config(cls, config: Mapping[str, Any], learned: Learned | None = None) -> "Recipe":
        graph = GRAPHS.build(config["graph"]) if config.get("graph") else None
        topics = TOPICS.build(config["topics"]) if config.get("topics") else None
        ranker, selector = RANKERS.build(config["model"]), SELECTORS.build(config["select"])
        return cls(ranker, graph, topics, selector, config["seed"], learned or Learned())

    def to_config(self) -> dict[str, Any]:
        parts = {"model": self.ranker, "graph": self.graph, "topics": self.topics, "select": self.selector}
        return {key: part and describe(part) for key, part in parts.items()} | {"seed": self.seed}

    def build_graph(self, text: ClusterText) -> sparse.csr_array | None:
        return self.graph.build(text, self.learned.weights) if self.graph else None

    def build_topics(self, text: ClusterText) -> Topics | None:
        return self.topics.fit(text, self.seed) if self.topics else None

    def prepare(self, text: ClusterText, words: int) -> Prepared:
        return Prepared(text, words, self.build_graph(text), self.build_topics(text), self.topics)

    def _files(self) -> dict[str, bytes]:
        arrays = {name: np.ascontiguousarray(array) for name, array in self.learned.weights.items()}
        files = {"weights.safetensors": safetensors.numpy.save(arrays)}
        if self.learned.vocabulary:
            files["vocabulary.json"] = json.dumps(self.learned.vocabulary).encode()
        checksums = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
        config = {"format": FORMAT, **self.to_config(), "sha256": checksums}
        return files | {"model.json": json.dumps(config, indent=2).encode() + b"\n"}

    def fingerprint(self) -> str:
        """Equal for two recipes exactly when their settings and weights are."""
        return hashlib.sha256(self._files()["model.json"]).hexdigest()

    def save(self, folder: Path) -> None:
        for name, data in self._files().items():
            atomic.write_bytes(folder / name, data)

    @classmethod
    def load(cls, folder: Path) -> "Recipe":
        """Read a model folder, or the one inside a run folder."""
        if (folder / "model" / "model.json").is_file():
            folder /= "model"
        if not (folder / "model.json").is_file():
            raise InputError(f"{folder}: not a model folder (it has no model.json)")
        try:
            config = json.loads((folder / "model.json").read_bytes())
            if config["format"] != FORMAT:
                raise SettingsError(f"format {config['format']} needs another version of gistgraph")
            weights = safetensors.numpy.load(_checked(folder, "weights.safetensors", config))
            has_words = "vocabulary.json" in config["sha256"]
            vocabulary = json.loads(_checked(folder, "vocabulary.json", config)) if has_words else {}
            return cls.from_config(config, Learned(weights, vocabulary))
        except KeyError as error:
            raise InputError(f"{folder}: model.json lacks {error}") from error
        except (OSError, ValueError, TypeError, SafetensorError) as error:
            raise InputError(f"{folder}: cannot load the model: {error}") from error


def _checked(folder: Path, name: str, config: Mapping[str, Any]) -> bytes:
    data = (folder / name).read_bytes()
    if hashlib.sha256(data).hexdigest() != config["sha256"][name]:
        raise InputError(f"{name} is damaged, or belongs to another model")
    return data
