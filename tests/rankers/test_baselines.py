"""The baselines against their papers' formulas, written out densely."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
import pytest
from scipy import stats

from gistgraph.catalog import CORPORA, RANKERS, SELECTORS
from gistgraph.cluster import Document
from gistgraph.corpora.nist import read_nist
from gistgraph.errors import InputError, SettingsError
from gistgraph.evaluation.rouge import RougeSettings, score_cluster, sentence_recalls
from gistgraph.graphs.adg import discourse_edges
from gistgraph.graphs.surface import personalization_features
from gistgraph.rankers.baselines import svr
from gistgraph.rankers.baselines.words import likelihood_ratio
from gistgraph.rankers.ranker import Learned, Prepared, Ranking
from gistgraph.selection.readability import stands_alone
from gistgraph.selection.selector import Request
from gistgraph.text.analysis import analyze

FLOOD = (
    "The river flooded the old town on Monday after heavy rain. Rescue crews moved forty families to the school. "
    "However, the mayor refused to close the stone bridge.",
    "Heavy rain made the river flood the town and its market. The mayor asked the army for boats and sandbags. "
    "Farmers lost most of the barley harvest in the valley.",
    "Engineers inspected the stone bridge after the river flooded. "
    "A bakery near the market gave bread to rescue crews.",
)


def text_of(documents=FLOOD, query=None):
    return analyze([Document(str(i), document) for i, document in enumerate(documents)], query)


def rank(name, text, references=(), learned=None, **settings):
    return RANKERS.find(name)(**settings).rank(Prepared(text, 100, references=references), learned or Learned())


def select(name, text, ranking, request, **settings):
    return [candidate.sentence for candidate in SELECTORS.find(name)(**settings).select(text, ranking, request)]


def cosines(text):
    return (text.tfidf @ text.tfidf.T).toarray()


def content_words(text):
    """Each sentence's content terms, with repeats."""
    return [[int(t) for t in text.encode(sentence.text) if not text.is_stop[t]] for sentence in text.sentences]


def sample(split):
    clusters = CORPORA.find("sample")().read(split)
    return [Prepared(analyze(c.documents, c.query), 100, references=c.references) for c in clusters]


@pytest.mark.parametrize(("latest", "order"), [(False, [3, 0, 6, 4, 1, 7, 5, 2]), (True, [6, 7, 0, 1, 2, 3, 4, 5])])
def test_lead_follows_position_and_date(latest, order):
    dates = ("2020-03-02", "2020-03-01", "2020-03-03")
    text = analyze([Document(date, body, date) for body, date in zip(FLOOD, dates, strict=True)])
    assert np.argsort(-rank("lead", text, latest=latest).scores).tolist() == order


@pytest.mark.parametrize("threshold", [0, 0.1, 0.3])
def test_lexrank_is_the_stationary_distribution(threshold):
    text = text_of()
    edges = 1.0 * (cosines(text) > threshold) if threshold else cosines(text)
    values, vectors = np.linalg.eig((0.15 / len(text) + 0.85 * edges / edges.sum(axis=1, keepdims=True)).T)
    stationary = vectors[:, np.argmax(values.real)].real
    scores = rank("lexrank", text, threshold=threshold).scores
    assert scores / len(text) == pytest.approx(stationary / stationary.sum(), rel=1e-5)


def test_manifold_equals_its_closed_form():
    text = text_of(query="What did the mayor do about the bridge?")
    vectors, documents = np.vstack([text.vector(text.query), text.tfidf.toarray()]), np.r_[-1, text.document_of]
    edges = vectors @ vectors.T * np.where(documents[:, None] == documents, 0.3, 1)
    np.fill_diagonal(edges, 0)
    scale = np.array([degree**-0.5 if degree else 0 for degree in edges.sum(axis=1)])
    exact = 0.4 * np.linalg.inv(np.eye(len(edges)) - 0.6 * scale[:, None] * edges * scale)[1:, 0]
    assert rank("manifold", text, damping=0.6).scores == pytest.approx(exact, abs=1e-7)


@pytest.mark.parametrize("name", ["manifold", "mead"])
def test_a_query_raises_the_sentence_that_answers_it(name):
    def place(query):
        return np.argsort(-rank(name, text_of(query=query)).scores).tolist().index(7)

    assert place("bakery bread") < place(None)


