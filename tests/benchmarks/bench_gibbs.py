"""Sweeps of W-LDA and S-LDA beside tomotopy's plain LDA: the same tokens, topics, sweeps and chains, one thread."""

import time
from itertools import pairwise
from pathlib import Path
from statistics import median

import numpy as np

from gistgraph.corpora.nist import read_nist
from gistgraph.text.analysis import analyze
from gistgraph.topics.bags import bags_of
from gistgraph.topics.slda import SentenceLda
from gistgraph.topics.wlda import WordLda

K, SWEEPS, CLUSTERS, REPEATS = 12, 500, 5, 5


def _seconds(work, *arguments, **options):
    start = time.process_time()
    work(*arguments, **options)
    return time.process_time() - start


def _ours(model, bags, seed):
    return _seconds(model.advance, bags, model.start(bags, np.random.default_rng(seed)), SWEEPS)


def _peer(model, bags, seed):
    return sum(_peer_chain(model, bags, seed * model.chains + chain) for chain in range(model.chains))


def _peer_chain(model, bags, seed):
    import tomotopy

    peer = tomotopy.LDAModel(k=K, alpha=model.alpha, eta=model.word_prior, seed=seed)
    peer.optim_interval = 0
    for start, end in pairwise(bags.sentence_start[bags.document_start]):
        if start < end:
            peer.add_doc([str(word) for word in bags.word[start:end]])
    peer.train(0, workers=1)
    assert peer.num_words == len(bags.word)
    return _seconds(peer.train, SWEEPS, workers=1, parallel=tomotopy.ParallelScheme.NONE)


def measure(corpora: Path) -> list[dict]:
    """Median CPU seconds of the sweeps alone; neither side's set-up nor numba's compilation is timed."""
    clusters = [bags_of(analyze(c.documents, c.query)) for c in read_nist("tac2010", corpora)[:CLUSTERS]]
    swept = SWEEPS * sum(len(bags.word) for bags in clusters)
    rows = []
    for name, model in (("W-LDA", WordLda(k=K)), ("S-LDA", SentenceLda(k=K))):
        _ours(model, clusters[0], 0)
        # The two sides take turns, so that a change in the machine's load meets both.
        times = [[(_ours(model, b, seed), _peer(model, b, seed)) for b in clusters] for seed in range(1, REPEATS + 1)]
        ours, peer = (float(median(side)) for side in np.sum(times, axis=1).T)
        work = f"{name}, {swept * model.chains:,} token updates in {model.chains} chains, K={K}"
        rows.append({"work": work, "ours_s": ours, "peer": "tomotopy LDA", "peer_s": peer})
    return rows
