"""`gistgraph summarize` on one cluster of 10,000 and of 100,000 distinct sentences of news."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import GISTGRAPH, whole_process

SETS = ("duc2006", "duc2002", "duc2001", "duc2001_training", "tac2010", "duc2003", "duc2004", "tac2009")


def write_cluster(corpora, folder, sentences):
    from gistgraph.corpora.nist import read_nist
    from gistgraph.text.sentences import prose_spans

    folder.mkdir()
    documents = (d for name in SETS for cluster in read_nist(name, corpora) for d in cluster.documents)
    for number, document in enumerate(documents):
        (folder / f"{number:05}.txt").write_text(document.text, "utf-8")
        sentences -= len(list(prose_spans(document)))
        if sentences <= 0:
            return
    raise ValueError(f"the corpora are {sentences} sentences short")


def measure(corpora):
    with TemporaryDirectory() as name:
        folder = Path(name)
        # The paper's sizes; how long it has trained does not matter to its speed.
        training = ("trainer.max_steps=1", "logger=none", "cache=null", f"hydra.run.dir={folder / 'gcn'}")
        subprocess.run([GISTGRAPH, "train", "model=gcn", *training], check=True, stdout=subprocess.DEVNULL)
        for sentences in (10_000, 100_000):
            write_cluster(corpora, folder / str(sentences), sentences)
            for model in ("default", "lexrank", folder / "gcn", "two_layer"):
                seconds, memory = whole_process(GISTGRAPH, "summarize", folder / str(sentences), "--model", model)
                yield {"work": f"{Path(model).name}, {sentences:,} sentences", "ours_s": seconds, "peak_gb": memory}
