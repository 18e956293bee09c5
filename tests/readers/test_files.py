import gzip
import os
from io import BytesIO
from pathlib import Path

import pytest

from gistgraph.errors import GistgraphWarning, InputError, LimitError, SettingsError
from gistgraph.readers.files import read_documents
from gistgraph.readers.limits import Limits


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("docs/sub").mkdir(parents=True)
    for name in ("docs/b.txt", "docs/sub/a.md"):
        Path(name).write_text("The dam held.")


def names(*sources, **options):
    return [document.id for document in read_documents(sources, **options)]


@pytest.mark.filterwarnings("error")
def test_each_file_is_read_once_and_hidden_ones_never():
    Path("docs/.git").mkdir()
    for name in ("docs/.git/a.txt", "docs/.b.txt", "docs/~$b.docx"):
        Path(name).write_text("It is hidden.")
    Path("docs/sub/loop").symlink_to("..")
    assert names("docs", "docs/b.txt") == ["docs/b.txt", "docs/sub/a.md"]
    assert names("docs/.b.txt") == ["docs/.b.txt"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("c.txt", b" \n", "empty"),
        ("c.txt", b"\xef\xbb\xbf", "empty"),
        ("c.txt", bytes(range(256)), "binary"),
        ("program", b"\x7fELF" + bytes(60), "binary"),
        ("c.png", b"\x89PNG", "unknown file type .png"),
        ("c.md", b"# A heading", "has no sentences"),
        ("c.txt.gz", b"plain", "damaged"),
    ],
)
def test_an_unusable_file_costs_a_warning_with_its_name_and_cause(name, data, cause):
    Path("docs", name).write_bytes(data)
    with pytest.warns(GistgraphWarning, match=f"skipped docs/{name}: {cause}"):
        assert len(names("docs")) == 2


def test_broken_links_and_pipes_in_a_folder_are_skipped():
    Path("docs/link.txt").symlink_to("link.txt")
    os.mkfifo("docs/pipe.txt")
    with pytest.warns(GistgraphWarning) as caught:
        assert len(names("docs")) == 2
    assert [str(warning.message).partition(": ")[2] for warning in caught] == ["a broken link", "not a regular file"]


def test_a_mistyped_path_or_encoding_is_an_error():
    with pytest.raises(InputError, match="dosc: no such file"):
        names("docs", "dosc")
    with pytest.raises(SettingsError, match="unknown encoding"):
        names("docs", encoding="utf-9")


def test_limits_name_the_option_that_raises_them():
    text = b"The dam held. " * 80_000
    Path("big.txt").write_bytes(text)
    Path("big.txt.gz").write_bytes(gzip.compress(text))
    for source, limits, option in [
        ("big.txt", Limits(file_mb=1), "--max-file-mb"),
        (BytesIO(text), Limits(file_mb=1), "--max-file-mb"),
        ("big.txt.gz", Limits(unpacked_mb=1), "--max-unpacked-mb"),
        ("big.txt", Limits(sentences=50_000), "--max-sentences"),
    ]:
        with pytest.raises(LimitError, match=option):
            names(source, limits=limits)
    assert names("big.txt", limits=Limits(file_mb=2, sentences=80_000)) == ["big.txt"]
