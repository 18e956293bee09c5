"""Text drawn from known topics, background words and document-specific words."""

import numpy as np
import pytest

from gistgraph.catalog import TOPICS
from gistgraph.cluster import Document
from gistgraph.text.analysis import analyze

K, DOCUMENTS, SENTENCES = 3, 12, 30
LETTERS = "bcdfghjkmnpq"


def vocabulary(prefix, size):
    return [f"{prefix}o{letter}x" for letter in LETTERS[:size]]


ASPECTS = [vocabulary(f"top{letter}", 8) for letter in LETTERS[:K]]
BACKGROUND = vocabulary("back", 6)
LOCAL = [vocabulary(f"doc{letter}", 3) for letter in LETTERS[:DOCUMENTS]]


def planted(background, local):
    """The text and each sentence's topic. Every document leans to one topic, as word-level models need."""
    random = np.random.default_rng(0)
    documents, truth = [], []
    for m in range(DOCUMENTS):
        topics = random.choice(K, SENTENCES, p=np.roll([0.8, 0.1, 0.1], m))
        parts = [((ASPECTS[z], 6), (BACKGROUND, background), (LOCAL[m], local)) for z in topics]
        sentences = [" ".join(word for words, n in part for word in random.choice(words, n)) for part in parts]
        documents.append(Document(str(m), " ".join(f"The {sentence}." for sentence in sentences)))
        truth.extend(topics)
    return analyze(documents, " ".join(ASPECTS[1][:3])), np.array(truth)


def recovered(text, truth, phi, affinity):
    """Whether the topics are the planted ones under some renaming, for words, sentences and the query."""
    mass = np.array([phi[:, text.encode(" ".join(words))].sum(axis=1) for words in ASPECTS])
    label, best = mass.argmax(axis=1), affinity.argmax(axis=1)
    return mass.max(axis=1).min() > 0.8 and np.mean(best[1:] == label[truth]) > 0.95 and best[0] == label[1]


# With the default priors, most W-LDA chains settle where a topic has taken the background words.
@pytest.mark.parametrize(("name", "priors"), [("slda", {}), ("wlda", {"gamma": 30, "word_prior": 0.1})])
def test_samplers_recover_topics_and_roles(name, priors):
    text, truth = planted(background=3, local=2)
    topics = TOPICS.find(name)(k=K, chains=8, **priors).fit(text, 0)
    # A chain can settle in a poorer mode. Labels differ between those that do not, so mixing chains would fail this.
    assert sum(recovered(text, truth, *chain) for chain in zip(topics.phi, topics.affinity, strict=True)) >= 5
    for role, words in enumerate([BACKGROUND, np.ravel(LOCAL), np.ravel(ASPECTS)]):
        assert topics.roles[text.encode(" ".join(words)), role].min() > 0.5


@pytest.mark.parametrize("name", ["lda", "kmeans", "agglomerative", "divisive"])
def test_the_alternatives_recover_topics_from_most_starts(name):
    text, truth = planted(background=0, local=0)
    fits = [TOPICS.find(name)(k=K).fit(text, seed) for seed in range(5)]
    assert sum(recovered(text, truth, fit.phi[0], fit.affinity[0]) for fit in fits) >= 3


def test_divisive_splits_the_largest_cluster_and_not_the_most_scattered():
    tight = [f"The old river dam burst, flooding streets, bridges, schools and shops for {n} days." for n in range(4)]
    scattered = ["Wheat prices rose.", "Wheat loans fell.", "Wheat farmers sold barley."]
    text = analyze([Document("a", " ".join(tight + scattered))])

    def groups(k, seed):
        labels = TOPICS.find("divisive")(k=k).fit(text, seed).affinity[0, 1:].argmax(axis=1)
        return len(set(labels[:4])), len(set(labels[4:]))

    # A random start may miss the first split.
    assert {groups(3, seed) for seed in range(10) if groups(2, seed) == (1, 1)} == {(2, 1)}
