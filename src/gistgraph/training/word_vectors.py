"""Word vectors for the sentence GRU, through gensim."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from gistgraph.errors import InputError
from gistgraph.text.analysis import ClusterText
from gistgraph.training.cache import ArrayCache, Arrays
from gistgraph.training.settings import EmbeddingSettings


def word_vectors(
    texts: Sequence[ClusterText], settings: EmbeddingSettings, cache: ArrayCache
) -> tuple[dict[str, int], np.ndarray]:
    """A lower-case vocabulary and its vectors. Row 0 is for unknown words."""
    sentences = [sentence for text in texts for sentence in _sentences(text)]
    stamp = None
    if settings.source == "file":
        if not (path := Path(settings.path or "").expanduser()).is_file():
            raise InputError(f"embeddings.path: no file {path}")
        stamp = (str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns)
    stored = cache.get("word_vectors", (sentences, vars(settings), stamp), lambda: _build(sentences, settings))
    words = json.loads(stored["words"].tobytes())
    return {word: row for row, word in enumerate(words, 1)}, stored["vectors"]


def _sentences(text: ClusterText) -> list[list[str]]:
    tokens = np.array([form.lower() for form in text.forms], dtype=object)[text.token_form].tolist()
    return [tokens[start:end] for start, end in pairwise(text.token_start)]


def _build(sentences: list[list[str]], settings: EmbeddingSettings) -> Arrays:
    counts = Counter(word for sentence in sentences for word in sentence)
    known = _train(sentences, settings, max(counts.values())) if settings.source == "trained" else _read(settings)
    rows: dict[str, int] = {}
    for row, word in enumerate(known.index_to_key):
        # Files list common words first, so of "Bank" and "bank" the commoner is kept.
        if word is not None and (row < settings.common_words or word.lower() in counts):
            rows.setdefault(word.lower(), row)
    vectors = known.vectors[list(rows.values())]
    # Google News lacks "a", "of" and "to": frequent words without a vector get a random one to start from.
    missing = [word for word, count in counts.items() if count >= settings.min_count and word not in rows]
    fresh = np.random.default_rng(0).normal(0, known.vectors[:1000].std(), (1 + len(missing), known.vector_size))
    words = np.frombuffer(json.dumps([*missing, *rows]).encode(), dtype=np.uint8)
    return {"words": words, "vectors": np.vstack([fresh, vectors]).astype(np.float32)}


def _train(sentences: list[list[str]], settings: EmbeddingSettings, highest_count: int) -> Any:
    from gensim.models import Word2Vec

    least = min(settings.min_count, highest_count)
    # Training repeats exactly only with one worker.
    return Word2Vec(sentences, vector_size=settings.size, epochs=settings.epochs, min_count=least, workers=1, seed=0).wv


def _read(settings: EmbeddingSettings) -> Any:
    from gensim.models import KeyedVectors
    from gensim.utils import open as open_compressed

    try:
        if settings.source == "download":
            import gensim.downloader

            path = Path(gensim.downloader.load(settings.path, return_path=True))
        else:
            path = Path(settings.path or "").expanduser().resolve()
        with open_compressed(path, "rb") as file:
            header, first = file.readline(), file.read(400)
        headed = len(header.split()) == 2
        binary = headed and any(byte < 9 or 13 < byte < 32 for byte in first)
        binary = binary or (headed and ".bin" in path.suffixes)
        return KeyedVectors.load_word2vec_format(path, binary=binary, no_header=not headed, unicode_errors="replace")
    except (OSError, ValueError, EOFError, IndexError, TypeError) as error:
        raise InputError(f"{settings.path}: cannot read word2vec or GloVe vectors ({str(error)[:120]})") from error
