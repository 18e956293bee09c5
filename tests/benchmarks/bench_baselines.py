"""How each baseline's time and memory grow with the number of sentences, on random text.

Run as `python tests/benchmarks/bench_baselines.py [SENTENCES ...]`. Reading the text is not counted.
"""

import sys
import time
import tracemalloc

import numpy as np

from gistgraph.catalog import CORPORA, RANKERS, SELECTORS
from gistgraph.cluster import Document
from gistgraph.rankers.ranker import Prepared
from gistgraph.selection.selector import Request
from gistgraph.text.analysis import analyze

NAMES = "lead lexrank manifold kl hiersum mead centroid freqsum tssum gflow svr regsum oracle"


def random_cluster(sentences):
    words = np.random.default_rng(0).zipf(1.3, size=(sentences // 25, 25, 14)) % 50_000
    bodies = [" ".join(f"The {' '.join(f'w{word}' for word in row)} sank." for row in rows) for rows in words]
    text = analyze([Document(str(i), body) for i, body in enumerate(bodies)], "w7 w40")
    return Prepared(text, 100, references=(bodies[0],))


def main(sizes):
    training = [
        Prepared(analyze(cluster.documents, cluster.query), 100, references=cluster.references)
        for cluster in CORPORA.find("sample")().read("train")
    ]
    rankers = {name: RANKERS.find(name)() for name in NAMES.split()}
    rankers["lexrank, threshold 0.1"] = RANKERS.find("lexrank")(threshold=0.1)
    for cluster in map(random_cluster, sizes):
        for name, ranker in rankers.items():
            learned = ranker.fit(training)
            tracemalloc.start()
            started = time.process_time()
            SELECTORS.find(ranker.selector)().select(cluster.text, ranker.rank(cluster, learned), Request(100))
            seconds, peak = time.process_time() - started, tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print(f"{name:24}{len(cluster.text):8} sentences{seconds:7.1f} s{peak / 2**20:7.0f} MiB", flush=True)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [10_000, 100_000])
