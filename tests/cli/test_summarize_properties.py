import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from gistgraph.cli.main import app
from gistgraph.errors import InputError

pytestmark = pytest.mark.filterwarnings("ignore::gistgraph.errors.GistgraphWarning")

PIECES = ["The dam held through the long night. ", "Mr. Holm, the keeper, said that the gate was shut. ", "gate", " "]
PIECES += [
    "It rained",
    ".",
    "?",
    "\n",
    "\r\n",
    "\n\n",
    "- ",
    "# ",
    "**",
    "> ",
    '"',
    "大坝。",
    "\x1b[31m",
    "<b>",
    "é",
    "12",
]
ANY_TEXT = st.text(st.characters(exclude_characters="\0\ufeff", exclude_categories=["Cs"]))
TEXTS = st.lists(st.sampled_from(PIECES) | ANY_TEXT, max_size=30).map("".join)
FILES = st.dictionaries(st.sampled_from(["a.txt", "b.md", "c"]), TEXTS, min_size=1)
QUERIES = st.sampled_from(["", "the gate"]) | ANY_TEXT


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("documents")

    def summarize(files, *options):
        """The output, or None if the input was refused for one of the two reasons that any text may have."""
        for name, text in files.items():
            (folder / name).write_bytes(text.encode())
        paths = [str(folder / name) for name in files]
        try:
            return CliRunner().invoke(app, ["summarize", *paths, *options], catch_exceptions=False).stdout
        except InputError as error:
            assert any(reason in str(error) for reason in ("no usable document", "no sentence"))
            return None

    return summarize


@given(FILES, QUERIES, st.integers(1, 60))
def test_a_summary_keeps_its_limit_quotes_its_offsets_and_repeats(run, files, query, words):
    options = (f"--query={query}", f"--words={words}", "--format=json")
    if output := run(files, *options):
        summary = json.loads(output)
        assert 0 < len(summary["summary"].split()) <= words
        for sentence in summary["sentences"]:
            source = files[sentence["document"].rpartition("/")[2]][sentence["start"] : sentence["end"]]
            assert sentence["text"] == " ".join(source.split())
    assert run(files, *options) == output


@given(FILES, QUERIES, st.sampled_from(["text", "markdown", "html"]), st.sampled_from(["none", "safe", "full"]))
def test_no_format_passes_on_a_control_character(run, files, query, output_format, trim):
    output = run(files, f"--query={query}", f"--format={output_format}", f"--trim={trim}") or ""
    assert not [c for c in output if (c < " " and c not in "\n\t") or "\x7f" <= c <= "\x9f"]


@given(
    st.lists(st.sampled_from(["dam", "gate", "lock", "weir", "pump", "held", "broke"]), min_size=1, max_size=25),
    st.data(),
)
def test_a_number_of_sentences_is_met_when_there_are_enough(run, words, data):
    text = " ".join(f"The {word} {'slowly ' * (i % 12)}took {i} days." for i, word in enumerate(words))
    wanted = data.draw(st.integers(1, 30))
    summary = json.loads(run({"a.txt": text}, f"--sentences={wanted}", "--format=json"))
    assert len(summary["sentences"]) == min(wanted, len(words))
