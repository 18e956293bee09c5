import os
import sys
from pathlib import Path

import absl.logging
import pytest
from hypothesis import settings

from gistgraph.cluster import Document
from gistgraph.corpora.sample import Sample
from gistgraph.text.analysis import analyze

os.environ["WANDB_MODE"] = "offline"
os.environ["WANDB_ERROR_REPORTING"] = "false"
# rouge-score's logger would hold pytest's capture file, and close it when another library configures logging.
absl.logging.get_absl_handler().python_handler.setStream(sys.__stderr__)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    root = os.environ.get("GISTGRAPH_CORPORA")
    if not root:
        pytest.skip("GISTGRAPH_CORPORA does not name a folder of the licensed corpora")
    return Path(root).resolve()


@pytest.fixture(scope="session")
def sample():
    """The bundled training clusters."""
    return Sample().read("train")


@pytest.fixture(scope="session")
def text_of():
    def analyzed(*documents, query=None):
        return analyze([Document(str(number), text) for number, text in enumerate(documents)], query)

    return analyzed
