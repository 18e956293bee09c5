"""Whether a model follows the question, and holds up outside news. Every summary comes from `gistgraph batch`.

Run as `python tests/benchmarks/obedience.py CORPORA [MODEL]`. It reads validation sets only.
"""

import json
import subprocess
import sys
from collections import defaultdict
from dataclasses import asdict, replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from timing import GISTGRAPH

from gistgraph.catalog import CORPORA
from gistgraph.corpora.recasting import piles
from gistgraph.evaluation.rouge import RougeSettings
from gistgraph.evaluation.scoring import evaluate


def summarized(clusters, command):
    """The rows that `command(source, target)` writes for the clusters, which it gets without references."""
    with TemporaryDirectory() as folder:
        source, target = Path(folder, "clusters.jsonl"), Path(folder, "summaries.jsonl")
        rows = ({**asdict(cluster), "references": []} for cluster in clusters)
        source.write_text("".join(json.dumps(row) + "\n" for row in rows))
        subprocess.run(command(source, target), check=True, stderr=subprocess.DEVNULL)
        found = {row["id"]: row for row in map(json.loads, target.read_bytes().splitlines())}
    return [found[cluster.id] for cluster in clusters]


def batch(clusters, model, words):
    options = ("--model", model, "--words", str(words))
    return summarized(clusters, lambda source, target: [GISTGRAPH, "batch", source, "--out", target, *options])


def sumy(clusters, peer, words):
    """It ignores the question, so each text is summarized once."""
    once = {cluster.documents: cluster for cluster in clusters}
    rows = summarized(once.values(), lambda *files: [sys.executable, peer, *files, "--words", str(words)])
    by_text = dict(zip(once, rows, strict=True))
    return [by_text[cluster.documents] for cluster in clusters]


def with_another_question(clusters):
    questions = defaultdict(list)
    for cluster in clusters:
        questions[cluster.documents].append(cluster.query)
    random = Random(0)
    return [replace(c, query=random.choice([q for q in questions[c.documents] if q != c.query])) for c in clusters]


def beyond_news(root, model):
    peer = root.parent / "tools/peer_sumy"
    print("| Set | System | ROUGE-1 / ROUGE-2 | p against the model |\n|---|---|---|---|")
    for name in ("squality", "qmsum", "opinosis"):
        corpus = CORPORA.find(name)(root=str(root))
        clusters, words = corpus.read("val"), corpus.words
        systems = {"the model": batch(clusters, model, words)}
        if clusters[0].query:
            systems["with another question"] = batch(with_another_question(clusters), model, words)
        texts = (" ".join(document.text for document in cluster.documents) for cluster in clusters)
        systems["the opening words"] = [{"summary": " ".join(text.split()[:words])} for text in texts]
        if peer.is_file():
            systems["sumy LexRank"] = sumy(clusters, peer, words)
        references, ours = [cluster.references for cluster in clusters], None
        for system, rows in systems.items():
            scores = evaluate([row["summary"] for row in rows], references, RougeSettings(words=words))
            recalls = " / ".join(f"{scores.per_cluster[metric].mean():.2f}" for metric in ("ROUGE-1", "ROUGE-2"))
            p = " / ".join(f"{test['p']:.4f}" for test in list(ours.compare(scores).values())[:2]) if ours else ""
            print(f"| {name}, {len(clusters)} clusters, {words} words | {system} | {recalls} | {p} |", flush=True)
            ours = ours or scores


def in_piles(root, model):
    """The shipped model never trained on the mixture's validation clusters."""
    held_out = CORPORA.find("mixture")(root=str(root)).read("val")
    sets = {"held-out": [c for c in held_out if c.id.startswith(("tac2010", "duc2006"))]}
    for name, clusters in (sets | {"TAC 2010": CORPORA.find("tac")(root=str(root)).read("val")}).items():
        mixed = piles(clusters, Random(1))
        own = [
            sentence["document"].startswith(f"{pile.id}/")
            for pile, row in zip(mixed, batch(mixed, model, 100), strict=True)
            for sentence in row["sentences"]
        ]
        print(f"{len(mixed)} piles of three {name} clusters: {sum(own)} of {len(own)} sentences are on the question")


if __name__ == "__main__":
    root, model = Path(sys.argv[1]).resolve(), (*sys.argv[2:], "default")[0]
    in_piles(root, model)
    if model != "two_layer":
        beyond_news(root, model)
