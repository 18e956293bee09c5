"""Each test runs a copy of the package in a new process, as an installed one would be run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gistgraph

FIT = """
from gistgraph.cluster import Document
from gistgraph.text.analysis import analyze
from gistgraph.topics import kernels, wlda
wlda.WordLda(k=2).fit(analyze([Document("a", "The river rose. The dam held.")]), 0)
print(kernels.__file__, "loaded" if kernels.sweep_words.stats.cache_hits else "compiled")
"""


@pytest.fixture
def fit_read_only(tmp_path):
    package = tmp_path / "gistgraph"
    shutil.copytree(Path(gistgraph.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    # A file in the folder's place stops even root, whom permissions do not.
    (package / "topics/__pycache__").touch()

    def fit(home):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
        env = inherited | {"PYTHONPATH": str(tmp_path), "HOME": str(home), "XDG_CACHE_HOME": str(home / "cache")}
        source, how = subprocess.check_output([sys.executable, "-c", FIT], env=env, text=True).rsplit(maxsplit=1)
        assert Path(source).is_relative_to(package)
        return how

    return fit


def test_a_read_only_install_compiles_once_into_the_users_cache(fit_read_only, tmp_path):
    assert [fit_read_only(tmp_path / "home") for _ in range(2)] == ["compiled", "loaded"]


def test_sampling_works_with_nowhere_to_cache(fit_read_only, tmp_path):
    (tmp_path / "home").touch()
    assert fit_read_only(tmp_path / "home") == "compiled"
