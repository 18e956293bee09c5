import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistgraph import Document
from gistgraph.text.sentences import MAX_SENTENCE_WORDS, between, prose_spans, sentence_spans

PIECES = ["The dam", "held", "Mr.", "U.S.", "12.", "No.", ".", "?!", "...", " ", " ", "\n", "\r\n", "\n\n", "- ", "> "]
PIECES += ["。", '"', ")", "\t", "\x0c", "\x1f", "\u00a0", "===", "OSLO (AP) _ ", "Eds: ", "(ab/cd)", "•"]
TEXTS = st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=60).map("".join))


def prose(text, **fields):
    return [" ".join(text[start:end].split()) for start, end in prose_spans(Document("d", text, **fields))]


@given(TEXTS)
def test_splitting_loses_and_repeats_no_character(text):
    pieces = [text[start:end] for start, end in sentence_spans(text)]
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(piece and piece == piece.strip() for piece in pieces)


@given(TEXTS, st.lists(st.tuples(st.integers(0, 80), st.integers(1, 9)), max_size=3))
def test_prose_is_in_order_and_stays_out_of_skipped_spans(text, places):
    skipped = tuple((start, start + length) for start, length in places)
    spans = prose_spans(Document("d", text, skipped=skipped))
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges) and all(0 <= start < end <= len(text) for start, end in spans)
    assert not any(start < right and left < end for start, end in spans for left, right in skipped)


def test_between_is_the_complement_of_overlapping_spans():
    assert list(between([(6, 8), (1, 4), (2, 3), (12, 15)], 10)) == [(0, 1), (4, 6), (8, 10)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Lt. Col. Jo Marsh led the convoy.", "Pfc. Ann Oake drove."],
        ["They met at St. Mary's on Main St.", "The doors were shut."],
        ["The V.I.P. lounge was closed.", "Its key went to J.P. van Dam."],
        ["Pump No. 4 failed, as Fig. 2 shows.", "She said no.", "He left."],
        ["It is in New York.", "Workers went to the bank.", "Most fell ill.", "That was long ago.", "Few recall it."],
        ["Prices rose 3.5 percent, e.g. for bread.", "Why?", "Nobody knows!"],
        ['"We are late," she said.', '"The tide has turned."', "He agreed."],
        ["**The dam held.**", "*Nobody left.*", "We slept."],
        ["``It held,'' she told the crew.''", "Nobody left."],
        ["THE DAM HELD.", "MR. MARSH WENT HOME."],
        ["the dam held.", "we all went home."],
        ["Call Path.Open() or see www.Example.org for ASP.NET help."],
        ["12. Mai war ein Montag.", "Danach regnete es."],
        ["문을 닫아야 합니다.", "내일 다시 엽니다."],
    ],
)
def test_sentence_ends_are_told_from_abbreviations(sentences):
    assert prose(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "sentences", [["The dam held.", "Nobody left!", "Mr.Marsh slept."], ["大坝完好。", "无人离开！"]]
)
def test_a_sentence_ends_without_a_space(sentences):
    assert prose("".join(sentences)) == sentences


PARAGRAPHS = [
    ["The harbour board met on Monday with Capt. Ida Voss of the North Sea Pilots Association.", "It voted 9 - 2."],
    ["Work on berth 12. began late -- the crane was in Oslo -- and Anders Holm of Holm Marine blamed the weather."],
    ["Nobody was hurt."],
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_wrapping_and_line_ends_change_no_sentence(line_end, gap):
    expected = prose("\n\n".join(map(" ".join, PARAGRAPHS)))
    for width in [*range(30, 100), 1000]:
        text = gap.join(textwrap.fill(" ".join(p), width, break_on_hyphens=False) for p in PARAGRAPHS)
        assert prose(text.replace("\n", line_end)) == expected, width


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Floods\nThe river rose and shut both roads.", ["Floods", "The river rose and shut both roads."]),
        ("Bring:\n- a rope\n- a lamp that\n  works", ["Bring:", "a rope", "a lamp that works"]),
        ("1. Shut the gate.\n2. Drain the lock.", ["Shut the gate.", "Drain the lock."]),
        ("• Rope\n• Lamp", ["Rope", "Lamp"]),
        ("rope\nlamp\na spare battery for the radio", ["rope", "lamp", "a spare battery for the radio"]),
        ("> The gate was\n> left open.\n>\n> Shut it.", ["The gate was > left open.", "Shut it."]),
        ("-5 degrees was the low.", ["-5 degrees was the low."]),
    ],
)
def test_headings_and_list_items_stand_apart(text, expected):
    assert prose(text) == expected


def test_text_without_sentence_ends_is_cut_into_usable_pieces():
    pieces = prose("and then we went on " * 200)
    assert sum(len(piece.split()) for piece in pieces) == 1000
    assert max(len(piece.split()) for piece in pieces) <= MAX_SENTENCE_WORDS
