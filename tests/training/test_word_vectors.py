import gzip

import gensim.downloader
import numpy as np
import pytest
from gensim.models import KeyedVectors

from gistgraph.errors import InputError
from gistgraph.training.cache import ArrayCache
from gistgraph.training.settings import EmbeddingSettings
from gistgraph.training.word_vectors import word_vectors

VECTORS = {"Ferry": [1.0, 2.5, -3.0], "ferry": [9.0, 9.0, 9.0], "café": [0.25, 0.0, 4.0]}
GLOVE = "".join(f"{word} {' '.join(map(str, values))}\n" for word, values in VECTORS.items()).encode()


def save_binary(path):
    vectors = KeyedVectors(3)
    vectors.add_vectors(list(VECTORS), list(VECTORS.values()))
    vectors.save_word2vec_format(str(path), binary=True)


SAVERS = {
    "glove.txt": lambda path: path.write_bytes(GLOVE),
    "windows.txt": lambda path: path.write_bytes(GLOVE.replace(b"\n", b"\r\n")),
    "glove.txt.gz": lambda path: path.write_bytes(gzip.compress(GLOVE)),
    "word2vec.vec": lambda path: path.write_bytes(b"3 3\n" + GLOVE),
    "word2vec.bin": save_binary,
    "word2vec.gz": save_binary,
}


@pytest.fixture
def read(text_of):
    def lookup(**settings):
        vocabulary, vectors = word_vectors([text_of("A ferry sank.")], EmbeddingSettings(**settings), ArrayCache(None))
        return {word: vectors[row].tolist() for word, row in vocabulary.items()}

    return lookup


@pytest.mark.parametrize("name", SAVERS)
def test_every_file_format_gives_the_same_vectors(read, tmp_path, name):
    SAVERS[name](tmp_path / name)
    assert read(source="file", path=str(tmp_path / name)) == {"ferry": VECTORS["Ferry"], "café": VECTORS["café"]}


def test_a_download_is_read_from_where_gensim_puts_it(read, tmp_path, monkeypatch):
    save_binary(tmp_path / "news.gz")
    monkeypatch.setattr(gensim.downloader, "load", lambda name, return_path: str(tmp_path / f"{name}.gz"))
    assert read(source="download", path="news")["ferry"] == VECTORS["Ferry"]


@pytest.mark.parametrize(
    "content", [b"", b"Some notes, and no numbers.\n", b"5 3\nferry 1 2 3\n", np.arange(99).tobytes()]
)
def test_a_file_of_something_else_is_refused_by_name(read, tmp_path, content):
    (tmp_path / "other.txt").write_bytes(content)
    with pytest.raises(InputError, match=r"other\.txt"):
        read(source="file", path=str(tmp_path / "other.txt"))
