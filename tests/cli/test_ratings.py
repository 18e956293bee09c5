import csv
import io
import json
from collections import Counter
from pathlib import Path

import pytest
from typer.testing import CliRunner

from gistgraph.cli.main import app
from gistgraph.errors import GistgraphError, GistgraphWarning

TEXTS = {"alpha": '=1+1, "good"; café', "beta": "Poor\nindeed"}
RATINGS = {"good": [5, 4, 5, 3], "Poor": [1, 2, 2, 3]}


def ratings(*arguments):
    return CliRunner().invoke(app, ["ratings", *arguments], catch_exceptions=False).stdout


def write_sheets(out="study", *options):
    systems = ["alpha.jsonl", "beta.jsonl", "--clusters", "clusters.jsonl"]
    ratings("sheets", *systems, "--out", out, "--raters", "2", "--sample", "6", *options)
    paths = sorted(Path(out, "sheets").glob("*.csv"))
    return [list(csv.reader(io.StringIO(path.read_text("utf-8-sig")))) for path in paths]


@pytest.fixture
def sheets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {name: [{"id": i, "summary": text} for i in range(9)] for name, text in TEXTS.items()}
    files["clusters"] = [{"id": i, "query": f"Why {i}?", "documents": ["Text."]} for i in range(9)]
    for name, rows in files.items():
        Path(f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return write_sheets()


@pytest.fixture
def filled(sheets):
    """As a rater would fill it, from the texts alone."""
    rows = [sheets[0][0]]
    for row in sheets[0][1:] + sheets[1][1:]:
        rows.append(row[:4] + [str(n) for text in row[2:4] for n in RATINGS["good" if "good" in text else "Poor"]])
    return rows


def tally(rows, encoding="utf-8", **dialect):
    with Path("filled.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return ratings("tally", "study/key.json", "filled.csv")


def test_sheets_are_blind_balanced_and_shuffled(sheets):
    assert not any(name in path.read_text() for path in Path("study/sheets").iterdir() for name in TEXTS)
    for sheet in sheets:
        assert Counter(row[2] for row in sheet[1:]) == {f"'{TEXTS['alpha']}": 3, "Poor indeed": 3}
    first, second = ([row[1] for row in sheet] for sheet in sheets)
    assert first != second and sorted(first) == sorted(second)
    assert write_sheets("again") == sheets != write_sheets("other", "--seed", "1")


def test_ratings_go_back_to_their_systems(filled):
    lines = [[cell.strip() for cell in line.split("|")[1:-1]] for line in tally(filled).splitlines()]
    assert lines[2] == ["Criterion", "alpha", "beta"]
    assert lines[4:6] == [
        ["Overall", "5.00 ± 0.00 (12)", "1.00 ± 0.00 (12)"],
        ["Focus", "4.00 ± 0.00 (12)", "2.00 ± 0.00 (12)"],
    ]


def test_missing_ratings_are_counted_and_not_taken_for_zero(filled):
    for row, cells in zip(filled[1:4], [("1", "1"), ("5", "5"), ("", "n/a")], strict=True):
        row[7], row[11] = cells
    with pytest.warns(GistgraphWarning, match="66 of the 96"):
        assert "| Non-redundancy | 3.00 ± 2.00 (3)" in tally(filled[:5])


@pytest.mark.parametrize(
    ("change", "options"),
    [
        (lambda rows: rows, {"delimiter": ";", "encoding": "cp1252"}),
        (lambda rows: rows, {"delimiter": "\t", "encoding": "utf-16"}),
        (lambda rows: rows, {"quoting": csv.QUOTE_ALL, "lineterminator": "\r", "encoding": "utf-8-sig"}),
        (lambda rows: [["My ratings"], [], *rows[:3], [""] * 12, rows[0], *rows[3:]], {}),
        (lambda rows: [["note", *row[::-1]] for row in [rows[0], *rows[:0:-1]]], {}),
        (lambda rows: [[f" {cell.upper()} " for cell in row] for row in rows], {}),
        (lambda rows: [rows[0], *(row[:4] + [f"{n},0" for n in row[4:]] for row in rows[1:])], {"delimiter": ";"}),
    ],
)
def test_a_sheet_as_people_save_it_gives_the_same_table(filled, change, options):
    assert tally(change(filled), **options) == tally(filled)


def test_a_row_of_averages_is_left_out(filled):
    with pytest.warns(GistgraphWarning, match="line 14"):
        assert tally([*filled, ["Average", "", "", "", *["3.25"] * 8]]) == tally(filled)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: [rows[0], [*rows[1][:-1], "6"]], 'line 2: "B Non-redundancy" must be a whole number'),
        (lambda rows: [rows[0], [*rows[1][:-1], "3.5"]], 'not "3.5"'),
        (lambda rows: [*rows, rows[1]], "also in filled.csv, line 2"),
        (lambda rows: [row[:-1] for row in rows], 'one column "B Non-redundancy"'),
        (lambda rows: [rows[0], [*rows[1], "3"]], "more cells"),
        (lambda rows: rows[1:], "not a rating sheet"),
        (lambda rows: rows[:1], "no ratings"),
        (lambda rows: [["PK\x03\x04"]], "save the sheet as CSV"),
        (lambda rows: write_sheets("other", "--seed", "1")[0], "another study's key"),
    ],
)
def test_a_doubtful_sheet_is_refused_with_its_cause(filled, change, message):
    with pytest.raises(GistgraphError, match=message):
        tally(change(filled))


def test_sheets_that_may_be_filled_are_never_overwritten(sheets):
    with pytest.raises(GistgraphError, match="name a new folder"):
        write_sheets("study", "--seed", "1")
