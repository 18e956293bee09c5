import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from gistgraph.corpora.sample import Sample

ROOT = Path(__file__).parents[1]


def test_the_examples_of_the_page_work_in_a_copy_of_the_project(tmp_path):
    page = (ROOT / "docs/extending.md").read_text("utf-8")
    for folder in ("src/gistgraph", "conf"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for path, content in re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", page, re.DOTALL | re.MULTILINE):
        (tmp_path / path).write_text(content)
    for cluster in Sample().read("test"):
        (folder := tmp_path / "shelves/test" / cluster.id).mkdir(parents=True)
        (folder / "1.ref").write_text(cluster.references[0], "utf-8")
        for number, document in enumerate(cluster.documents):
            (folder / f"{number}.txt").write_text(document.text, "utf-8")

    def run(command):
        arguments = [sys.executable, "-c", "from gistgraph.cli.main import main; main()", *shlex.split(command)[1:]]
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "src"), "WANDB_MODE": "disabled"}
        done = subprocess.run(arguments, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    _, table = map(run, re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1].splitlines())
    recalls = re.findall(r"degree graph=\w+ +\| 1 +\| ([\d.]+)", table)
    assert len(set(recalls)) == 2 and min(map(float, recalls)) > 15
    assert run(f"gistgraph summarize --model degree {shlex.quote(str(folder / '0.txt'))}").strip()
