"""What a worker does with one cluster."""

import warnings
from dataclasses import asdict, dataclass, replace
from typing import Any

from gistgraph import __version__
from gistgraph.cluster import Cluster, Document
from gistgraph.errors import GistgraphError, GistgraphWarning
from gistgraph.selection.selector import Request
from gistgraph.summarizer import MAX_SENTENCES, Summarizer
from gistgraph.summary import Summary

# Summarizing it loads whatever a model loads late, and shows that a worker is able to work.
TRIAL = Cluster(
    "trial",
    (
        Document("1", "The new bridge will open late, the council said on Monday. Its steel came in June."),
        Document("2", "Work on the bridge has stopped. The council blames the price of steel."),
    ),
)


@dataclass(frozen=True, kw_only=True)
class Options:
    query: str | None = None
    """For clusters that have none of their own."""
    words: int | None = None
    sentences: int | None = None
    trim: str = "none"
    max_sentences: int = MAX_SENTENCES

    def __post_init__(self) -> None:
        if self.words is None and self.sentences is None:
            object.__setattr__(self, "words", 100)
        # Bad options stop the batch here, where later they would fail every cluster.
        Request(self.words, self.sentences, self.trim)


@dataclass(frozen=True)
class Outcome:
    summary: Summary | None = None
    error: str | None = None
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Job:
    """It travels to workers whole, weights included, so they need no model folder."""

    summarizer: Summarizer
    options: Options
    version: str = __version__

    def describe(self) -> dict[str, Any]:
        """All that a row depends on, apart from its cluster."""
        return {"version": self.version, "model": self.summarizer.fingerprint, "options": asdict(self.options)}

    def run(self, cluster: Cluster) -> Outcome:
        if self.version != __version__:
            raise GistgraphError(f"a worker has gistgraph {__version__}; install {self.version} on every worker")
        options = asdict(replace(self.options, query=cluster.query or self.options.query))
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("ignore")
            warnings.simplefilter("always", GistgraphWarning)
            try:
                summary = self.summarizer.summarize(cluster.documents, **options)
            except (ImportError, OSError):
                raise  # The installation is at fault, and the cluster deserves another try once it is mended.
            except Exception as error:
                return Outcome(error=_cause(error))
        return Outcome(summary, warnings=tuple(str(warning.message) for warning in caught))


def _cause(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory"
    return str(error) if isinstance(error, GistgraphError) else f"unexpected {type(error).__name__}: {error}"
