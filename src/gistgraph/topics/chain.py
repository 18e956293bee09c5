"""The state of one Gibbs chain: assignments, and the counts that Eq. 1-6 of Li and Li 2014 read."""

from typing import NamedTuple

import numpy as np

from gistgraph.errors import require
from gistgraph.topics.bags import ASPECT, BACKGROUND, DOCUMENT, Bags


class Priors(NamedTuple):
    alpha: float
    gamma: float
    word: float


def require_prior(name: str, value: float) -> None:
    # Within these bounds no weight of a sampler overflows or underflows.
    require(1e-6 <= value <= 1e6, f"topics.{name} must be between 1e-6 and 1e6")


class Chain(NamedTuple):
    role: np.ndarray
    """[T] y."""
    topic: np.ndarray
    """z: [T] in W-LDA, where only those of aspect words mean anything, and [S] in S-LDA."""
    word_topic: np.ndarray
    """[W, K] E_k^w."""
    topic_size: np.ndarray
    """[K] the sum of E_k^w over words."""
    word_background: np.ndarray
    """[W] E_B^w."""
    pair_document: np.ndarray
    """E_m^w, indexed by `Bags.pair`."""
    document_role: np.ndarray
    """[M, 3] N_m0, N_m1 and N_m2."""
    document_topic: np.ndarray
    """[M, K] C_m^k: aspect words in W-LDA, sentences in S-LDA."""
    random: np.ndarray
    """[1] the state of the chain's own generator."""


def random_chain(bags: Bags, k: int, random: np.random.Generator, *, by_sentence: bool) -> Chain:
    words, documents = len(bags.terms), len(bags.document_start) - 1
    sentence = bags.token_sentence
    document = bags.sentence_document[sentence]
    role = random.integers(3, size=len(bags.word), dtype=np.uint8)
    aspect = role == ASPECT
    if by_sentence:
        topic = random.integers(k, size=len(bags.sentence_start) - 1, dtype=np.uint32)
        token_topic, spoken = topic[sentence], np.diff(bags.sentence_start) > 0
        document_topic = _tally((documents, k), bags.sentence_document[spoken], topic[spoken])
    else:
        topic = token_topic = random.integers(k, size=len(bags.word), dtype=np.uint32)
        document_topic = _tally((documents, k), document[aspect], topic[aspect])
    return Chain(
        role=role,
        topic=topic,
        word_topic=_tally((words, k), bags.word[aspect], token_topic[aspect]),
        topic_size=_tally((k,), token_topic[aspect]),
        word_background=_tally((words,), bags.word[role == BACKGROUND]),
        pair_document=_tally((len(bags.pair),), bags.pair[role == DOCUMENT]),
        document_role=_tally((documents, 3), document, role),
        document_topic=document_topic,
        random=random.integers(1, 2**64, size=1, dtype=np.uint64),
    )


def _tally(shape: tuple[int, ...], *indices: np.ndarray) -> np.ndarray:
    counts = np.zeros(shape, dtype=np.int32)
    np.add.at(counts, indices, np.int32(1))
    return counts
