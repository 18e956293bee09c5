from pathlib import Path

import pytest

nbformat = pytest.importorskip("nbformat")
nbclient = pytest.importorskip("nbclient")

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


@pytest.fixture
def execute(tmp_path):
    def run(name):
        notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4)
        (folder := tmp_path / "notebooks").mkdir()
        nbclient.NotebookClient(notebook, timeout=900, resources={"metadata": {"path": folder}}).execute()
        nbformat.write(notebook, folder / f"{name}.ipynb")
        shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
        return lambda kind: [data[kind] for data in shown if kind in data]

    return run


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_notebooks_are_stored_without_outputs(path):
    cells = nbformat.read(path, 4).cells
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


def test_the_quick_start_shows_three_cited_summaries(execute):
    summaries = execute("quick_start")("text/html")
    assert len(set(summaries)) == 3
    assert summaries[-1].count("<li>") == 3


def test_the_gcn_notebook_has_every_system_that_can_be_run(execute):
    shown = execute("gcn_paper")
    rouge, training, graphs = shown("text/markdown")
    assert [line.split()[1] for line in rouge.splitlines() if "not run" in line] == ["CLASSY11", "CLASSY04"]
    assert (training.count("GRU graph="), graphs.count("GRU graph=")) == (4, 3)
    assert "nan" not in graphs
    assert len(shown("image/png")) == 4


def test_the_two_layer_notebook_has_every_system_of_both_tables(execute):
    shown = execute("two_layer_paper")
    tables = shown("text/markdown")
    assert [table.count("\n| ") - 2 for table in tables] == [6, 7]
    assert not any("not run" in table for table in tables)
    assert len(shown("image/png")) == 2
