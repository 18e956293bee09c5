"""ROUGE-1, -2 and -SU4 as ROUGE-1.5.5 counts them with `-n 2 -2 4 -u -m -f A -p 0.5` (Lin 2004)."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from gistgraph.errors import InputError, require
from gistgraph.evaluation.stemming import stem

METRICS = ("ROUGE-1", "ROUGE-2", "ROUGE-SU4")

_TOKEN = re.compile("[a-z0-9]+")
_MAX_SKIP = 4


@dataclass(frozen=True)
class RougeSettings:
    words: int | None = 100
    """Summaries and references alike are cut to this length; None cuts nothing."""
    bytes: int | None = None
    """A limit in UTF-8 bytes, which takes the place of `words`."""
    jackknife: bool = False
    """Average over the sets that leave out one reference each."""
    resamples: int = 1000
    seed: int = 0

    def __post_init__(self) -> None:
        for name in ("words", "bytes", "resamples"):
            value = getattr(self, name)
            require(value is None or value > 0, f"ROUGE's {name} must be at least 1, not {value}")

    @property
    def signature(self) -> str:
        """Scores are comparable when their signatures are equal."""
        limit = f"{self.bytes}bytes" if self.bytes else f"{self.words}words" if self.words else "none"
        references = "jackknife" if self.jackknife else "pooled"
        return (
            f"rouge:1.5.5|limit:{limit}|stem:yes|stopwords:kept|references:{references}"
            f"|interval:95%|resamples:{self.resamples}|seed:{self.seed}"
        )

    def cut(self, text: str) -> str:
        if self.bytes:
            return " ".join(text.split()).encode("utf-8", "surrogatepass")[: self.bytes].decode("utf-8", "ignore")
        return " ".join(text.split()[: self.words])


class Score(NamedTuple):
    """Each from 0 to 100."""

    recall: float
    precision: float
    f1: float


def rouge_tokens(text: str) -> list[str]:
    """The stems of the runs of ASCII letters and digits; the script treats all else as a space."""
    return list(map(stem, _TOKEN.findall(text.encode("ascii", "replace").decode().lower())))


def score_cluster(summary: str, references: Sequence[str], settings: RougeSettings) -> dict[str, Score]:
    _check(references)
    tokens = [rouge_tokens(settings.cut(text)) for text in (summary, *references)]
    counters = (_unigrams, _bigrams, _skip_grams)
    return {
        metric: _score([count(text) for text in tokens], settings.jackknife)
        for metric, count in zip(METRICS, counters, strict=True)
    }


def sentence_recalls(sentences: Sequence[str], references: Sequence[str], words: int | None) -> np.ndarray:
    """[N, 2]: the ROUGE-1 and ROUGE-2 recall, from 0 to 1, of each sentence taken as a whole summary."""
    _check(references)
    cut = RougeSettings(words=words).cut
    sentence_tokens = [rouge_tokens(cut(text)) for text in sentences]
    reference_tokens = [rouge_tokens(cut(text)) for text in references]
    recalls = np.zeros((len(sentences), 2))
    for column, count in enumerate((_unigrams, _bigrams)):
        recalls[:, column] = _recalls(list(map(count, sentence_tokens)), list(map(count, reference_tokens)))
    return recalls


def _check(references: Sequence[str]) -> None:
    if not references or isinstance(references, str):
        raise InputError("ROUGE needs a list of one or more reference summaries")


def _unigrams(tokens: list[str]) -> Counter[Hashable]:
    return Counter(tokens)


def _bigrams(tokens: list[str]) -> Counter[Hashable]:
    return Counter(pairwise(tokens))


def _skip_grams(tokens: list[str]) -> Counter[Hashable]:
    pairs = (zip(tokens, tokens[gap:], strict=False) for gap in range(1, _MAX_SKIP + 2))
    return Counter(chain(tokens[:-1], *pairs))  # The script leaves out the last unigram.


def _score(counts: list[Counter[Hashable]], jackknife: bool) -> Score:
    summary, *references = counts
    hits = [sum(min(summary[gram], other[gram]) for gram in summary.keys() & other.keys()) for other in references]
    sizes = [reference.total() for reference in references]
    if not jackknife or len(references) == 1:
        return _pooled(sum(hits), sum(sizes), summary.total() * len(references))
    offered = summary.total() * (len(references) - 1)
    folds = [_pooled(sum(hits) - hit, sum(sizes) - size, offered) for hit, size in zip(hits, sizes, strict=True)]
    return Score(*np.mean(folds, axis=0).tolist())


def _pooled(hits: int, wanted: int, offered: int) -> Score:
    if not hits:
        return Score(0.0, 0.0, 0.0)
    return Score(100 * hits / wanted, 100 * hits / offered, 200 * hits / (wanted + offered))


def _recalls(sentences: list[Counter[Hashable]], references: list[Counter[Hashable]]) -> list[float]:
    wanted = defaultdict(list)
    for gram, times in chain.from_iterable(reference.items() for reference in references):
        wanted[gram].append(times)
    total = max(sum(reference.total() for reference in references), 1)
    return [
        sum(min(grams[gram], times) for gram in grams if gram in wanted for times in wanted[gram]) / total
        for grams in sentences
    ]
