"""The F1 of Google's rouge-score package, which recent papers report. It is not comparable with ROUGE-1.5.5."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean
from types import SimpleNamespace

from gistgraph.evaluation.scoring import check_pairs
from gistgraph.text.sentences import sentence_spans

_METRICS = ("rouge1", "rouge2", "rougeLsum")


def rouge_score_f1(summaries: Sequence[str], references: Sequence[Sequence[str]]) -> dict[str, float]:
    """Mean F1, from 0 to 100, against each cluster's best reference, with stemming and no length limit."""
    from rouge_score.rouge_scorer import RougeScorer
    from rouge_score.tokenizers import DefaultTokenizer

    check_pairs(summaries, references)
    # The package would stem every occurrence of every word anew.
    stems = cache(DefaultTokenizer(use_stemmer=True).tokenize)
    tokenizer = SimpleNamespace(tokenize=lambda text: [stem for word in text.split() for stem in stems(word)])
    scorer = RougeScorer(_METRICS, tokenizer=tokenizer)
    rows = [
        scorer.score_multi([_sentence_lines(text) for text in texts], _sentence_lines(summary))
        for summary, texts in zip(summaries, references, strict=True)
    ]
    return {metric: 100 * fmean(row[metric].fmeasure for row in rows) for metric in _METRICS}


def _sentence_lines(text: str) -> str:
    """rougeLsum takes each line for a sentence."""
    return "\n".join(" ".join(text[start:end].split()) for start, end in sentence_spans(text))
