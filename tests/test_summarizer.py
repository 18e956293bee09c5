from pathlib import Path
from random import Random

import pytest

import gistgraph
from gistgraph import Summarizer, summarize
from gistgraph.corpora.recasting import piles
from gistgraph.errors import GistgraphWarning, InputError, SettingsError
from gistgraph.readers.files import read_documents


@pytest.fixture(scope="module")
def bridge():
    return read_documents([Path(gistgraph.__file__).parent / "examples"])


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What caused the delay?", "clay"),
        ("How much did it cost?", "112 million"),
        ("What does the design look like?", "mast"),
        ("What do the traders want?", "compensation"),
    ],
)
def test_a_question_gets_its_answer(bridge, question, answer):
    summary = summarize(bridge, question, 60)
    assert answer in summary.text and summary != summarize(bridge, words=60)


def test_a_short_lone_answer_is_found_in_a_long_text(sample):
    texts = [document.text for cluster in sample for document in cluster.documents]
    answer = "Two beehives stand on the roof."
    assert answer in summarize("\n\n".join([*texts[:20], answer, *texts[20:]]), "beehives").text


@pytest.mark.parametrize("model", ["default", "two_layer"])
def test_a_question_picks_its_event_from_a_pile(sample, model):
    summarizer = Summarizer.load(model)
    own = [
        sentence.document.startswith(f"{pile.id}/")
        for pile in piles(sample, Random(0))
        for sentence in summarizer.summarize(pile.documents, pile.query, 60).sentences
    ]
    assert sum(own) >= 0.9 * len(own) > 0


@pytest.mark.parametrize("words", [25, 100, 500])
def test_a_limit_is_held_and_mostly_used(sample, words):
    documents = [document for cluster in sample[:2] for document in cluster.documents]
    assert 0.7 * words <= len(summarize(documents, words=words).text.split()) <= words


@pytest.mark.parametrize("text", ["It is so.", "Yes.", "of the and"])
def test_text_without_content_words_is_its_own_summary(text):
    assert summarize(text).text == text


def test_strings_are_numbered_from_one_as_in_jsonl():
    summary = summarize(["The dam burst at dawn.", "Farmers moved their herds uphill."], sentences=2)
    assert sorted(sentence.document for sentence in summary.sentences) == ["1", "2"]


def test_a_model_that_ignores_the_query_says_so(bridge):
    with pytest.warns(GistgraphWarning, match="lexrank ignores the query"):
        Summarizer.load("lexrank").summarize(bridge, "What caused the delay?")


@pytest.mark.parametrize(("name", "cause"), [("gcn", "trained first"), ("oracle", "references"), ("nil", "neither")])
def test_a_model_that_cannot_be_loaded_by_name_says_why(name, cause):
    with pytest.raises(SettingsError, match=cause):
        Summarizer.load(name)


@pytest.mark.parametrize("documents", [[], [" "], [b"bytes"], {"a": "text"}, None])
def test_unusable_documents_are_an_input_error(documents):
    with pytest.raises(InputError):
        summarize(documents)