def test_centroid_is_proportional_to_mean_cosine():
    text = text_of()
    assert rank("centroid", text).scores == pytest.approx(cosines(text).sum(axis=1) / np.sqrt(cosines(text).sum()))


def test_mead_weighs_position_and_likeness_to_the_first_sentence_and_mutes_short_ones():
    text = text_of()
    expected = 2 / np.sqrt([1, 2, 3, 1, 2, 3, 1, 2]) + 3 * cosines(text)[range(8), [0, 0, 0, 3, 3, 3, 6, 6]]
    expected[1] /= 1000  # It has eight words.
    assert rank("mead", text, centroid=0, position=2, first=3).scores == pytest.approx(expected)


def test_likelihood_ratio_is_the_g_test():
    text = text_of()
    river, total = text.encode("river")[0], len(text.token_term)
    expected = total * np.array([text.background[river], 1 - text.background[river]])
    g = stats.power_divergence([3, total - 3], expected, lambda_="log-likelihood").statistic
    assert likelihood_ratio(text)[river] == pytest.approx(g)


def test_tssum_counts_rare_repeated_words_and_not_common_ones():
    text = text_of([f"New people and zebu like quinoa {place}." for place in ("inland", "uphill", "nearby")])
    weights = rank("tssum", text).term_weights
    assert {text.spellings[term] for term in np.flatnonzero(weights >= 1)} == {"zebu", "quinoa"}


def test_kl_adds_the_sentence_of_least_divergence():
    text = text_of()
    sentences = content_words(text)
    target = Counter(word for words in sentences for word in words)

    def divergence(chosen):
        held = Counter(word for i in chosen for word in sentences[i])
        return stats.entropy(list(target.values()), [held[word] + 0.1 for word in target])

    expected = []
    for _ in range(5):
        expected.append(min(set(range(8)) - set(expected), key=lambda i: divergence([*expected, i])))
    found = select("kl", text, rank("kl", text), Request(sentences=5), threshold=1)
    assert [divergence(found[:n]) for n in range(6)] == pytest.approx([divergence(expected[:n]) for n in range(6)])


@pytest.mark.parametrize("keep", [0, 0.5])
def test_freqsum_discounts_the_words_it_has_used(keep):
    text = text_of()
    sentences = content_words(text)
    weights, left = Counter(word for words in sentences for word in words), set(range(8))
    for chosen in select("sumbasic", text, rank("freqsum", text), Request(sentences=6), keep=keep, threshold=1):
        merits = {i: sum(weights[word] for word in set(sentences[i])) / text.lengths[i] for i in left}
        assert merits[chosen] == pytest.approx(max(merits.values()))
        left.remove(chosen)
        for word in set(sentences[chosen]):
            weights[word] *= keep
    assert len(left) == 2


def test_the_diversity_penalty_is_the_papers():
    text = text_of()
    edges, first = cosines(text) - np.eye(8), np.linspace(1, 0.5, 8)
    transitions = edges / np.maximum(edges.sum(axis=1, keepdims=True), 1e-9)
    scores, expected = first.copy(), []
    for _ in range(8):
        expected.append(int(np.argmax(scores)))
        scores -= 8 * transitions[:, expected[-1]] * first[expected[-1]]
        scores[expected[-1]] = -np.inf
    assert expected != sorted(expected)
    assert select("diversity", text, Ranking(first), Request(sentences=8), penalty=8, threshold=1) == expected


@pytest.mark.parametrize("subtopics", [0, 3])
def test_hiersum_prefers_shared_words_to_common_and_private_ones(subtopics):
    owners = ("walrus", "marmot", "gibbon", "tapir", "lemur", "ocelot")
    text = text_of([f"The volcano scared people and the {owner}. " * 12 for owner in owners[1:]] + [
        "The volcano scared people. " * 12 + "The walrus met a walrus. " * 36
    ])  # fmt: skip
    target = rank("hiersum", text, subtopics=subtopics).term_weights
    volcano, people, walrus = text.encode("volcano people walrus")
    assert len(set(text.counts.sum(axis=0)[[volcano, people, walrus]])) == 1
    assert target.sum() == pytest.approx(1)
    assert target[volcano] > target[people] and target[volcano] > 3 * target[walrus]


