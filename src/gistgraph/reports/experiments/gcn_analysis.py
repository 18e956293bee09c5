"""Tables 4 and 5 and Figures 3 and 4 of Yasunaga et al. 2017, from the runs of a comparison."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from scipy import sparse

from gistgraph.errors import require
from gistgraph.recipe import Recipe
from gistgraph.reports.experiments.comparison import Comparison
from gistgraph.reports.experiments.grid import Grid
from gistgraph.reports.experiments.outside import read_clusters_of
from gistgraph.reports.experiments.plots import plain, tidy
from gistgraph.reports.experiments.runs import Run
from gistgraph.text.analysis import ClusterText, analyze

_STATISTICS = {"Nodes": 0, "Edges": 0, "Mean edge weight": 3, "Mean degree": 3, "ρ of degree and salience": 3}
"""With their decimals."""
_LABELLED = 5


@dataclass(frozen=True, eq=False)
class ScoredGraph:
    text: ClusterText
    weights: sparse.csr_array
    salience: np.ndarray

    @property
    def degrees(self) -> np.ndarray:
        return self.weights.sum(axis=1)

    def statistics(self) -> list[float]:
        """An edge counts once. What a graph without edges leaves undefined is NaN."""
        edges = sparse.triu(self.weights).data
        varies = np.ptp(self.degrees) > 0 and np.ptp(self.salience) > 0
        correlation = np.corrcoef(self.degrees, self.salience)[0, 1] if varies else np.nan
        return [
            len(self.salience),
            len(edges),
            edges.mean() if len(edges) else np.nan,
            self.degrees.mean(),
            correlation,
        ]


Graphs = Mapping[str, Mapping[str, ScoredGraph]]
"""By row, then by cluster."""


def training_table(comparison: Comparison) -> Grid:
    """Table 4."""
    rows = []
    for row in comparison.rows:
        if curves := [run.metrics["curve"] for run in row.runs if run.metrics["curve"]]:
            best = [min(curve, key=lambda point: point["val_loss"]) for curve in curves]
            step, train, val = np.mean([[p["step"], p["train_loss"], p["val_loss"]] for p in best], axis=0)
            rows.append([row.name, f"{step:.0f}", f"{train:.3f}", f"{val:.3f}"])
    header = ["System", "Steps", "Training loss", "Validation loss"]
    return Grid("Training, at the best validation loss", header, rows, ["Means over seeds."])


def score_graphs(comparison: Comparison) -> Graphs:
    """The graph and the salience of every cluster, by the first seed of each row that has a graph."""
    rows = [row for row in comparison.rows if row.settings.get("graph", "none") != "none"]
    require(bool(rows), "none of the runs has a sentence graph")
    clusters = read_clusters_of(rows[0].runs[0], comparison.benchmark.split)
    texts = {cluster.id: analyze(cluster.documents, cluster.query) for cluster in clusters}
    return {row.name: _score(row.runs[0], texts) for row in rows}


def graph_table(graphs: Graphs) -> Grid:
    """Table 5."""
    rows = []
    for name, own in graphs.items():
        means = np.nanmean([graph.statistics() for graph in own.values()], axis=0)
        rows.append([name, *(f"{mean:.{digits}f}" for mean, digits in zip(means, _STATISTICS.values(), strict=True))])
    note = "Means over clusters. A degree is a sum of edge weights; ρ is Pearson's."
    return Grid("The sentence graphs", ["System", *_STATISTICS], rows, [note])


def plot_degrees(graphs: Graphs, cluster: str) -> Figure:
    """Figure 3."""
    figure = Figure((3.7 * len(graphs), 3.4), layout="constrained")
    for axes, (name, own) in zip(figure.subplots(1, len(graphs), squeeze=False)[0], graphs.items(), strict=True):
        axes.scatter(own[cluster].degrees, own[cluster].salience, s=14, alpha=0.6)
        tidy(axes).set(xlabel="degree", ylabel="salience")
        axes.set_title(plain(name), fontsize=10)
    return figure


def plot_graph(graph: ScoredGraph, lightest: float = 0.03) -> Figure:
    """Figure 4, on a ring with an arc for each document, so that edges between documents cross the middle."""
    figure, documents = Figure((7.5, 6.5), layout="constrained"), graph.text.document_of
    slots = np.arange(len(documents)) + documents * (gap := max(1, len(documents) // 60))
    places = np.column_stack([turn(2 * np.pi * slots / (slots[-1] + 1 + gap)) for turn in (np.sin, np.cos)])
    edges, axes = sparse.triu(graph.weights, format="coo"), figure.subplots()
    shown = edges.data > lightest
    ends = list(np.stack([places[edges.row[shown]], places[edges.col[shown]]], axis=1))
    greys = [(0.3, 0.3, 0.3, 0.06 + 0.5 * weight) for weight in edges.data[shown]]
    axes.add_collection(LineCollection(ends, linewidths=0.3 + 2 * edges.data[shown], colors=greys))
    order = np.argsort(graph.salience)
    sizes = 15 + 130 * graph.salience[order] / (graph.salience.max() or 1)
    nodes = axes.scatter(places[order, 0], places[order, 1], sizes, graph.salience[order], cmap="viridis_r", zorder=2)
    for i in _spaced(order[::-1].tolist(), gap):
        label = f"d{documents[i] + 1}, s{graph.text.position[i] + 1}"
        axes.annotate(label, tuple(places[i] * 1.16), ha="center", va="center", fontsize=9)
    axes.set(xlim=(-1.3, 1.3), ylim=(-1.25, 1.25), aspect="equal")
    axes.set_axis_off()
    figure.colorbar(nodes, label="salience", shrink=0.6)
    return figure


def _spaced(sentences: Sequence[int], gap: int) -> list[int]:
    """The first few whose labels will not cover each other."""
    kept: list[int] = []
    for sentence in sentences:
        if all(abs(sentence - other) > 2 * (gap - 1) for other in kept):
            kept.append(sentence)
    return kept[:_LABELLED]


def _score(run: Run, texts: Mapping[str, ClusterText]) -> dict[str, ScoredGraph]:
    recipe, graphs = Recipe.load(run.folder), {}
    for name, text in texts.items():
        prepared = recipe.prepare(text, run.config["data"]["words"])
        graphs[name] = ScoredGraph(text, prepared.graph, recipe.ranker.rank(prepared, recipe.learned).scores)
    return graphs
