"""The samplers beside the posterior of a tiny corpus, enumerated from the joint probability of Figures 3 and 4."""

from collections import Counter
from itertools import product
from math import lgamma
from unittest.mock import Mock

import numpy as np
import pytest

from gistgraph.topics.bags import Bags
from gistgraph.topics.slda import SentenceLda
from gistgraph.topics.wlda import WordLda

PRIORS = {"alpha": 0.4, "gamma": 0.9, "word_prior": 0.15}
# Documents of sentences of words; the first is the query. Words repeat within a sentence and across documents.
WITH_QUERY = [[[0]], [[0, 0, 1], [], [1]]]
WITHOUT_QUERY = [[[]], [[0], [1]], [[1, 1]]]
SHORT = [[[0]], [[0], [1]]]


def bags_from(documents):
    sentences = [sentence for document in documents for sentence in document]
    words = [word for sentence in sentences for word in sentence]
    starts = (np.cumsum([0, *map(len, parts)]) for parts in (sentences, documents))
    numbers = {}
    pairs = [numbers.setdefault((m, word), len(numbers)) for m, _, word in tokens_of(documents)]
    return Bags(*(np.array(part, dtype=np.uint32) for part in (range(max(words) + 1), words, pairs, *starts)))


def log_evidence(draws, outcomes, prior):
    """Of (urn, outcome) draws, each urn having its own multinomial with a symmetric Dirichlet prior."""
    cells = sum(lgamma(n + prior) - lgamma(prior) for n in Counter(draws).values())
    urns = Counter(urn for urn, _ in draws).values()
    return cells - sum(lgamma(n + outcomes * prior) - lgamma(outcomes * prior) for n in urns)


def log_joint(tokens, roles, topics, topic_draws, k):
    emitted = [(("B", f"D{m}", f"T{z}")[y], w) for (m, _, w), y, z in zip(tokens, roles, topics, strict=True)]
    return (
        log_evidence(emitted, len({w for _, _, w in tokens}), PRIORS["word_prior"])
        + log_evidence([(m, y) for (m, _, _), y in zip(tokens, roles, strict=True)], 3, PRIORS["gamma"])
        + log_evidence(topic_draws, k, PRIORS["alpha"])
    )


def tokens_of(documents):
    """(document, sentence, word), numbering only the sentences that have words."""
    sentences = [(m, sentence) for m, document in enumerate(documents) for sentence in document if sentence]
    return [(m, s, w) for s, (m, sentence) in enumerate(sentences) for w in sentence]


def word_states(tokens, k):
    for state in product(range(2 + k), repeat=len(tokens)):
        roles, topics = [min(x, 2) for x in state], [x - 2 for x in state]
        draws = [(m, z) for (m, _, _), z in zip(tokens, topics, strict=True) if z >= 0]
        yield state, log_joint(tokens, roles, topics, draws, k)


def sentence_states(tokens, k):
    document = {s: m for m, s, _ in tokens}
    for roles, topics in product(product(range(3), repeat=len(tokens)), product(range(k), repeat=len(document))):
        draws = [(document[s], z) for s, z in enumerate(topics)]
        state = (*roles, *(2 + z for z in topics))
        yield state, log_joint(tokens, roles, [topics[s] for _, s, _ in tokens], draws, k)


def sampled_states(model, bags, rounds):
    """Numbered as the enumerations number them."""
    chain = model.start(bags, np.random.default_rng(0))
    roles, topics = [], []
    for _ in range(rounds):
        model.advance(bags, chain, 12)
        roles.append(chain.role.copy())
        topics.append(chain.topic + 2)
    roles, topics = np.array(roles), np.array(topics)
    if isinstance(model, WordLda):
        states = np.where(roles == 2, topics, roles)
    else:
        states = np.hstack([roles, topics[:, np.diff(bags.sentence_start) > 0]])
    return Counter(map(tuple, states.tolist()))


@pytest.mark.parametrize(
    ("choice", "states", "documents", "k"),
    [
        (WordLda, word_states, WITH_QUERY, 2),
        (WordLda, word_states, WITHOUT_QUERY, 3),
        (SentenceLda, sentence_states, WITH_QUERY, 2),
        (SentenceLda, sentence_states, WITHOUT_QUERY, 2),
        (WordLda, word_states, SHORT, 9),
        (SentenceLda, sentence_states, [[[]], [[0, 0], [1]]], 9),
    ],
)
def test_states_are_visited_as_often_as_the_posterior_says(choice, states, documents, k):
    exact = dict(states(tokens_of(documents), k))
    seen = sampled_states(choice(k=k, **PRIORS), bags_from(documents), rounds=100_000)
    assert set(seen) <= set(exact)
    expected = np.exp(list(exact.values()))
    expected *= seen.total() / expected.sum()
    chi_square = ((np.array([seen[state] for state in exact]) - expected) ** 2 / expected).sum()
    assert chi_square < len(exact) + 5 * np.sqrt(2 * len(exact))


def test_a_sentence_too_long_for_floats_still_gets_the_topic_that_eq_6_prefers():
    # Topic 0 leads by a factor beyond 1e308 halfway through the last sentence, and topic 1 wins by more in the end.
    early, late = list(range(150)), list(range(150, 450))
    bags = bags_from([[[]], [early * 10, late * 10, early + late]])
    model = SentenceLda(k=2, gamma=1e-6)
    roles, topics = np.full(len(bags.word), 2, dtype=np.uint8), np.array([0, 0, 1, 0], dtype=np.uint32)
    chain = model.start(bags, Mock(integers=Mock(side_effect=[roles, topics, np.ones(1, dtype=np.uint64)])))
    model.advance(bags, chain, 1)
    assert chain.topic[1:].tolist() == [0, 1, 1]
