"""`gistgraph batch` beside sumy's LexRank, as whole processes, and its memory on a long batch."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import GISTGRAPH, in_turns, whole_process


def _batch(clusters):
    with TemporaryDirectory() as folder:
        return whole_process(GISTGRAPH, "batch", clusters, "--out", Path(folder) / "summaries.jsonl")


def _beside_sumy(work, clusters, peer, repeats):
    def sumy():
        whole_process(sys.executable, peer, clusters, clusters.with_name("sumy.jsonl"))

    ours, theirs = in_turns(lambda: _batch(clusters), sumy, repeats=repeats)
    return {"work": work, "ours_s": ours, "peer": "sumy LexRank", "peer_s": theirs}


def measure(corpora):
    peer = corpora.parent / "tools/peer_sumy"
    with TemporaryDirectory() as folder:
        every, one, long = (Path(folder) / f"{name}.jsonl" for name in ("every", "one", "long"))
        whole_process(GISTGRAPH, "export", "duc", "--root", corpora, "--split", "test", "--out", every)
        lines = every.read_bytes().splitlines()
        one.write_bytes(lines[0] + b"\n")
        long.write_text(
            "".join(json.dumps(json.loads(line) | {"id": str(i)}) + "\n" for i, line in enumerate(lines * 20))
        )
        if peer.is_file():
            yield _beside_sumy("batch, one DUC 2004 cluster from a cold start", one, peer, 7)
            yield _beside_sumy("batch, the 50 DUC 2004 clusters", every, peer, 3)
        for clusters, count in ((every, len(lines)), (long, 20 * len(lines))):
            seconds, memory = _batch(clusters)
            yield {"work": f"batch, {count:,} clusters", "ours_s": seconds, "peak_gb": memory}
