"""What each part of the concept model, and each part that it does without, is worth on validation.

Run as `python tests/benchmarks/ablate_concept.py CORPORA`, after `pip install sentence-transformers`. Every variant
trains three networks on the mixture's whole news clusters of 100 words, and is scored on the held-out ones.
"""

import sys
import time
from dataclasses import replace

import numpy as np
import pytorch_lightning as pl
import torch
from concept_extras import DiscourseMember, discourse, embeddings, roles, two_layer_score
from torch_geometric.data import Batch
from torch_geometric.loader import DataLoader

from gistgraph.corpora.mixture import Mixture
from gistgraph.evaluation.rouge import RougeSettings
from gistgraph.evaluation.scoring import evaluate
from gistgraph.graphs.concept_graph import concept_graph
from gistgraph.rankers.concept import Concept
from gistgraph.rankers.concept_network import ConceptNetwork, Member
from gistgraph.selection.coverage import Coverage
from gistgraph.selection.selector import Request
from gistgraph.summarizer import compose
from gistgraph.text.analysis import analyze
from gistgraph.training.concept_module import ConceptModule, labelled
from gistgraph.training.fitting import make_trainer
from gistgraph.training.settings import TrainerSettings

SETS = ("duc2001", "duc2001_training", "duc2002", "duc2003", "tac2010")
STEPS, BATCH, LEARNING_RATE = 500, 4, 5e-3
BASE = Concept(members=3)


class Ablation:
    def __init__(self, root):
        train, val = ([c for c in Mixture(root=root).read(s) if c.id.split("/")[0] in SETS] for s in ("train", "val"))
        self.clusters, self.split = train + val, len(train)
        self.texts = [analyze(cluster.documents, cluster.query) for cluster in self.clusters]
        self.graphs = [concept_graph(text, 100) for text in self.texts]
        self.examples = [
            labelled(text, graph, cluster.references, BASE.levels)
            for text, graph, cluster in zip(self.texts, self.graphs, self.clusters, strict=True)
        ]

    def trained(self, settings, examples, member=Member):
        """The validation loss, and each validation cluster's chances by member."""
        pl.seed_everything(0, verbose=False)
        train, val = examples[: self.split], [Batch.from_data_list([e]) for e in examples[self.split :]]
        module = ConceptModule(ConceptNetwork(settings, train, member), LEARNING_RATE, 0)
        trainer = make_trainer(TrainerSettings(accelerator="cpu"), max_steps=STEPS, gradient_clip_val=1)
        trainer.fit(module, DataLoader(train, BATCH, shuffle=True))
        with torch.no_grad():
            chances = [[logits.sigmoid().numpy() for logits in module.network(batch)] for batch in val]
            return np.mean([module.losses(batch).item() for batch in val]), chances

    def rouge(self, chances, members, change):
        summaries = []
        for text, graph, parts in zip(self.texts[self.split :], self.graphs[self.split :], chances, strict=True):
            ranking = BASE.ranking(text, graph, *(part[members].mean(axis=0) for part in parts))
            summaries.append(compose(text, change(text, ranking), Coverage(), Request(100)).summary.text)
        recalls = evaluate(summaries, [c.references for c in self.clusters[self.split :]], RougeSettings()).per_cluster
        return recalls["ROUGE-1"].mean(), recalls["ROUGE-2"].mean()

    def report(self, name, loss, chances, seconds=None, change=lambda text, ranking: ranking):
        alone = np.mean([self.rouge(chances, [member], change) for member in range(BASE.members)], axis=0)
        scores = ["{:.2f} / {:.2f}".format(*pair) for pair in (alone, self.rouge(chances, slice(None), change))]
        cells = [name, f"{loss:.3f}" if loss else "", *scores, f"{1000 * seconds:.0f} ms" if seconds else ""]
        print(f"| {' | '.join(cells)} |", flush=True)

    def with_extra(self, name, extra, member=Member):
        add = extra(self.texts[: self.split], self.clusters[: self.split])
        started = time.process_time()
        examples = [add(*parts) for parts in zip(self.texts, self.graphs, self.examples, strict=True)]
        seconds = (time.process_time() - started) / len(examples)
        self.report(name, *self.trained(BASE, examples, member), seconds)


def first_occurrence_only(text, ranking):
    return replace(ranking, concept_weights=ranking.concept_weights[:, :1])


def with_salience(text, ranking):
    density = np.sort((text.concepts.counts > 0) @ ranking.concept_weights[:, 0] / text.lengths.clip(8))[-20:].mean()
    return replace(ranking, word_worth=ranking.word_worth + 0.2 * density * ranking.scores / ranking.scores.max())


def main(root):
    ablation = Ablation(root)
    print("| Variant | Loss | One network | Three averaged | Added time a cluster |\n|---|---|---|---|---|")
    loss, chances = ablation.trained(BASE, ablation.examples)
    ablation.report("The model", loss, chances)
    ablation.report("Only a concept's first occurrence counts", None, chances, change=first_occurrence_only)
    ablation.report("+ a sentence's own salience in selection", None, chances, change=with_salience)
    for name, rounds in (("No message passing", 0), ("One round of it", 1)):
        ablation.report(name, *ablation.trained(replace(BASE, rounds=rounds), ablation.examples))
    ablation.with_extra("+ message passing over the PDG", discourse, DiscourseMember)
    ablation.with_extra("+ S-LDA's kinds of word", roles)
    ablation.with_extra("+ the two-layer score", two_layer_score)
    ablation.with_extra("+ all-MiniLM-L6-v2", embeddings)


if __name__ == "__main__":
    main(sys.argv[1])
