import json
import shlex
import textwrap
from importlib.resources import files
from pathlib import Path

import pytest
from typer.testing import CliRunner

from gistgraph import summarizer
from gistgraph.cli import options
from gistgraph.cli.main import app
from gistgraph.errors import GistgraphError, GistgraphWarning

NEWS = (files("gistgraph") / "examples" / "news.txt").read_text("utf-8").replace("mayor", "mayor, Zoë D’Arcy,")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, ["summarize", *arguments], input=stdin, catch_exceptions=False).stdout


def chosen(*arguments, stdin=None):
    return [sentence["text"] for sentence in json.loads(run("--format", "json", *arguments, stdin=stdin))["sentences"]]


@pytest.mark.parametrize(("query", "answer"), [("What caused the delay?", "clay"), ("What did it cost?", "million")])
def test_the_example_answers_its_question_with_sources(query, answer):
    summary, sources = run("--example", "--query", query, "--words", "60").split("\n\n")
    assert answer in summary
    assert {line.split()[-1] for line in summary.splitlines()} == {line.split()[0] for line in sources.splitlines()}
    assert all((files("gistgraph") / "examples" / line.split()[1]).is_file() for line in sources.splitlines())


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_the_way_a_text_is_saved_changes_no_summary(encoding, line_end):
    wrapped = "\n".join(textwrap.fill(line, 60, break_on_hyphens=False) for line in NEWS.splitlines())
    Path("a.txt").write_bytes(wrapped.replace("\n", line_end).encode(encoding))
    assert chosen("a.txt") == chosen(stdin=NEWS) == chosen("-", stdin=NEWS.replace("\n\n", "\n"))


@pytest.mark.parametrize(
    "text",
    [
        "The dam held.",
        "It is so.",
        NEWS.upper(),
        "- rope\n- a lamp\n- spare batteries for the radio",
        "It rained. We ran. Dogs barked. Tea helped.",
        "The river rose " + "and the water came over the wall " * 10 + "at last.",
        "the dam held ,  nobody left .we   all slept",
        "Мост открылся в субботу. Причиной задержки стала мягкая глина.",
        "大桥于周六开通。延误的原因是软粘土。",
        "पुल शनिवार को खुला। देरी का कारण नरम मिट्टी थी।",
    ],
    ids=["one", "stop words", "capitals", "list", "short", "long", "sloppy", "russian", "chinese", "hindi"],
)
def test_odd_texts_give_some_of_their_own_sentences(text):
    sentences = chosen(stdin=text)
    assert sentences and all(sentence in " ".join(text.split()) for sentence in sentences)


def test_identical_files_repeat_nothing():
    for name in "abc":
        Path(f"{name}.txt").write_text(NEWS, "utf-8")
    sentences = chosen(".", "--sentences", "12")
    assert len(set(sentences)) == len(sentences) == 12


def test_the_limit_that_a_refusal_names_is_enough():
    with pytest.raises(GistgraphError, match=r"no sentence fits in 2 words.*--words \d+$") as refusal:
        run("--words", "2", stdin=NEWS)
    assert chosen("--words", str(refusal.value).split()[-1], stdin=NEWS)


@pytest.mark.parametrize(
    ("name", "opening"), [("s.json", "{"), ("s.md", "- "), ("s.html", "<!DOCTYPE"), ("s.txt", "The")]
)
def test_out_sets_the_format_and_is_not_read_back(name, opening):
    Path("a.txt").write_text("The dam held.")
    assert run(".", "--out", name) == ""
    first = Path(name).read_text("utf-8")
    run(".", "--out", name)
    assert first.startswith(opening) and Path(name).read_text("utf-8") == first


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.txt", "--out", "a.txt"], "is one of the documents"),
        (["a.txt", "--words", "9", "--sentences", "2"], "not both"),
        (["a.txt", "--example"], "not both"),
        (["a.txt", "--max-sentences", "5"], "--max-sentences"),
        (["a.txt", "--model", "nonesuch"], "nonesuch"),
        ([""], "a path is empty"),
    ],
)
def test_a_mistake_is_refused_and_loses_nothing(arguments, message):
    Path("a.txt").write_text(NEWS, "utf-8")
    with pytest.raises(GistgraphError, match=message):
        run(*arguments)
    assert Path("a.txt").read_text("utf-8") == NEWS


def test_nothing_usable_is_an_error():
    Path("a.txt").touch()
    with (
        pytest.warns(GistgraphWarning, match="a.txt: empty"),
        pytest.raises(GistgraphError, match="no usable document"),
    ):
        run(".")


def test_the_command_and_the_library_have_one_sentence_limit():
    assert options.MAX_SENTENCES == summarizer.MAX_SENTENCES >= 100_000


def test_the_readme_shows_the_real_output():
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    command, shown = readme.split("```console\n$ gistgraph summarize ")[1].split("```")[0].split("\n", 1)
    assert run(*shlex.split(command)) == shown
