"""The selection of Li and Li 2014, Figure 6."""

from dataclasses import dataclass

from gistgraph.selection.greedy import Greedy
from gistgraph.selection.selector import Candidate
from gistgraph.text.analysis import ClusterText
from gistgraph.text.sentences import MAX_SENTENCE_WORDS


@dataclass(frozen=True, kw_only=True)
class Mmr(Greedy):
    """Take the best sentences of any length, unless too like any one already taken."""

    shortest: int = 1
    longest: int = MAX_SENTENCE_WORDS

    def is_redundant(self, text: ClusterText, chosen: list[Candidate], candidate: Candidate) -> bool:
        return any(self._similarity(text, other.text, candidate.text) >= self.threshold for other in chosen)


CHOICE = Mmr
