"""ROUGE-1, -2 and -SU4 as ROUGE-1.5.5 counts them with `-n 2 -2 4 -u -m -f A -p 0.5` (Lin 2004)."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from gistgraph.errors import InputError, require
from gistgraph.evaluation.stemming import stem

METRICS = ("ROUGE-1", "ROUGE-2", "ROUGE-SU4")

_FOLD = bytes(byte if bytes([byte]).isalnum() else ord(" ") for byte in range(256)).lower()
_MAX_SKIP = 4

_Grams = tuple[Iterable[Hashable], int]
"""A text's grams, made only as they are read, and their number."""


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
    return list(map(stem, text.encode("ascii", "replace").translate(_FOLD).decode().split()))


def score_cluster(summary: str, references: Sequence[str], settings: RougeSettings) -> dict[str, Score]:
    _check(references)
    tokens = [rouge_tokens(settings.cut(text)) for text in (summary, *references)]
    return {
        metric: _score([grams(text) for text in tokens], settings.jackknife)
        for metric, grams in zip(METRICS, (_unigrams, _bigrams, _skip_grams), strict=True)
    }


def sentence_recalls(sentences: Sequence[str], references: Sequence[str], words: int | None) -> np.ndarray:
    """[N, 2]: the ROUGE-1 and ROUGE-2 recall, from 0 to 1, of each sentence taken as a whole summary."""
    _check(references)
    cut = RougeSettings(words=words).cut
    sentence_tokens = [rouge_tokens(cut(text)) for text in sentences]
    reference_tokens = [rouge_tokens(cut(text)) for text in references]
    recalls = np.zeros((len(sentences), 2))
    for column, grams in enumerate((_unigrams, _bigrams)):
        recalls[:, column] = _recalls(map(grams, sentence_tokens), list(map(grams, reference_tokens)))
    return recalls


def _check(references: Sequence[str]) -> None:
    if not references or isinstance(references, str):
        raise InputError("ROUGE needs a list of one or more reference summaries")


def _unigrams(tokens: list[str]) -> _Grams:
    return tokens, len(tokens)


def _bigrams(tokens: list[str]) -> _Grams:
    return pairwise(tokens), max(len(tokens) - 1, 0)


def _skip_grams(tokens: list[str]) -> _Grams:
    singles = tokens[:-1]  # The script leaves out the last unigram.
    seconds = [tokens[gap:] for gap in range(1, _MAX_SKIP + 2)]
    pairs = (zip(tokens, second, strict=False) for second in seconds)
    return chain(singles, *pairs), len(singles) + sum(map(len, seconds))


def _score(texts: list[_Grams], jackknife: bool) -> Score:
    summary, references = Counter(texts[0][0]), texts[1:]
    hits, sizes = [_hits(summary, grams) for grams, _ in references], [size for _, size in references]
    if not jackknife or len(references) == 1:
        return _pooled(sum(hits), sum(sizes), summary.total() * len(references))
    offered = summary.total() * (len(references) - 1)
    folds = [_pooled(sum(hits) - hit, sum(sizes) - size, offered) for hit, size in zip(hits, sizes, strict=True)]
    return Score(*np.mean(folds, axis=0).tolist())


def _hits(summary: Counter[Hashable], reference: Iterable[Hashable]) -> int:
    """How many of the reference's grams find a partner in the summary."""
    unused, hits = dict(summary), 0
    for gram in filter(unused.get, reference):
        unused[gram] -= 1
        hits += 1
    return hits


def _pooled(hits: int, wanted: int, offered: int) -> Score:
    if not hits:
        return Score(0.0, 0.0, 0.0)
    return Score(100 * hits / wanted, 100 * hits / offered, 200 * hits / (wanted + offered))


def _recalls(sentences: Iterable[_Grams], references: list[_Grams]) -> list[float]:
    wanted = defaultdict(list)
    for gram, times in chain.from_iterable(Counter(grams).items() for grams, _ in references):
        wanted[gram].append(times)
    total = max(sum(size for _, size in references), 1)
    shared = (Counter(filter(wanted.get, grams)) for grams, _ in sentences)
    return [sum(min(counts[gram], times) for gram in counts for times in wanted[gram]) / total for counts in shared]
