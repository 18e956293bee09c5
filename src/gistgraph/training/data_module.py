"""A corpus's clusters with their graphs and topics, cached, in PyG batches."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, islice

import numpy as np
import pytorch_lightning as pl
import torch
from scipy import sparse
from torch_geometric.data import Batch, Data
from torch_geometric.loader import DataLoader

from gistgraph.catalog import describe
from gistgraph.cluster import Cluster
from gistgraph.errors import InputError
from gistgraph.evaluation.rouge import sentence_recalls
from gistgraph.rankers.ranker import Learned, Prepared
from gistgraph.recipe import Recipe
from gistgraph.text.analysis import ClusterText, analyze
from gistgraph.topics.result import Topics
from gistgraph.training.cache import ArrayCache, Arrays, digest
from gistgraph.training.progress import progress

_CLUSTERS_PER_EVALUATION = 8


class ClusterDataModule(pl.LightningDataModule):
    """Prepares each split on first use, with the same calls as inference."""

    def __init__(self, clusters: dict[str, list[Cluster]], words: int, recipe: Recipe, cache: ArrayCache) -> None:
        super().__init__()
        self.clusters, self.words, self.recipe, self.cache = clusters, words, recipe, cache
        self.batch_size = 1
        self.examples: dict[str, list[Data]] = {}
        """What `fit` reads, by split; see `encode`."""
        self._texts: dict[str, list[ClusterText]] = {}
        self._prepared: dict[str, list[Prepared]] = {}

    def texts(self, split: str) -> list[ClusterText]:
        if split not in self._texts:
            self._texts[split] = [_analyze(cluster) for cluster in progress(self.clusters[split], f"Reading {split}")]
        return self._texts[split]

    def sentence_rouge(self, split: str) -> list[np.ndarray]:
        """r(s) of Yasunaga et al. 2017: the mean of each sentence's ROUGE-1 and ROUGE-2 recall."""

        def recall(text: ClusterText, references: Sequence[str]) -> np.ndarray:
            key = ([sentence.text for sentence in text.sentences], references, self.words)
            return self.cache.get("rouge", key, lambda: {"recall": sentence_recalls(*key).mean(axis=1)})["recall"]

        return [recall(text, c.references) for text, c in zip(self.texts(split), self.clusters[split], strict=True)]

    def fit_graph(self) -> None:
        """Let the graph learn from the training split, before any split is prepared."""
        if self.recipe.graph:
            weights = self.recipe.graph.fit(self.texts("train"), self.sentence_rouge("train"))
            self.recipe = replace(self.recipe, learned=Learned(weights))

    def prepared(self, split: str) -> list[Prepared]:
        """Without references."""
        if split not in self._prepared:
            texts = self.texts(split)
            # The samplers release the interpreter lock; the graphs would only fight over it.
            with ThreadPoolExecutor(torch.get_num_threads() if self.recipe.topics else 1) as pool:
                self._prepared[split] = list(progress(pool.map(self._prepare, texts), f"Preparing {split}", len(texts)))
        return self._prepared[split]

    def with_references(self, split: str) -> list[Prepared]:
        pairs = zip(self.prepared(split), self.clusters[split], strict=True)
        return [replace(prepared, references=cluster.references) for prepared, cluster in pairs]

    def _prepare(self, text: ClusterText) -> Prepared:
        recipe, content = self.recipe, digest([(d.text, d.date, d.skipped) for d in text.documents], text.query)
        graph = topics = None
        if recipe.graph:
            own = {name: w for name, w in recipe.learned.weights.items() if not name.startswith("network.")}
            stored = self.cache.get("graphs", (content, describe(recipe.graph), own), lambda: self._graph_arrays(text))
            graph = sparse.csr_array((stored["data"], stored["indices"], stored["indptr"]), shape=(len(text),) * 2)
        if recipe.topics:
            key = (content, describe(recipe.topics), recipe.seed)
            stored = self.cache.get("topics", key, lambda: self._topic_arrays(text))
            topics = Topics(**stored)
        return Prepared(text, self.words, graph, topics, recipe.topics)

    def _graph_arrays(self, text: ClusterText) -> Arrays:
        graph = self.recipe.build_graph(text)
        return {name: getattr(graph, name) for name in ("data", "indices", "indptr")}

    def _topic_arrays(self, text: ClusterText) -> Arrays:
        return vars(self.recipe.build_topics(text))

    def encode(self, examples: Callable[[str], list[Data]]) -> None:
        self.examples = {split: examples(split) for split in ("train", "val")}

    def train_dataloader(self) -> "_Shuffled":
        assert self.trainer is not None
        return _Shuffled(self.examples["train"], self.batch_size, self.recipe.seed, self.trainer)

    def val_dataloader(self) -> DataLoader:
        assert self.trainer is not None
        # Lightning's own sampler would pad the shares with repeats. A process left without one repeats it at weight 0.
        share = self.examples["val"][self.trainer.global_rank :: self.trainer.world_size]
        return in_batches(share or self.examples["val"][:1])


def in_batches(examples: Sequence[Data]) -> DataLoader:
    return DataLoader(examples, batch_size=_CLUSTERS_PER_EVALUATION)


class _Shuffled:
    """Endless batches that depend only on the seed and the step, so a resumed run sees what an unbroken one would."""

    def __init__(self, examples: list[Data], batch_size: int, seed: int, trainer: pl.Trainer) -> None:
        self.examples, self.batch_size, self.seed, self.trainer = examples, batch_size, seed, trainer

    def __iter__(self) -> Iterator[Batch]:
        epochs = (np.random.default_rng([self.seed, epoch]).permutation(len(self.examples)) for epoch in count())
        order, trainer = (i for epoch in epochs for i in epoch), self.trainer
        start = trainer.global_step * self.batch_size * trainer.world_size + trainer.global_rank
        own = islice(order, start, None, trainer.world_size)
        while True:
            yield Batch.from_data_list([self.examples[i] for i in islice(own, self.batch_size)])


def _analyze(cluster: Cluster) -> ClusterText:
    try:
        with warnings.catch_warnings(record=True) as caught:
            text = analyze(cluster.documents, cluster.query)
    except InputError as error:
        raise InputError(f"cluster {cluster.id}: {error}") from error
    for warning in caught:
        warnings.warn(f"cluster {cluster.id}: {warning.message}", warning.category, stacklevel=2)
    return text
