"""An approximation of G-Flow's Approximate Discourse Graph (Christensen et al. 2013), from our own word lists."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gistgraph.graphs.pairs import shared_weight
from gistgraph.graphs.sentence_graph import SentenceGraph, Weights, undirected
from gistgraph.text.analysis import ClusterText
from gistgraph.text.cues import CONNECTIVE, PRONOUN
from gistgraph.text.tags import WordClass
from gistgraph.text.tfidf import count_matrix
from gistgraph.text.tokens import term_of

# Porter's stemmer already joins most nouns with their verbs (investigation, investigated).
_VERB_OF_NOUN = {
    "death": "died", "explosion": "exploded", "decision": "decided", "agreement": "agreed", "sale": "sold",
    "loss": "lost", "invasion": "invaded", "failure": "failed", "closure": "closed", "choice": "chose",
    "speech": "spoke", "flight": "flew", "destruction": "destroyed", "collision": "collided", "theft": "stole",
    "withdrawal": "withdrew", "reduction": "reduced", "expansion": "expanded", "suspension": "suspended",
    "injury": "injured", "discovery": "discovered", "growth": "grew", "victory": "won", "meeting": "met",
    "payment": "paid", "denial": "denied", "shooting": "shot", "departure": "departed", "seizure": "seized",
}  # fmt: skip
_PARAPHRASE = 0.5


@dataclass(frozen=True, kw_only=True)
class DiscourseGraph(SentenceGraph):
    def build(self, text: ClusterText, weights: Weights) -> sparse.csr_array:
        return undirected(discourse_edges(text))


def discourse_edges(text: ClusterText) -> sparse.csr_array:
    """[N, N]: entry (u, v) is the evidence, in steps of 0.5, that v may follow u."""
    return sparse.csr_array(sum(indicators(text).values()))


def indicators(text: ClusterText) -> dict[str, sparse.csr_array]:
    nouns = np.isin(text.token_class, (WordClass.NOUN, WordClass.PROPER)) & ~text.is_stop[text.token_term]
    definite = _after_definite_article(text) & nouns & (text.token_class == WordClass.NOUN)
    similar = shared_weight(text.tfidf, text.tfidf, 0.12).tocsr()
    related = _present(similar)
    markers = _from_previous(text, [bool(CONNECTIVE.match(s.text)) for s in text.sentences])
    pronouns = _from_previous(text, [bool(PRONOUN.match(s.text)) for s in text.sentences])
    return {
        "deverbal": _present(_deverbal(text, definite).multiply(related)),
        "marker": markers,
        "inferred": 0.5 * _inferred(markers, _present(similar > _PARAPHRASE)),
        "coreference": _short_names(text) + pronouns + 0.5 * _latest_mention(text, nouns, definite),
        "continuation": _continuation(text, nouns, related),
    }


def _present(matrix: sparse.sparray) -> sparse.csr_array:
    return sparse.csr_array(matrix > 0, dtype=float)


def _edges(text: ClusterText, sources: np.ndarray, targets: np.ndarray) -> sparse.csr_array:
    apart = sources != targets
    return _present(count_matrix(sources[apart], targets[apart], (len(text), len(text))))


def _from_previous(text: ClusterText, leaning: list[bool]) -> sparse.csr_array:
    targets = np.flatnonzero(np.array(leaning) & (text.position > 0))
    return _edges(text, targets - 1, targets)


def _after_definite_article(text: ClusterText) -> np.ndarray:
    """[T] tokens that follow "the" or the like, with at most an adjective between."""
    articles = [text.term_ids.get((word, True), -1) for word in ("the", "this", "these", "those")]
    inside = np.diff(text.token_sentence, prepend=-1) == 0
    after = np.roll(np.isin(text.token_term, articles), 1) & inside
    return after | (np.roll(after & (text.token_class == WordClass.ADJECTIVE), 1) & inside)


def _deverbal(text: ClusterText, definite: np.ndarray) -> sparse.coo_array:
    root = np.arange(len(text.terms))
    for noun, verb in _VERB_OF_NOUN.items():
        if term_of(noun) in text.term_ids and term_of(verb) in text.term_ids:
            root[text.term_ids[term_of(noun)]] = text.term_ids[term_of(verb)]
    verbs = text.count_tokens((text.token_class == WordClass.VERB) & ~text.is_stop[text.token_term])
    nouns = count_matrix(text.token_sentence[definite], root[text.token_term[definite]], verbs.shape)
    return shared_weight(verbs, nouns, 0)


def _inferred(markers: sparse.csr_array, paraphrases: sparse.csr_array) -> sparse.csr_array:
    copied = (paraphrases @ markers + markers @ paraphrases).tocoo()
    return _present(copied - sparse.diags_array(copied.diagonal()))


def _latest_mention(text: ClusterText, antecedent: np.ndarray, mention: np.ndarray) -> sparse.csr_array:
    """Edges to each `mention` token from the latest `antecedent` token of the same term and document."""
    tokens = np.flatnonzero(antecedent | mention)
    group = text.document_of[text.token_sentence[tokens]] * len(text.terms) + text.token_term[tokens]
    order = np.argsort(group, kind="stable")
    tokens, group = tokens[order], group[order]
    latest = np.maximum.accumulate(np.where(antecedent[tokens], np.arange(len(tokens)), -1))
    before = np.r_[-1, latest][:-1]
    linked = mention[tokens] & (before >= 0) & (group[before] == group)
    return _edges(text, text.token_sentence[tokens[before[linked]]], text.token_sentence[tokens[linked]])


def name_mentions(text: ClusterText) -> tuple[np.ndarray, np.ndarray]:
    """[T] each: the last word of a name of several words, and a name of one word."""
    proper = (text.token_class == WordClass.PROPER) & ~text.is_stop[text.token_term]
    continues = np.roll(proper, 1) & proper & (np.diff(text.token_sentence, prepend=-1) == 0)
    ends = proper & ~np.roll(continues, -1)
    return ends & continues, ends & ~continues


def _short_names(text: ClusterText) -> sparse.csr_array:
    return _latest_mention(text, *name_mentions(text))


def _continuation(text: ClusterText, nouns: np.ndarray, related: sparse.csr_array) -> sparse.csr_array:
    """From earlier to later, between sentences that share several nouns which recur across the cluster."""
    held = _present(text.count_tokens(nouns))
    share = np.bincount(held.indices, minlength=held.shape[1]) / len(text)
    # A noun in a sixth of all sentences names the whole topic, and says little about any pair.
    held = _present(held * (share <= max(1 / 6, 6 / len(text))))
    shared = shared_weight(held, held, 1.5).multiply(related).tocoo()
    time = text.document_age[text.document_of] * len(text) + text.position
    forward = time[shared.row] < time[shared.col]
    steps = np.minimum(shared.data[forward] - 1, 3) * 0.5
    return sparse.csr_array((steps, (shared.row[forward], shared.col[forward])), shape=shared.shape)


CHOICE = DiscourseGraph
