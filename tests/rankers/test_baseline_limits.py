"""Every baseline and selector on odd input, under every kind of limit."""

import subprocess
import sys
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from gistgraph.catalog import CORPORA, RANKERS, SELECTORS
from gistgraph.cluster import Document
from gistgraph.errors import SettingsError
from gistgraph.rankers.ranker import Prepared
from gistgraph.recipe import Recipe
from gistgraph.selection.selector import Request
from gistgraph.summarizer import Summarizer, compose
from gistgraph.text.analysis import analyze

UNTRAINED = ["lead", "lexrank", "manifold", "kl", "hiersum", "mead", "centroid", "freqsum", "tssum", "gflow"]
BASELINES = [*UNTRAINED, "svr", "regsum", "oracle"]
STORY = "The ferry sank near the harbour in a storm on Friday. Divers searched the wreck for two missing sailors."
ODD = {
    "one sentence": ["The ferry sank."],
    "one word": ["Ferry"],
    "one document": [STORY],
    "stop words only": ["It is what it is. And so on.", "They were not there."],
    "identical documents": [STORY] * 4,
    "empty documents": ["", STORY, " ", "Then it was over."],
    "nothing shared": ["Cats purr.", "Stocks fell."],
    "another script": ["渡轮在港口附近沉没。潜水员正在搜寻。", "Паром затонул у гавани."],
}
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@cache
def sample():
    clusters = CORPORA.find("sample")().read("train")
    return [Prepared(analyze(c.documents, c.query), 100, references=c.references) for c in clusters]


@cache
def recipe_of(name):
    recipe = Recipe.named(name)
    return replace(recipe, learned=recipe.ranker.fit(sample()))


def ranking_of(name, text, references=(STORY,)):
    recipe = recipe_of(name)
    return recipe.ranker.rank(Prepared(text, 100, references=references), recipe.learned)


def text_of(documents, query=None):
    return analyze([Document(str(i), document) for i, document in enumerate(documents)], query)


@pytest.mark.parametrize("name", BASELINES)
@pytest.mark.parametrize("documents", ODD.values(), ids=ODD)
def test_odd_input_gets_a_summary_without_repeats(name, documents):
    text = text_of(documents)
    ranking, distinct = ranking_of(name, text), len({sentence.text for sentence in text.sentences})
    assert ranking.scores.shape == (len(text),) and np.isfinite(ranking.scores).all() and ranking.scores.min() >= 0
    for request in (Request(30), Request(sentences=9)):
        found = [s.text for s in compose(text, ranking, recipe_of(name).selector, request).summary.sentences]
        assert 1 <= len(found) == len(set(found))
    assert len(found) == distinct


@pytest.mark.parametrize("name", BASELINES)
@pytest.mark.parametrize("trim", ["none", "full"])
def test_limits_are_kept(name, trim):
    example, selector = sample()[0], recipe_of(name).selector
    ranking = ranking_of(name, example.text, example.references)
    for words in (25, 60, 100):
        chosen = selector.select(example.text, ranking, Request(words, trim=trim))
        assert words / 3 <= sum(len(candidate.text.split()) for candidate in chosen) <= words
    for sentences in (1, 7):
        chosen = selector.select(example.text, ranking, Request(sentences=sentences, trim=trim))
        assert len(chosen) == len({candidate.sentence for candidate in chosen}) == sentences


@pytest.mark.parametrize("name", ["kl", "freqsum", "manifold", "gflow"])
def test_only_the_last_sentence_overfills(name):
    text = sample()[0].text
    lengths = [
        c.words for c in recipe_of(name).selector.select(text, ranking_of(name, text), Request(60, overfill=True))
    ]
    assert sum(lengths[:-1]) < 60 <= sum(lengths)


@pytest.mark.parametrize("name", BASELINES)
def test_every_baseline_goes_with_every_general_selector(name):
    example = sample()[1]
    ranking = ranking_of(name, example.text, example.references)
    for selector in ("greedy", "mmr", "coverage", "kl", "sumbasic", "diversity", "coherence"):
        chosen = SELECTORS.find(selector)().select(example.text, ranking, Request(80))
        assert 40 <= sum(candidate.words for candidate in chosen) <= 80, selector


@pytest.mark.parametrize("name", ["kl", "freqsum", "manifold", "gflow"])
def test_a_near_duplicate_is_left_out(name):
    text = text_of([STORY, STORY.replace("Friday", "Friday night").replace("two", "the two")])
    assert len(recipe_of(name).selector.select(text, ranking_of(name, text), Request(100))) == 2


@pytest.mark.parametrize("name", ["svr", "regsum"])
def test_a_trained_baseline_survives_saving(name, tmp_path):
    recipe_of(name).save(tmp_path)
    documents = sample()[2].text.documents
    assert Summarizer.load(tmp_path).summarize(documents) == Summarizer(recipe_of(name)).summarize(documents)


def test_readers_cannot_use_the_oracle():
    with pytest.raises(SettingsError, match="reads the references"):
        Summarizer.load("oracle")


def test_untrained_baselines_import_no_learning_library():
    script = (
        "import sys; from gistgraph.summarizer import Summarizer\n"
        f"for name in {UNTRAINED}: assert Summarizer.load(name).summarize({STORY!r}, 'ferry').text\n"
        "print(*{'torch', 'sklearn', 'numba'} & set(sys.modules))"
    )
    assert not subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip()


@pytest.mark.parametrize(
    ("catalog", "name", "key", "value"),
    [
        (RANKERS, "lexrank", "threshold", 1),
        (RANKERS, "lexrank", "damping", 1),
        (RANKERS, "manifold", "within", 0),
        (RANKERS, "hiersum", "stickiness", 1),
        (RANKERS, "tssum", "cutoff", 0),
        (RANKERS, "svr", "gamma", 0),
        (RANKERS, "oracle", "bigrams", 2),
        (SELECTORS, "kl", "smoothing", 0),
        (SELECTORS, "kl", "shortlist", 0),
        (SELECTORS, "sumbasic", "keep", 2),
        (SELECTORS, "diversity", "penalty", -1),
        (SELECTORS, "coherence", "cost", -1),
        (SELECTORS, "oracle", "overfill", True),
    ],
)
def test_a_setting_out_of_range_is_named(catalog, name, key, value):
    with pytest.raises(SettingsError, match=key):
        catalog.find(name)(**{key: value})
