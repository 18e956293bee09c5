"""The sweeps of both samplers. Each update runs with step -1, which takes the old draw out of the counts, then +1."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit

from gistgraph.topics.bags import Bags
from gistgraph.topics.chain import Chain, Priors

# This many factors of Eq. 6 cannot underflow, even with the smallest priors.
_SAFE_FACTORS = 16


def _compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    try:
        return njit(function, nogil=True, error_model="numpy", cache=True)
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
        return njit(function, nogil=True, error_model="numpy")


@_compiled
def _uniform(random: np.ndarray) -> float:
    """The top bits of Knuth's 64-bit linear congruential generator."""
    random[0] = random[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return np.int64(random[0] >> np.uint64(11)) * 2.0**-53


@_compiled
def _interval(sums: np.ndarray, point: float) -> int:
    """Where `point` falls among running sums. Counting them all is quicker than a branch that cannot be predicted."""
    chosen = 0
    for i in range(len(sums) - 1):
        chosen += sums[i] <= point
    return chosen


@_compiled
def sweep_words(bags: Bags, chain: Chain, priors: Priors, sweeps: int) -> None:
    """W-LDA: a token's role and topic are drawn together (Eq. 1-3)."""
    terms, word, pair, sentence_start, document_start = bags
    role, topic, word_topic, size, word_background, pair_document, roles, topics, random = chain
    alpha, gamma, prior = priors
    mass, count, background = len(terms) * prior, len(size), roles[:, 0].sum()
    # The part of a topic's weight that is the same for every word of a document.
    sums, factor = np.empty(count), np.empty(count)
    for _ in range(sweeps):
        for m in range(len(roles)):
            for k in range(count):
                factor[k] = (topics[m, k] + alpha) / (size[k] + mass)
            for t in range(sentence_start[document_start[m]], sentence_start[document_start[m + 1]]):
                w, p, y, z = word[t], pair[t], role[t], topic[t]
                for step in (-1, 1):
                    if step == 1:
                        general = (roles[m, 0] + gamma) * (word_background[w] + prior) / (background + mass)
                        local = (roles[m, 1] + gamma) * (pair_document[p] + prior) / (roles[m, 1] + mass)
                        share, total = (roles[m, 2] + gamma) / (roles[m, 2] + count * alpha), 0.0
                        for k in range(count):
                            total += factor[k] * (word_topic[w, k] + prior)
                            sums[k] = total
                        point = _uniform(random) * (share * total + general + local)
                        if point < share * total:
                            y, z = np.uint8(2), np.uint32(_interval(sums, point / share))
                        else:
                            y = np.uint8(point >= share * total + general)
                    roles[m, y] += step
                    if y == 2:
                        word_topic[w, z] += step
                        size[z] += step
                        topics[m, z] += step
                        factor[z] = (topics[m, z] + alpha) / (size[z] + mass)
                    else:
                        word_background[w] += step * (y == 0)
                        background += step * (y == 0)
                        pair_document[p] += step * (y == 1)
                role[t], topic[t] = y, z


@_compiled
def sweep_sentences(bags: Bags, chain: Chain, priors: Priors, sweeps: int) -> None:
    """S-LDA: a sentence's topic is drawn (Eq. 6), and then the role of each of its tokens."""
    terms, word, pair, sentence_start, document_start = bags
    role, topic, word_topic, size, word_background, pair_document, roles, topics, random = chain
    alpha, gamma, prior = priors
    mass, count, background = len(terms) * prior, len(size), roles[:, 0].sum()
    weights, logs, seen = np.empty(count), np.empty(count), np.zeros(len(terms))
    for _ in range(sweeps):
        for m in range(len(roles)):
            for s in range(document_start[m], document_start[m + 1]):
                first, last, z = sentence_start[s], sentence_start[s + 1], topic[s]
                if first == last:
                    continue
                for step in (-1, 1):
                    if step == 1:
                        for k in range(count):
                            weights[k], logs[k] = topics[m, k] + alpha, 0.0
                        n = 0
                        for t in range(first, last):
                            if role[t] == 2:
                                if n and n % _SAFE_FACTORS == 0:
                                    _move_to_logs(weights, logs)
                                w = word[t]
                                repeats, length = prior + seen[w], mass + n
                                for k in range(count):
                                    weights[k] *= (word_topic[w, k] + repeats) / (size[k] + length)
                                seen[w] += 1
                                n += 1
                        if n > _SAFE_FACTORS:
                            _move_to_logs(weights, logs)
                            _from_logs(weights, logs)
                        for k in range(1, count):
                            weights[k] += weights[k - 1]
                        z = np.uint32(_interval(weights, _uniform(random) * weights[count - 1]))
                    topics[m, z] += step
                    for t in range(first, last):
                        seen[word[t]] = 0
                        word_topic[word[t], z] += step * (role[t] == 2)
                        size[z] += step * (role[t] == 2)
                topic[s] = z
                for t in range(first, last):
                    w, p, y = word[t], pair[t], role[t]
                    for step in (-1, 1):
                        if step == 1:
                            general = (roles[m, 0] + gamma) * (word_background[w] + prior) / (background + mass)
                            local = (roles[m, 1] + gamma) * (pair_document[p] + prior) / (roles[m, 1] + mass)
                            aspect = (roles[m, 2] + gamma) * (word_topic[w, z] + prior) / (size[z] + mass)
                            point = _uniform(random) * (general + local + aspect)
                            y = np.uint8((point >= general) + (point >= general + local))
                        roles[m, y] += step
                        word_background[w] += step * (y == 0)
                        background += step * (y == 0)
                        pair_document[p] += step * (y == 1)
                        word_topic[w, z] += step * (y == 2)
                        size[z] += step * (y == 2)
                    role[t] = y


@_compiled
def _move_to_logs(weights: np.ndarray, logs: np.ndarray) -> None:
    for k in range(len(weights)):
        logs[k] += np.log(weights[k])
        weights[k] = 1.0


@_compiled
def _from_logs(weights: np.ndarray, logs: np.ndarray) -> None:
    top = logs.max()
    for k in range(len(weights)):
        weights[k] = np.exp(logs[k] - top)
