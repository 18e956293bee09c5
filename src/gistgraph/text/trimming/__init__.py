"""Shorter versions of a sentence, made by deleting words (Li and Li 2014, section 3.1)."""

from gistgraph.text.trimming.variants import TrimMode, trim_variants

__all__ = ["TrimMode", "trim_variants"]
