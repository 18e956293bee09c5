import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from gistgraph.errors import GistgraphWarning, InputError, SettingsError
from gistgraph.evaluation.google_rouge import rouge_score_f1
from gistgraph.evaluation.rouge import RougeSettings, rouge_tokens, score_cluster, sentence_recalls
from gistgraph.evaluation.scoring import evaluate

texts = st.lists(st.sampled_from(["a", "cat", "Cats", "ran", "run-on", "é", "."]), max_size=12).map(" ".join)


def test_tokens_are_stemmed_runs_of_ascii():
    assert rouge_tokens("Geese: the BEST-running café \ud83d") == ["goose", "the", "good", "run", "caf"]


def test_counts_are_clipped_and_pooled_over_references():
    scores = score_cluster("a a b", ["a b c d", "a a"], RougeSettings())
    assert scores["ROUGE-1"] == pytest.approx((400 / 6, 400 / 6, 400 / 6))
    assert scores["ROUGE-2"] == pytest.approx((50, 50, 50))


@given(st.lists(texts, max_size=4), st.lists(texts, min_size=1, max_size=3), st.integers(1, 12))
def test_a_sentences_recall_is_its_score_as_a_summary(sentences, references, words):
    scores = [score_cluster(sentence, references, RougeSettings(words=words)) for sentence in sentences]
    expected = np.reshape([[score["ROUGE-1"].recall, score["ROUGE-2"].recall] for score in scores], (-1, 2))
    np.testing.assert_allclose(100 * sentence_recalls(sentences, references, words), expected)


def test_clusters_weigh_alike_in_the_mean():
    evaluation = evaluate(["a", "x"], [["a"], ["b c d e f"]], RougeSettings())
    assert evaluation.per_cluster["ROUGE-1"].tolist() == [100, 0]
    assert evaluation.to_dict()["ROUGE-1"] == {"recall": 50, "interval": [0, 100], "precision": 50, "f1": 50}


def test_every_setting_shows_in_the_signature():
    changes = [{}, {"words": 665}, {"words": None}, {"bytes": 665}, {"jackknife": True}, {"resamples": 9}, {"seed": 1}]
    assert len({RougeSettings(**change).signature for change in changes}) == len(changes)


def test_a_limit_below_one_is_refused():
    with pytest.raises(SettingsError, match="words"):
        RougeSettings(words=0)


@pytest.mark.parametrize(("summaries", "references"), [([], []), (["a"], []), (["a"], [[]]), (["a"], ["a b"])])
def test_summaries_without_their_references_are_refused(summaries, references):
    with pytest.raises(InputError, match="reference"):
        evaluate(summaries, references, RougeSettings())


def test_references_that_rouge_cannot_read_are_pointed_out():
    with pytest.warns(GistgraphWarning, match="1 of 2 clusters"):
        evaluate(["Привет", "a"], [["Привет"], ["a"]], RougeSettings())


def test_rouge_score_is_given_one_sentence_a_line():
    summary = ["The well-known ferries stopped running.", "Storms flooded the harbour."]
    reference = ["The harbour was flooded by a storm.", "No ferry runs."]
    scorer = RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=True)
    expected = scorer.score("\n".join(reference), "\n".join(summary))
    found = rouge_score_f1([" ".join(summary)], [["Nothing alike.", " ".join(reference).replace(" by", "\nby")]])
    assert found == pytest.approx({name: 100 * score.fmeasure for name, score in expected.items()})


def test_scoring_imports_no_heavy_package():
    code = (
        "import sys; from gistgraph.evaluation.rouge import rouge_tokens; rouge_tokens('geese');"
        "sys.exit(bool({'nltk', 'rouge_metric', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
