import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gistgraph.corpora.nist import read_nist
from gistgraph.text.analysis import analyze
from gistgraph.text.trimming import trim_variants

OPENINGS = ["", "However, ", "On Monday, ", "Police said that ", "Despite the fog, ", "If it rains, "]
ASIDES = [
    "", " (HSB)", " (not insured)", ", 54,", ", the owner of two boats,", ", who allegedly lied,",
    ", who runs the pier,", " -- unless he resigns --", ", officials said,",
]  # fmt: skip
CLAIMS = [" did not close the pier", " also closed the pier on Friday", ' wrote "it is also, however, late" on a wall']
ENDINGS = [".", ", angering the crew.", ", injuring 12 people.", ", according to the crew.", ", which is never open."]
PIECES = """the ferry Lund Mr. said told according to that which who was struck not on Monday last week ago here also
    however But , , , . ; : -- _ ( ) (HSB) " “ ” `` '' ,'' ," ' 54 and in order a statement damaging built by
    including after while says quoted"""
QUALIFIERS = r"\d+|\b(?:not|never|two|if|unless|allegedly|said|according|monday|friday)\b"


def words(text):
    return re.findall(r"\w+", text.casefold())


def check_variants(sentence, mode):
    variants = trim_variants(sentence, mode)
    lengths = [len(variant.split()) for variant in variants]
    assert len(set(variants)) == len(variants) <= 6
    assert sentence not in variants
    assert lengths == sorted(lengths, reverse=True)
    for variant in variants:
        remaining = iter(words(sentence))
        assert all(word in remaining for word in words(variant)), variant
        if mode == "safe":
            assert re.findall(QUALIFIERS, variant.lower()) == re.findall(QUALIFIERS, sentence.lower())
    return variants


@pytest.mark.parametrize("mode", ["safe", "full"])
def test_every_combination_of_asides_keeps_the_claim_and_clean_punctuation(mode):
    trimmed = 0
    for opening, aside, claim, ending in product(OPENINGS, ASIDES, CLAIMS, ENDINGS):
        for variant in check_variants(f"{opening}Ana Lund{aside}{claim}{ending}", mode):
            trimmed += 1
            assert "Ana Lund" in variant
            assert re.search('did not close the pier|closed the pier|"it is also, however, late"', variant)
            assert re.fullmatch(r"[A-Z].*[^, ]\.", variant)
            assert not re.search(r",,| ,|  |Lund, (?:did|also|closed|wrote)", variant), variant
            assert variant.count("(") == variant.count(")")
            assert variant.count("--") in (0, 2)
    assert trimmed > 400


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=16), st.sampled_from(["safe", "full"]))
def test_jumbled_news_words_are_only_ever_deleted(pieces, mode):
    check_variants(" ".join(pieces).replace(" ,", ",").replace(" .", "."), mode)


@settings(max_examples=300)
@given(st.text(), st.text(), st.sampled_from(["safe", "full"]))
def test_arbitrary_text_is_only_ever_deleted(before, after, mode):
    check_variants(" ".join(f"{before} the ferry also sank {after}".split()), mode)


def test_real_news_is_often_trimmed_and_only_by_deletion(corpora):
    sentences = [s.text for cluster in read_nist("duc2003", corpora) for s in analyze(cluster.documents).sentences]
    safe, full = (sum(bool(check_variants(s, mode)) for s in sentences) / len(sentences) for mode in ("safe", "full"))
    assert 0.1 < safe < full
