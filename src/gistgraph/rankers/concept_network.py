"""The concept network. Sentences vote, through learned gates, for the concepts that they hold, and hear back."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch_geometric.data import Batch, Data
from torch_geometric.utils import scatter

from gistgraph.graphs.concept_graph import CLOSED_WORD_SLOTS, ConceptGraph
from gistgraph.rankers.concept import Concept

_GATES = 8
_EMBEDDING = 6
KINDS = ("sentences", "concepts", "words")


class ConceptData(Data):
    """A ConceptGraph as tensors. Its nodes, to PyG, are the sentences."""

    @classmethod
    def of(cls, graph: ConceptGraph) -> "ConceptData":
        edges = graph.holders.tocoo()
        arrays = {name: getattr(graph, name) for name in (*KINDS, "focus", "closed_word")}
        arrays |= {"term": np.arange(len(graph.words)), "first": graph.ends[0], "last": graph.ends[1]}
        arrays |= {"held": edges.row, "holder": edges.col, "cluster": np.zeros(len(graph.kept), dtype=np.int64)}
        return cls(num_nodes=len(graph.focus), **{name: torch.from_numpy(a) for name, a in arrays.items()})

    def __inc__(self, key: str, value: object, *args: object, **kwargs: object) -> int:
        concepts, words = len(self.concepts), len(self.words)
        steps = {"term": concepts, "held": concepts, "first": words, "last": words, "holder": len(self.focus)}
        return (steps | {"cluster": 1}).get(key, 0)


class _Scale(nn.Module):
    """Standardises features. Clipping them to the training range keeps a huge cluster from looking alien."""

    statistics: Tensor

    def __init__(self, tables: Sequence[Tensor]) -> None:
        super().__init__()
        rows = torch.cat([table[:: 1 + len(table) // 200] for table in tables])
        self.register_buffer(
            "statistics", torch.stack([rows.amin(0), rows.amax(0), rows.mean(0), rows.std(0, correction=0) + 0.05])
        )

    def forward(self, features: Tensor) -> Tensor:
        low, high, mean, deviation = self.statistics
        return (features.clamp(low, high) - mean) / deviation


def _layer(linear: nn.Module, *inputs: Tensor) -> Tensor:
    return linear(torch.cat(inputs, 1)).relu()


class Member(nn.Module):
    def __init__(self, settings: Concept, sentences: int, concepts: int, words: int) -> None:
        super().__init__()
        wide, narrow, rounds = settings.hidden, settings.hidden // 2, range(settings.rounds)
        self.closed_words = nn.Embedding(CLOSED_WORD_SLOTS, _EMBEDDING)
        self.word = nn.Linear(words + _EMBEDDING + concepts, narrow)
        self.concept = nn.Linear(concepts + 2 * narrow, wide)
        self.sentence = nn.Linear(sentences, narrow)
        self.gates = nn.ModuleList(nn.Linear(narrow, _GATES) for _ in rounds)
        self.mixers = nn.ModuleList(nn.Linear(wide + 2 * _GATES, wide) for _ in rounds)
        self.reports = nn.ModuleList(nn.Linear(wide, _GATES) for _ in rounds[1:])
        self.updates = nn.ModuleList(nn.Linear(narrow + _GATES, narrow) for _ in rounds[1:])
        self.last, self.output = nn.Linear(wide, narrow), nn.Linear(narrow, settings.levels)
        self.lone = nn.Linear(narrow, 1)
        nn.init.normal_(self.closed_words.weight, std=0.05)
        # Few concepts reach a summary; starting there saves hundreds of steps.
        self.output.bias.data = -3.0 - torch.arange(settings.levels)
        nn.init.constant_(self.lone.bias, -5.0)

    def forward(self, graphs: Batch, sentences: Tensor, concepts: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        held, holder = graphs.held.long(), graphs.holder.long()
        words = _layer(self.word, words, self.closed_words(graphs.closed_word), concepts[graphs.term])
        concepts = _layer(self.concept, concepts, *(words.index_select(0, end) for end in (graphs.first, graphs.last)))
        sentences = _layer(self.sentence, sentences)
        sizes = torch.bincount(holder, minlength=len(sentences))[:, None]
        for i, (gate, mixer) in enumerate(zip(self.gates, self.mixers, strict=True)):
            if i:
                reports = _layer(self.reports[i - 1], concepts).index_select(0, held)
                gathered = scatter(reports, holder, 0, len(sentences)) / sizes.sqrt() / 4
                sentences = _layer(self.updates[i - 1], sentences, gathered)
            votes = gate(sentences).sigmoid() * graphs.focus[:, None]
            tally = scatter(votes.index_select(0, holder), held, 0, len(concepts))
            shares = tally / (scatter(votes, graphs.batch, 0, graphs.num_graphs) + 1e-3).index_select(0, graphs.cluster)
            concepts = concepts + _layer(
                mixer, concepts, (tally.clamp(max=300) + 0.05).log(), (shares + 2e-3).log() + 4
            )
        return self.output(_layer(self.last, concepts)), self.lone(sentences)[:, 0]


class ConceptNetwork(nn.Module):
    def __init__(self, settings: Concept, examples: Sequence[ConceptData], member: type[Member] = Member) -> None:
        super().__init__()
        self.scales = nn.ModuleDict({kind: _Scale([example[kind] for example in examples]) for kind in KINDS})
        widths = [examples[0][kind].shape[1] for kind in KINDS]
        self.members = nn.ModuleList(member(settings, *widths) for _ in range(settings.members))

    def forward(self, graphs: Batch) -> tuple[Tensor, Tensor]:
        """Each of M members' logits: [M, C, L] for concepts, and [M, N] for the bigrams that only one sentence has."""
        inputs = [self.scales[kind](graphs[kind]) for kind in KINDS]
        concepts, lone = zip(*(member(graphs, *inputs) for member in self.members), strict=True)
        return torch.stack(concepts), torch.stack(lone)
