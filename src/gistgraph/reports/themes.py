"""The report's topics: S-LDA on the most salient sentences."""

from dataclasses import dataclass

import numpy as np

from gistgraph.summarizer import Explanation
from gistgraph.topics.slda import SentenceLda

_SENTENCES = 2000
_MOST_TOPICS = 8
_SENTENCES_PER_TOPIC = 12
_TOP_WORDS = 7


@dataclass(frozen=True)
class Theme:
    words: list[str]
    sentences: list[int]


def salient(explanation: Explanation, count: int) -> list[int]:
    """The summary's sentences and then the best scored, `count` in all, in reading order."""
    priority = explanation.scores.astype(float)
    priority[explanation.chosen] += 2
    return sorted(np.argsort(-priority, kind="stable")[:count].tolist())


def find_themes(explanation: Explanation) -> list[Theme]:
    """The largest first. A sentence belongs to at most one."""
    sentences = np.array(salient(explanation, _SENTENCES))
    text = explanation.text.excerpt(sentences.tolist())
    k = min(_MOST_TOPICS, max(1, len(text) // _SENTENCES_PER_TOPIC))
    topics = SentenceLda(k=k, chains=1, burn_in=300).fit(text, seed=0)
    affinity = topics.affinity[0, 1:]
    labels = np.where(np.isfinite(affinity).any(axis=1), affinity.argmax(axis=1), -1)
    themes = []
    for topic, weights in enumerate(topics.phi[0]):
        if len(members := np.flatnonzero(labels == topic)):
            used = np.unique(text.counts[members].indices)
            terms = used[np.argsort(-weights[used], kind="stable")][:_TOP_WORDS]
            themes.append(Theme([explanation.text.spellings[term] for term in terms], sentences[members].tolist()))
    return sorted(themes, key=lambda theme: -len(theme.sentences))
