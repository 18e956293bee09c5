import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gistgraph.catalog import TOPICS, describe
from gistgraph.cluster import Document
from gistgraph.errors import LimitError, SettingsError
from gistgraph.text.analysis import analyze

pytestmark = pytest.mark.filterwarnings("error")

SAMPLERS, CLUSTERINGS = ["slda", "wlda"], ["agglomerative", "divisive", "kmeans"]
MODELS = [*SAMPLERS, "lda", *CLUSTERINGS]
FLOOD = [
    "The river flooded the valley. Farmers lost their wheat. It was so. Engineers repaired the dam.",
    "Rain swelled the river. The dam cracked at night. Wheat prices rose. Farmers asked for loans.",
]


def text_of(documents, query=None):
    return analyze([Document(str(number), text) for number, text in enumerate(documents)], query)


def build(name, **values):
    quick = {"burn_in": 20} if name in SAMPLERS else {"passes": 3} if name == "lda" else {}
    return TOPICS.build({"name": name, **quick, **values})


def check(model, text, topics):
    chains, k, terms = topics.phi.shape
    assert (chains, terms) == (getattr(model, "chains", 1), len(text.terms))
    assert 1 <= k <= model.k
    assert topics.affinity.shape == (chains, len(text) + 1, k)
    assert (topics.phi >= 0).all() and not topics.phi[..., text.is_stop].any()
    np.testing.assert_allclose(topics.phi.sum(axis=2), float(not text.is_stop.all()))
    assert topics.roles.shape == (terms, 3) and (topics.roles >= 0).all()
    np.testing.assert_allclose(topics.roles.sum(axis=1), 1)
    assert (topics.affinity <= 1e-9).all()
    linked = np.isfinite(topics.affinity).any(axis=2)
    assert (linked[:, 0] == (text.query is not None)).all()
    assert not linked[:, 1:][:, np.diff(text.counts.indptr) == 0].any()


def test_the_catalog_lists_the_six_models_and_rebuilds_them():
    assert TOPICS.names() == sorted(MODELS)
    for name in MODELS:
        model = build(name, k=3)
        assert TOPICS.build(describe(model)) == model
        assert model.generative == (name not in CLUSTERINGS)


def test_naming_a_model_imports_no_heavy_library():
    code = "import sys; from gistgraph.catalog import TOPICS; [TOPICS.find(n)() for n in TOPICS.names()]"
    loaded = subprocess.check_output([sys.executable, "-c", f"{code}; print(*sys.modules)"], text=True).split()
    assert "gistgraph.topics.slda" in loaded
    assert not {"numba", "gensim", "sklearn"} & set(loaded)


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("k", [1, 3, 40])
@pytest.mark.parametrize(
    ("documents", "query"),
    [
        pytest.param(FLOOD, "river dam", id="ordinary"),
        pytest.param(FLOOD, None, id="no query"),
        pytest.param(FLOOD[:1], "wheat", id="one document"),
        pytest.param(["The river flooded the valley."], "river", id="one sentence"),
        pytest.param(["It was the river."], None, id="one word"),
        pytest.param(["", FLOOD[0], " ", FLOOD[1], ""], "dam", id="empty documents"),
        pytest.param(["It was so. They were there.", FLOOD[0]], None, id="a document of stop words"),
        pytest.param(["It was so. They were there."], None, id="only stop words"),
        pytest.param([FLOOD[0], *["The river rose."] * 9, "Wheat prices fell."], "river", id="copies"),
    ],
)
def test_odd_clusters_give_well_formed_topics(name, k, documents, query):
    model, text = build(name, k=k), text_of(documents, query)
    check(model, text, model.fit(text, 0))


SENTENCES = st.lists(st.sampled_from(["the", "of", "river", "dam", "wheat", "rain"]), min_size=1, max_size=6)
DOCUMENTS = st.lists(SENTENCES.map(lambda words: f"It was {' '.join(words)}."), min_size=1, max_size=6).map(" ".join)


