"""Query-focused summaries of news: set A of each TAC topic."""

from dataclasses import dataclass

from gistgraph.corpora.nist import NistCorpus


@dataclass(frozen=True, kw_only=True)
class Tac(NistCorpus):
    val: str | None = "tac2010"
    test: str | None = "tac2009"


CHOICE = Tac
