"""Generic summaries of news, split as in Yasunaga et al. 2017."""

from dataclasses import dataclass

from gistgraph.corpora.nist import NistCorpus


@dataclass(frozen=True, kw_only=True)
class Duc(NistCorpus):
    train: str | None = "duc2001+duc2002"
    val: str | None = "duc2003"
    test: str | None = "duc2004"


CHOICE = Duc