@pytest.mark.parametrize("seed", range(3))
def test_gflow_finds_the_best_sequence(seed):
    text, scores = text_of(), np.random.default_rng(seed).uniform(0.5, 1, 8)
    edges = discourse_edges(text).toarray()

    def worth(order):
        dangling = [v for u, v in zip((-9, *order), order, strict=False) if u != v - 1]
        coherence = edges[order[:-1], order[1:]].sum()
        coherence -= 2 * sum(not stands_alone(text.sentences[v].text) for v in dangling)
        return scores[list(order)].sum() / scores.max() + 0.5 * coherence

    found = select("coherence", text, Ranking(scores), Request(sentences=3), coherence=0.5, beam=500, threshold=1)
    assert worth(found) == pytest.approx(max(map(worth, permutations(range(8), 3))))


def test_gflow_salience_is_the_regression_on_duc_2001_and_2002(corpora):
    clusters = read_nist("duc2001", corpora) + read_nist("duc2002", corpora)
    texts = [analyze(cluster.documents) for cluster in clusters]
    features = np.vstack([np.c_[personalization_features(text), np.ones(len(text))] for text in texts])
    recalls = [
        sentence_recalls([sentence.text for sentence in text.sentences], cluster.references, 100).mean(axis=1)
        for text, cluster in zip(texts, clusters, strict=True)
    ]
    fitted = features @ np.linalg.lstsq(features, np.concatenate(recalls))[0]
    assert np.corrcoef(fitted, np.concatenate([rank("gflow", text).scores for text in texts]))[0, 1] > 0.995


def test_the_oracle_reaches_the_highest_rouge():
    text = text_of()
    references = ("The river flooded the town and the mayor asked for boats.", "Rescue crews moved families to school.")

    def recall(chosen):
        summary = " ".join(text.sentences[i].text for i in chosen)
        return score_cluster(summary, references, RougeSettings())["ROUGE-1"].recall

    fitting = [c for size in (1, 2, 3) for c in combinations(range(8), size) if text.lengths[list(c)].sum() <= 30]
    found = select("oracle", text, rank("oracle", text, references, bigrams=0), Request(30))
    assert recall(found) == pytest.approx(max(map(recall, fitting)))


def test_the_oracle_and_its_selector_refuse_to_work_blind():
    text = text_of()
    with pytest.raises(InputError, match="needs reference"):
        rank("oracle", text)
    with pytest.raises(SettingsError, match="weighs concepts"):
        select("oracle", text, rank("lead", text), Request(30))


def test_svr_predicts_as_the_machine_that_it_fitted(monkeypatch):
    from sklearn.svm import SVR

    machines, fit = [], SVR.fit
    monkeypatch.setattr(SVR, "fit", lambda self, *data: machines.append(self) or fit(self, *data))
    monkeypatch.setattr(svr, "_SENTENCES_AT_ONCE", 3)
    learned, text = svr.Svr().fit(sample("train")), text_of()
    expected = machines[0].predict(svr.sentence_features(text))
    assert rank("svr", text, learned=learned).scores == pytest.approx(expected - expected.min(), abs=1e-9)


@pytest.mark.parametrize("name", ["svr", "regsum"])
@pytest.mark.parametrize("end", [0, -1])
def test_trained_baselines_learn_what_the_references_favour(name, end):
    def ends(text):
        return [np.flatnonzero(text.document_of == document)[end] for document in np.unique(text.document_of)]

    examples = [
        replace(e, references=(" ".join(e.text.sentences[i].text for i in ends(e.text)),)) for e in sample("train")
    ]
    learned = RANKERS.find(name)().fit(examples)
    for held_out in sample("val"):
        scores = rank(name, held_out.text, learned=learned).scores
        assert scores[ends(held_out.text)].mean() > scores.mean()


def test_regsum_refuses_references_that_teach_nothing():
    with pytest.raises(InputError, match="training references"):
        RANKERS.find("regsum")().fit([Prepared(text_of(), 100, references=("Quasars twinkle.",))])
