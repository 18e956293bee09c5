import random
import re
from pathlib import Path
from runpy import run_path

import numpy as np
import pytest

from gistgraph.corpora.jsonl import read_references, read_summary_folder
from gistgraph.evaluation.rouge import METRICS, RougeSettings, rouge_tokens
from gistgraph.evaluation.scoring import evaluate

ORACLE = run_path(str(Path(__file__).with_name("perl_rouge.py")))

TRICKY = [
    "The best geese flew; better mice didn't. A well-known U.S. firm paid $1,200.50 -- twice!",
    "A good goose flies well, and the mouse did not pay the US firms 1200 dollars or 50 cents.",
    "Café owners in İzmir and Zürich naïvely set 300\u212a… “quoted” 東京 under_score e-mail 😀 done",
    "cafe caf owners\u00a0in\tzmir\nand z rich - - - set 300 k quoted under score email done",
    "Governmental agreements yielded sensational generalizations, yearly, about hopping and hoping.",
    "The government agreed to yield a sensation: general hopes hop about each year.",
    "the the the the the cat the the",
    "word",
    "?!",
    "",
]
ROOTS = "y yell by syzyg hop fil fe agre control relat condit depend govern adopt decis siz trou fizz a tann 19 cry"
SUFFIXES = (
    "s sses ies ss eed ed ing y e ll at bl iz ational tional enci anci izer bli alli entli eli ousli ization ation "
    "ator alism iveness fulness ousness aliti iviti biliti logi icate ative alize iciti ical ful ness al ance ence "
    "er ic able ible ant ement ment ent ion ou ism ate iti ous ive ize"
)


@pytest.fixture(scope="module")
def perl(tmp_path_factory):
    if not ORACLE["perl_is_ready"]():
        pytest.skip("the ROUGE script needs Perl with XML::Parser and DB_File")
    return ORACLE["PerlRouge"](tmp_path_factory.mktemp("rouge"))


def assert_same_scores(ours, theirs):
    for metric in METRICS:  # The script prints five decimals, and works out F1 from the rounded figures.
        np.testing.assert_allclose(ours.scores[metric], theirs[metric], atol=2e-3, rtol=0, err_msg=metric)


@pytest.mark.parametrize(
    ("settings", "options"),
    [
        (RougeSettings(words=None), []),
        (RougeSettings(words=1), ["-l", "1"]),
        (RougeSettings(words=8), ["-l", "8"]),
        (RougeSettings(bytes=4), ["-b", "4"]),
        (RougeSettings(bytes=47), ["-b", "47"]),
    ],
)
def test_tricky_texts_score_as_in_the_script(perl, settings, options):
    pairs = [(summary, [text, TRICKY[0]]) for summary in TRICKY for text in TRICKY]
    summaries, references = zip(*pairs, strict=True)
    assert_same_scores(evaluate(summaries, references, settings), perl.scores(summaries, references, *options))


def test_jackknife_is_the_mean_of_the_scripts_scores_without_each_reference(perl):
    references = TRICKY[1:5]
    folds = [references[:i] + references[i + 1 :] for i in range(4)]
    theirs = {metric: rows.mean(axis=0, keepdims=True) for metric, rows in perl.scores([TRICKY[0]] * 4, folds).items()}
    assert_same_scores(evaluate([TRICKY[0]], [references], RougeSettings(jackknife=True)), theirs)


def test_invented_words_get_the_scripts_stems(perl):
    pick, suffixes = random.Random(0), SUFFIXES.split()
    words = [root + suffix for root in ROOTS.split() for suffix in suffixes]
    words += [word + pick.choice(suffixes) for word in words * 2]
    # The script's trace lists the summary's bigrams, which here pair a word's number with its stem.
    perl.write([" ".join(f"n{i} {word}" for i, word in enumerate(words))], [["x"]])
    bigrams = next(line for line in perl.run("-v").splitlines() if "|" in line and " " in line)
    theirs = {words[int(i)]: stem for i, stem in re.findall(r"(?<![^|])n(\d+) (\w+)", bigrams)}
    assert {word: rouge_tokens(word)[0] for word in words} == theirs


def test_the_twelve_published_systems_score_as_in_the_script(perl, corpora):
    references = read_references(corpora / "references/duc2004.jsonl")
    systems = [read_summary_folder(folder, references) for folder in sorted(corpora.glob("sumrepo_duc2004/*/*"))]
    summaries = [system[name] for system in systems for name in references]
    texts = list(references.values()) * 12
    assert_same_scores(evaluate(summaries, texts, RougeSettings()), perl.scores(summaries, texts, "-l", "100"))
