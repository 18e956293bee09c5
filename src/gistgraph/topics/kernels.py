"""The sweeps of both samplers."""

import numpy as np
from numba import njit

from gistgraph.topics.bags import Bags
from gistgraph.topics.chain import Chain, Priors


@njit(nogil=True, cache=True, error_model="numpy")
def _draw(weights: np.ndarray, random: np.ndarray) -> int:
    random[0] = random[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    total = 0.0
    for i in range(len(weights)):
        total += weights[i]
        weights[i] = total
    point = (random[0] >> np.uint64(11)) * 2.0**-53 * total
    chosen = 0
    for i in range(len(weights) - 1):
        chosen += weights[i] <= point
    return chosen


@njit(nogil=True, cache=True, error_model="numpy")
def sweep_words(bags: Bags, chain: Chain, priors: Priors, sweeps: int) -> None:
    terms, word, pair, sentence_start, document_start = bags
    role, topic, word_topic, size, word_background, pair_document, roles, topics, random = chain
    alpha, gamma, prior = priors
    mass, count, background = len(terms) * prior, len(size), roles[:, 0].sum()
    weights = np.empty(count + 2)
    for _ in range(sweeps):
        for m in range(len(roles)):
            for t in range(sentence_start[document_start[m]], sentence_start[document_start[m + 1]]):
                w, p, y, z = word[t], pair[t], np.int64(role[t]), np.int64(topic[t])
                for step in (-1, 1):
                    if step == 1:
                        weights[0] = (roles[m, 0] + gamma) * (word_background[w] + prior) / (background + mass)
                        weights[1] = (roles[m, 1] + gamma) * (pair_document[p] + prior) / (roles[m, 1] + mass)
                        share = (roles[m, 2] + gamma) / (roles[m, 2] + count * alpha)
                        for k in range(count):
                            weights[k + 2] = (
                                share * (topics[m, k] + alpha) * (word_topic[w, k] + prior) / (size[k] + mass)
                            )
                        chosen = _draw(weights, random)
                        y, z = min(chosen, 2), max(chosen - 2, 0)
                    roles[m, y] += step
                    word_background[w] += step * (y == 0)
                    background += step * (y == 0)
                    pair_document[p] += step * (y == 1)
                    word_topic[w, z] += step * (y == 2)
                    size[z] += step * (y == 2)
                    topics[m, z] += step * (y == 2)
                role[t], topic[t] = y, z


@njit(nogil=True, cache=True, error_model="numpy")
def sweep_sentences(bags: Bags, chain: Chain, priors: Priors, sweeps: int) -> None:
    terms, word, pair, sentence_start, document_start = bags
    role, topic, word_topic, size, word_background, pair_document, roles, topics, random = chain
    alpha, gamma, prior = priors
    mass, count, background = len(terms) * prior, len(size), roles[:, 0].sum()
    weights, three, seen = np.empty(count), np.empty(3), np.zeros(len(terms))
    for _ in range(sweeps):
        for m in range(len(roles)):
            for s in range(document_start[m], document_start[m + 1]):
                first, last, z = sentence_start[s], sentence_start[s + 1], np.int64(topic[s])
                if first == last:
                    continue
                for step in (-1, 1):
                    if step == 1:
                        for k in range(count):
                            weights[k] = topics[m, k] + alpha
                        n = 0
                        for t in range(first, last):
                            if role[t] == 2:
                                w = word[t]
                                for k in range(count):
                                    weights[k] *= (word_topic[w, k] + prior + seen[w]) / (size[k] + mass + n)
                                seen[w] += 1
                                n += 1
                                if n % 8 == 0:
                                    top = weights.max()
                                    for k in range(count):
                                        weights[k] /= top
                        z = _draw(weights, random)
                    topics[m, z] += step
                    for t in range(first, last):
                        seen[word[t]] = 0
                        word_topic[word[t], z] += step * (role[t] == 2)
                        size[z] += step * (role[t] == 2)
                topic[s] = z
                for t in range(first, last):
                    w, p, y = word[t], pair[t], np.int64(role[t])
                    for step in (-1, 1):
                        if step == 1:
                            three[0] = (roles[m, 0] + gamma) * (word_background[w] + prior) / (background + mass)
                            three[1] = (roles[m, 1] + gamma) * (pair_document[p] + prior) / (roles[m, 1] + mass)
                            three[2] = (roles[m, 2] + gamma) * (word_topic[w, z] + prior) / (size[z] + mass)
                            y = _draw(three, random)
                        roles[m, y] += step
                        word_background[w] += step * (y == 0)
                        background += step * (y == 0)
                        pair_document[p] += step * (y == 1)
                        word_topic[w, z] += step * (y == 2)
                        size[z] += step * (y == 2)
                    role[t] = y
