from dataclasses import replace
from random import Random

from gistgraph.corpora import mixture
from gistgraph.corpora.nist import read_nist
from gistgraph.corpora.recasting import in_parts, narrow_question, piles
from gistgraph.text.tokens import tokenize


def test_a_pile_keeps_its_question_and_gains_two_other_clusters(sample):
    for cluster, pile in zip(sample, piles(sample, Random(0)), strict=True):
        assert (pile.query, pile.references) == (cluster.query, cluster.references)
        assert len({document.id.split("/")[0] for document in pile.documents}) == 3
        assert {d.text for d in cluster.documents} <= {d.text for d in pile.documents}


def test_parts_add_up_to_the_document(sample):
    whole = replace(sample[0], documents=sample[0].documents[:1])
    parts = in_parts(whole, Random(0)).documents
    assert len(parts) > 1 and "\n\n".join(part.text for part in parts) == whole.documents[0].text


def test_a_narrow_question_is_answered_by_part_of_the_references(sample):
    asked = [(cluster, narrow) for cluster in sample if (narrow := narrow_question(cluster, Random(0)))]
    assert asked
    for cluster, narrow in asked:
        answers = " ".join(narrow.references)
        assert set(narrow.query.split()) <= set(tokenize(answers))
        assert len(answers) < len(" ".join(cluster.references))


def test_training_sees_no_test_set_and_no_validation_reference(corpora, monkeypatch):
    read = []
    monkeypatch.setattr(mixture, "read_nist", lambda name, root: read.append(name) or read_nist(name, root))
    train = mixture.Mixture(root=str(corpora)).read("train")
    assert read and not {"duc2003", "duc2004", "tac2009"} & set(read)
    val = mixture.Mixture(root=str(corpora)).read("val")
    assert not {"duc2004", "tac2009"} & set(read)
    assert len({cluster.id for cluster in train}) == len(train)
    assert not {r for c in train for r in c.references} & {r for c in val for r in c.references}
