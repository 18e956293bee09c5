"""The original ROUGE-1.5.5 script, as the oracle of the tests and the peer of the benchmark."""

import re
import shutil
import subprocess
from collections import defaultdict

import numpy as np

from gistgraph.evaluation.stemming import EXCEPTION_FILES, release_folder

FLAGS = ["-n", "2", "-2", "4", "-u", "-m", "-x", "-c", "95", "-f", "A", "-p", "0.5", "-t", "0", "-a", "-d"]


def perl_is_ready():
    probe = ["perl", "-MXML::Parser", "-MDB_File", "-e", "1"]
    return bool(shutil.which("perl")) and subprocess.run(probe, capture_output=True).returncode == 0


class PerlRouge:
    def __init__(self, folder):
        self.folder = folder
        data = release_folder() / "data"
        lists = data / "WordNet-2.0-Exceptions"
        shutil.copy(data / "smart_common_words.txt", folder)
        # One joined list, since the script's builder takes several in whatever order the file system gives.
        (folder / "all.exc").write_bytes(b"".join((lists / name).read_bytes() for name in EXCEPTION_FILES))
        build = ["perl", lists / "buildExeptionDB.pl", ".", "exc", "WordNet-2.0.exc.db"]
        subprocess.run(build, cwd=folder, check=True, capture_output=True)

    def write(self, summaries, references):
        rows = []
        for i, (summary, texts) in enumerate(zip(summaries, references, strict=True)):
            names = [f"{i}.{j}" for j in range(len(texts) + 1)]
            for name, text in zip(names, [summary, *texts], strict=True):
                (self.folder / name).write_text(" ".join(text.split()) + "\n", encoding="utf-8")
            rows.append(" ".join(names) + "\n")
        (self.folder / "list").write_text("".join(rows))

    def run(self, *options, resamples=10):
        script = ["perl", release_folder() / "ROUGE-1.5.5.pl", "-e", ".", *FLAGS, "-r", str(resamples), *options]
        run = subprocess.run(
            [*script, "-z", "SPL", "list"], cwd=self.folder, check=True, capture_output=True, text=True
        )
        return run.stdout

    def scores(self, summaries, references, *options):
        """By metric, [clusters, 3]: recall, precision and F1, from 0 to 100."""
        self.write(summaries, references)
        found = defaultdict(dict)
        for metric, row, *values in re.findall(
            r"(ROUGE-\S+) Eval (\d+)\S* R:(\S+) P:(\S+) F:(\S+)", self.run(*options)
        ):
            found[metric][int(row)] = [100 * float(value) for value in values]
        return {metric: np.array([rows[row] for row in sorted(rows)]) for metric, rows in found.items()}
