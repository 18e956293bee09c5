import numpy as np
import pytest

from gistgraph import Document
from gistgraph.rankers.ranker import Ranking
from gistgraph.selection.candidates import versions
from gistgraph.selection.coverage import Coverage
from gistgraph.selection.ordering import reading_order
from gistgraph.selection.readability import clauses, stands_alone, unexplained_names
from gistgraph.selection.selector import Request
from gistgraph.text.analysis import analyze


@pytest.mark.parametrize(
    "sentence",
    [
        "But the ferry sailed on time.",
        "He wanted the ferry to sail.",
        "The ferry was late, she said.",
        '"We will sail at dawn."',
        'The ferry is safe," the captain said.',
        "Another ferry sank in the bay.",
        "The captain denied that.",
        "On that day two ferries were held in port.",
        "Photo: The ferry leaves the harbour.",
        "The ferry leaves the harbour",
        "Present: the chair, six councillors, the engineer and a clerk.",
    ],
)
def test_a_sentence_that_leans_on_another_or_is_none_does_not_stand_alone(sentence):
    assert not stands_alone(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "The captain said that she would sail.",
        "It is unclear whether the ferry will sail.",
        "This year the ferry carried more cars.",
        "The report details the costs.",
        "Die Fähre fuhr pünktlich ab.",
    ],
)
def test_a_whole_sentence_stands_alone(sentence):
    assert stands_alone(sentence)


def test_a_small_opening_marks_a_clause_only_where_sentences_have_capitals(text_of):
    formal = "Crews may sail. Owners may sell. Ports may close.\n\nunder the terms that the harbour sets."
    assert clauses(text_of(formal, "the ferry sank.\n\nthe crew swam.")).tolist() == [0, 0, 0, 1, 0, 0]


def test_only_a_minor_figure_needs_a_full_name(text_of):
    main = "The captain, Ida Voss, sailed. " + "Later on Voss landed. " * 5
    text = text_of(main + "The clerk, Jo Marsh, waved. At noon Marsh left.")
    assert [text.sentences[i].text for i in np.flatnonzero(unexplained_names(text))] == ["At noon Marsh left."]


def test_coverage_takes_one_of_two_near_duplicates_and_nothing_that_leans(text_of):
    sank = "The island ferry sank off the northern cape in a storm{}."
    crew = "Fishing boats rescued all nine of the crew before nightfall."
    text = text_of(
        f"{sank.format('')} But the ferry had sailed into the storm twice before.", f"{sank.format(' today')} {crew}"
    )
    chosen = [
        c.text for c in Coverage().select(text, Ranking(np.ones(4), np.ones((len(text.concepts), 2))), Request(100))
    ]
    assert sorted(chosen) == [crew, sank.format(" today")]


def test_a_short_text_keeps_a_pronoun_behind_its_antecedent(text_of):
    text = text_of("The captain sailed the ferry into a storm. She lost nine cars overboard.")
    ranking = Ranking(np.ones(2), np.ones((len(text.concepts), 2)))
    assert len(Coverage().select(text, ranking, Request(100))) == 2


def test_in_a_list_an_item_needs_no_full_stop(text_of):
    items = [f"- The {part} of the ferry was repaired and tested in the yard" for part in ("hull", "ramp", "mast")]
    text = text_of("\n".join([*items, "- Staff moved the office to another floor of the terminal."]))
    ranking = Ranking(np.ones(4), np.ones((len(text.concepts), 2)), word_worth=np.array([0, 1.0, 0, 0]))
    assert [candidate.sentence for candidate in Coverage().select(text, ranking, Request(14))] == [1]


def ordered(*documents):
    text = analyze(documents)
    chosen = [versions(text, sentence, "none")[0] for sentence in reversed(range(len(text)))]
    return [candidate.text for candidate in reading_order(text, np.ones(len(text)), chosen)]


def test_the_order_follows_dates_and_each_document():
    later, earlier = (
        Document("a", "Divers raised the hull.", "2031-05-09"),
        Document("b", "A ferry sank. Nine swam.", "2031-05-02"),
    )
    assert ordered(later, earlier) == ["A ferry sank.", "Nine swam.", "Divers raised the hull."]


def test_a_surname_waits_for_the_full_name():
    short, full = "A court cleared Voss today.", "The police arrested Ida Voss."
    assert ordered(Document("a", short), Document("b", full), Document("c", "Rain fell."))[:2] == [full, short]
