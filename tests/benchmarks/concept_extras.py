"""Inputs that the concept model does without, for ablate_concept.py.

Each takes the training texts and clusters, and returns a function that adds its input to one example.
"""

import numpy as np
import torch
from torch import nn
from torch_geometric.nn import GCNConv

from gistgraph.evaluation.rouge import sentence_recalls
from gistgraph.graphs.pdg import PersonalizedGraph
from gistgraph.rankers.concept_network import ConceptData, Member
from gistgraph.recipe import Recipe

TWO_LAYER = Recipe.named("two_layer")


class DiscourseData(ConceptData):
    def __inc__(self, key, *args, **kwargs):
        return self.num_nodes if key == "edge_index" else super().__inc__(key, *args, **kwargs)


class DiscourseMember(Member):
    def __init__(self, settings, sentences, concepts, words):
        super().__init__(settings, sentences, concepts, words)
        self.message, self.convolution = nn.Linear(sentences, 32), GCNConv(32, sentences)

    def forward(self, graphs, sentences, concepts, words):
        heard = self.convolution(self.message(sentences).relu(), graphs.edge_index, graphs.edge_weight)
        return super().forward(graphs, sentences + heard, concepts, words)


def discourse(texts, clusters):
    pairs = zip(texts, clusters, strict=True)
    recalls = [sentence_recalls([s.text for s in text.sentences], c.references, 100).mean(axis=1) for text, c in pairs]
    weights = PersonalizedGraph().fit(texts, recalls)

    def add(text, graph, example):
        edges = PersonalizedGraph().build(text, weights).tocoo()
        index, weight = torch.tensor(np.array(edges.coords)).long(), torch.tensor(edges.data).float()
        return DiscourseData(**example.to_dict(), edge_index=index, edge_weight=weight)

    return add


def _widened(example, **tables):
    wider = {kind: torch.cat([example[kind], torch.tensor(table).float()], 1) for kind, table in tables.items()}
    return ConceptData(**example.to_dict() | wider)


def _with_merits(example, graph, merits):
    """As the model's own merits enter: for sentences, and for concepts at their best holder and as a share."""
    merits, holders = np.column_stack([merit.clip(0) / (merit.max() or 1) for merit in merits]), graph.holders
    best = np.maximum.reduceat(merits[holders.indices], holders.indptr[:-1])
    share = np.log(holders @ merits**3 / (merits**3).sum(axis=0).clip(1e-9) + 2e-3)
    return _widened(example, sentences=merits, concepts=np.hstack([best, share]))


def roles(texts, clusters):
    return lambda text, graph, example: _widened(example, words=TWO_LAYER.build_topics(text).roles)


def two_layer_score(texts, clusters):
    def add(text, graph, example):
        ranking = TWO_LAYER.ranker.rank(TWO_LAYER.prepare(text, 100), TWO_LAYER.learned)
        return _with_merits(example, graph, [ranking.scores])

    return add


def embeddings(texts, clusters):
    from sentence_transformers import SentenceTransformer

    encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")

    def add(text, graph, example):
        vectors = encoder.encode([text.query or "", *(s.text for s in text.sentences)], normalize_embeddings=True)
        query, vectors = vectors[0] * bool(text.query), vectors[1:]
        alike = vectors @ vectors.T * (text.document_of[:, None] != text.document_of)
        echoes = np.maximum.reduceat(alike, np.flatnonzero(text.position == 0), axis=1).mean(axis=1)
        merits = [alike.mean(axis=1), alike[:, text.position == 0].mean(axis=1), echoes, vectors @ query]
        return _with_merits(example, graph, merits)

    return add