@pytest.mark.parametrize("name", MODELS)
@settings(max_examples=25)
@given(st.lists(DOCUMENTS, min_size=1, max_size=4), st.integers(1, 16), st.integers(-(2**70), 2**70))
def test_any_small_cluster_and_seed_give_well_formed_topics(name, documents, k, seed):
    model, text = build(name, k=k), text_of(documents)
    check(model, text, model.fit(text, seed))


@pytest.mark.parametrize("name", [*SAMPLERS, "lda"])
@pytest.mark.parametrize("alpha", [1e-6, 10**6])
@pytest.mark.parametrize("word_prior", [1e-6, 10**6])
def test_the_most_extreme_priors_work(name, alpha, word_prior):
    model, text = build(name, alpha=alpha, word_prior=word_prior), text_of(FLOOD, "river")
    check(model, text, model.fit(text, 0))


@pytest.mark.parametrize("name", MODELS)
def test_a_seed_decides_the_result_even_across_threads(name):
    model, text = build(name, k=3), text_of(FLOOD, "river")
    alone = [model.fit(text, seed) for seed in range(6)]
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(lambda seed: model.fit(text, seed), range(6)))
    np.testing.assert_equal([astuple(topics) for topics in together], [astuple(topics) for topics in alone])
    assert (len({topics.phi.tobytes() for topics in alone}) > 1) == (name != "agglomerative")


@pytest.mark.parametrize("name", SAMPLERS)
def test_one_samples_affinity_is_eq_5_with_no_edge_for_a_sentence_without_aspect_words(name):
    # Every word but the query's occurs once, so the roles of one sample show each token's.
    text = text_of(["Rain fell. Dams cracked. Wheat rotted.", "Farmers wept. Prices rose. It was a flood."], "flood")
    flood, counts, kinds = text.query_terms[0], text.counts.toarray()[:-1], set()
    for seed in range(10):
        topics = build(name, k=3, chains=1, samples=1).fit(text, seed)
        phi = topics.phi[0]
        np.testing.assert_allclose(topics.affinity[0, 0], np.log(phi[:, flood]))
        for affinity, aspect in zip(topics.affinity[0, 1:-1], counts * topics.roles[:, 2] > 0, strict=True):
            np.testing.assert_allclose(np.exp(affinity), phi[:, aspect].prod(axis=1) * aspect.any())
            kinds.add(aspect.sum())
    assert kinds == {0, 1, 2}


@pytest.mark.parametrize("name", CLUSTERINGS)
def test_a_clusterings_affinity_is_the_cosine_to_the_centroid(name):
    text = text_of(FLOOD, "river dam")
    topics = build(name, k=1).fit(text, 0)
    vectors = np.vstack([text.vector("river dam"), text.tfidf.toarray()])
    centroid = vectors[1:].mean(axis=0)
    np.testing.assert_allclose(topics.phi[0, 0], centroid / centroid.sum())
    np.testing.assert_allclose(np.exp(topics.affinity[0, :, 0]), vectors @ centroid / np.linalg.norm(centroid))
    assert (topics.roles[:, 2] == 1).all()


def test_agglomerative_refuses_too_many_sentences():
    text = text_of([f"The gauge showed {n} feet." for n in range(5001)])
    with pytest.raises(LimitError, match="at most 5,000 distinct sentences"):
        build("agglomerative").fit(text, 0)


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [
        *((name, "k", 0) for name in MODELS),
        *(("slda", field, 0) for field in ("alpha", "gamma", "word_prior", "samples", "lag", "chains")),
        *(("lda", field, 0) for field in ("alpha", "word_prior", "passes")),
        ("slda", "k", 10**9),
        ("wlda", "burn_in", -1),
        ("wlda", "alpha", float("nan")),
        ("wlda", "gamma", float("inf")),
    ],
)
def test_a_setting_out_of_range_is_named(name, field, value):
    with pytest.raises(SettingsError, match=f"topics.{field} must"):
        build(name, **{field: value})
