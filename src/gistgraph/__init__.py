"""Extractive multi-document summarization on sentence graphs."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gistgraph.cluster import Document
from gistgraph.errors import GistgraphError, GistgraphWarning
from gistgraph.summary import Summary

if TYPE_CHECKING:
    from gistgraph.summarizer import Summarizer, summarize

__version__ = "0.1.0"
__all__ = ["Document", "GistgraphError", "GistgraphWarning", "Summarizer", "Summary", "summarize"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `gistgraph --help` pays for no numerical library.
    if name in ("Summarizer", "summarize"):
        return getattr(import_module("gistgraph.summarizer"), name)
    raise AttributeError(f"module 'gistgraph' has no attribute {name!r}")
