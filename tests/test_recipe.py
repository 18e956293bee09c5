import json
import shutil

import pytest

from gistgraph import Summarizer
from gistgraph.errors import GistgraphError
from gistgraph.recipe import SHIPPED, Recipe


def edit(folder, **changes):
    path = folder / "model.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_the_shipped_model_is_small_and_holds_no_vocabulary():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 5e6
    assert not Recipe.load(SHIPPED).learned.vocabulary


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "weights.safetensors").write_bytes(b"\0" * 99), "damaged"),
        (lambda folder: (folder / "weights.safetensors").unlink(), "weights.safetensors"),
        (lambda folder: (folder / "model.json").write_text("{"), "cannot load"),
        (lambda folder: (folder / "model.json").write_text("[]"), "cannot load"),
        (lambda folder: edit(folder, format=99), "format 99"),
        (lambda folder: edit(folder, model={"name": "os.system"}), "unknown model"),
        (lambda folder: edit(folder, model={"name": "concept", "colour": 1}), "colour"),
    ],
)
def test_a_damaged_model_folder_is_refused_with_the_cause(tmp_path, damage, message):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    damage(folder)
    with pytest.raises(GistgraphError, match=message):
        Summarizer.load(folder)


@pytest.mark.parametrize(("name", "message"), [("gcn", "trained first"), ("oracle", "references"), ("nope", "lexrank")])
def test_a_name_that_cannot_summarize_says_why(name, message):
    with pytest.raises(GistgraphError, match=message):
        Summarizer.load(name)
