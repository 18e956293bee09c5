import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from gistgraph import Document, Summarizer

TOWNS = ["Arden", "Brill", "Corby", "Derry", "Epsom", "Frome", "Goole"]


class Bench:
    """A folder in which the real command runs, watched by site/sitecustomize.py."""

    def __init__(self, folder):
        self.folder, self.started = folder, []
        self.clusters, self.out = folder / "clusters.jsonl", folder / "out.jsonl"
        site = Path(__file__).parent / "site"
        self.environment = os.environ | {"PYTHONPATH": str(site), "BATCH_TEST_NOTES": str(folder)}

    @staticmethod
    def cluster(number, **values):
        town = TOWNS[number % len(TOWNS)]
        documents = [
            f"The river flooded {number + 2} streets in {town} on Monday. The council opened a shelter for families.",
            f"Families in {town} left their homes as the river rose. Engineers will inspect the old bridge.",
        ]
        return {"id": f"c{number}", "documents": documents, **values}

    def write(self, count, queries=None):
        """`count` clusters, some with a query by their number."""
        clusters = [self.cluster(number, query=(queries or {}).get(number)) for number in range(count)]
        self.clusters.write_text("".join(json.dumps(cluster) + "\n" for cluster in clusters))
        return clusters

    @staticmethod
    def expected(clusters, model="lexrank", words=100):
        """The rows according to the Python API. The queries that command a worker match no document."""
        summarizer = Summarizer.load(model)
        piles = {c["id"]: [Document(str(n), text) for n, text in enumerate(c["documents"], 1)] for c in clusters}
        return [{"id": name, **summarizer.summarize(pile, words=words).to_dict()} for name, pile in piles.items()]

    def rows(self):
        lines = self.out.read_text().splitlines(keepends=True) if self.out.exists() else []
        return [json.loads(line) for line in lines if line.endswith("\n")]

    def notes(self, name):
        return (self.folder / name).read_text().splitlines() if (self.folder / name).exists() else []

    def spawn(self, code, *arguments, **streams):
        options = {"cwd": self.folder, "env": self.environment, "stderr": subprocess.PIPE, "text": True} | streams
        self.started.append(
            subprocess.Popen([sys.executable, "-c", code, *arguments], start_new_session=True, **options)
        )
        return self.started[-1]

    def start(self, *options, source="clusters.jsonl", **streams):
        # A shell's background job would otherwise pass on its deafness to Ctrl-C.
        code = "import signal; signal.signal(2, signal.default_int_handler); import gistgraph.cli.main as m; m.main()"
        return self.spawn(code, "batch", source, "--out", "out.jsonl", "--model", "lexrank", *options, **streams)

    def run(self, *options, **streams):
        return self.finish(self.start(*options, **streams))

    @staticmethod
    def finish(process):
        """Its exit status and messages. They end only when every worker has ended too."""
        messages = process.communicate(timeout=180)[1]
        assert "Traceback" not in messages
        return process.returncode, messages

    @staticmethod
    def until(condition):
        deadline = time.monotonic() + 180
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)


@pytest.fixture
def bench(tmp_path):
    bench = Bench(tmp_path)
    yield bench
    for process in bench.started:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    assert bench.notes("strays") == []
