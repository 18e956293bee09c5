"""Which sentences, in which versions, a selector may choose from."""

from collections.abc import Iterator

import numpy as np

from gistgraph.errors import InputError
from gistgraph.selection.readability import fragments, is_a_list
from gistgraph.selection.selector import Candidate, Request
from gistgraph.text.analysis import ClusterText
from gistgraph.text.tokens import count_words

SHORTEST, LONGEST = 8, 55
"""The lengths that Erkan and Radev 2004 call reasonable."""
_MOST_EXAMINED = 3000


def versions(text: ClusterText, sentence: int, trim: str) -> list[Candidate]:
    """The whole sentence, then its trimmed versions, the shortest last."""
    whole = Candidate(sentence, text.sentences[sentence].text, int(text.lengths[sentence]))
    if trim == "none":
        return [whole]
    from gistgraph.text.trimming import trim_variants

    return [whole, *(Candidate(sentence, short, count_words(short)) for short in trim_variants(whole.text, trim))]


def ranked_versions(text: ClusterText, priority: np.ndarray, request: Request) -> Iterator[list[Candidate]]:
    """For each distinct sentence, best first, its versions that fit. Raises if nothing does.

    Fragments come only when the text is mostly fragments, or last when a number of sentences is asked for.
    """
    fragment = fragments(text) & (not is_a_list(text))
    order = np.lexsort((-priority, fragment))
    limit = np.inf if request.words is None or request.overfill else request.words
    if request.words is not None:
        order = order[~fragment[order]]
    reach = limit if request.trim == "none" else 3 * limit + 10
    seen: set[bytes] = set()
    for sentence in order[text.lengths[order] <= reach].tolist():
        terms = text.token_term[text.token_start[sentence] : text.token_start[sentence + 1]].tobytes()
        if terms not in seen and (fitting := [c for c in versions(text, sentence, request.trim) if c.words <= limit]):
            seen.add(terms)
            yield fitting
        if len(seen) > _MOST_EXAMINED + request.expected_words:
            return
    if not seen:
        shortest = order[np.argsort(text.lengths[order], kind="stable")[:200]]
        least = min(versions(text, sentence, request.trim)[-1].words for sentence in shortest.tolist())
        raise InputError(f"no sentence fits in {limit} words; the shortest needs --words {least}")
