"""Summarizing one split with a finished recipe, and scoring it."""

from dataclasses import dataclass
from typing import Any

from gistgraph.errors import InputError
from gistgraph.evaluation.google_rouge import rouge_score_f1
from gistgraph.evaluation.rouge import RougeSettings
from gistgraph.evaluation.scoring import evaluate
from gistgraph.rankers.ranker import Ranking
from gistgraph.rankers.two_layer import TwoLayer
from gistgraph.recipe import Recipe
from gistgraph.selection.selector import Request
from gistgraph.summarizer import compose
from gistgraph.summary import Summary
from gistgraph.training.data_module import ClusterDataModule
from gistgraph.training.fitting import make_trainer
from gistgraph.training.progress import progress
from gistgraph.training.settings import TrainerSettings
from gistgraph.training.two_layer_module import TwoLayerModule


@dataclass(frozen=True)
class Assessment:
    summaries: dict[str, Summary]
    metrics: dict[str, Any]
    """ROUGE covers the clusters that have references, and is absent if none has."""


def assess(
    data: ClusterDataModule,
    split: str,
    recipe: Recipe,
    request: Request,
    rouge: RougeSettings,
    settings: TrainerSettings,
) -> Assessment:
    rankings, metrics = _rank(data, split, recipe, settings)
    clusters, summaries = data.clusters[split], {}
    for cluster, text, ranking in progress(
        zip(clusters, data.texts(split), rankings, strict=True), "Selecting", len(clusters)
    ):
        try:
            summaries[cluster.id] = compose(text, ranking, recipe.selector, request).summary
        except InputError as error:
            raise InputError(f"cluster {cluster.id}: {error}".replace("--words ", "data.words=")) from error
    if scored := [cluster for cluster in clusters if cluster.references]:
        texts, references = [summaries[c.id].text for c in scored], [c.references for c in scored]
        evaluation = evaluate(texts, references, rouge)
        metrics |= evaluation.to_dict() | {"rouge_score_f1": rouge_score_f1(texts, references)}
        metrics["per_cluster"] = {
            cluster.id: {name: float(recalls[i]) for name, recalls in evaluation.per_cluster.items()}
            for i, cluster in enumerate(scored)
        }
    return Assessment(summaries, metrics)


def _rank(
    data: ClusterDataModule, split: str, recipe: Recipe, settings: TrainerSettings
) -> tuple[list[Ranking], dict[str, Any]]:
    ranker = recipe.ranker
    clusters = data.with_references(split) if ranker.reads_references else data.prepared(split)
    if isinstance(ranker, TwoLayer):
        return TwoLayerModule(ranker).rank(make_trainer(settings), clusters)
    return [ranker.rank(cluster, recipe.learned) for cluster in progress(clusters, f"Ranking {split}")], {}
