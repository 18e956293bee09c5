import re

import pytest

from gistgraph.cluster import Cluster, Document
from gistgraph.corpora.duc import Duc
from gistgraph.corpora.jsonl import read_references
from gistgraph.corpora.nist import NistSet, read_nist
from gistgraph.corpora.tac import Tac
from gistgraph.errors import InputError, SettingsError

ARTICLE = "<DOC><DOCNO>APW19980102.0003</DOCNO><TEXT>\r\nThe café\r\nshut.\r\n</TEXT></DOC>"
DOCUMENTS = (Document("APW19980102.0003", "The café shut.", "1998-01-02"),)
FILES = {
    "duc2002/docs/d061j/APW19980102.0003": ARTICLE,
    "duc2002/docs/d061j/.DS_Store": "\0",
    "duc2002/summaries/d061jb/100": '<SUM\nSIZE="100">\nIt shut.</SUM>',
    "duc2002/summaries/d061jb/200": "Too long.",
    "duc2003/docs.without.headlines/d30001t/APW19980102.0003": ARTICLE,
    "duc2003/models/D30001.M.100.T.A": "Early.",
    "duc2004/docs/d30001t/APW19980102.0003": ARTICLE,
    "duc2004/models/D30001.M.100.T.A": "Late.",
    "duc2004/models/D30001.P.10.T.A.APW19980102.0003": "A headline.",
    "package/D0801A/D0801A-A/APW19980102.0003": ARTICLE,
    "package/D0801A/D0801A-B/APW19990102.0003": ARTICLE,
    "package/D0801-A.M.100.A.C": "First.",
    "package/D0801-B.M.100.A.C": "An update.",
    "package/topics": '<topic id = "D0801A"><title> Cafés </title><narrative>\nSay\twhy.</narrative></topic>',
    "package/other": "<topic><num> D0802A </num><title>Tea</title><narr>Why?</narr></topic>",
}


@pytest.fixture
def root(tmp_path):
    for name, text in FILES.items():
        path = tmp_path / "my [corpora]" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode("cp1252"))
    return str(tmp_path / "my [corpora]")


def tac_2008(root, topics):
    where = NistSet(documents="package/*/*-A", references="package/*-A.M.100.*", topics=topics)
    return Tac(root=root, val="tac2008", tac2008=where)


def test_a_set_pairs_articles_with_references_of_its_length(root):
    assert read_nist("duc2002", root) == [Cluster("d061j", DOCUMENTS, None, ("It shut.",))]


def test_joined_sets_keep_their_ids_apart(root):
    clusters = Duc(root=root, train="duc2002+duc2003+duc2004").read("train")
    assert [(cluster.id, *cluster.references) for cluster in clusters] == [
        ("d061j", "It shut."),
        ("duc2003/d30001t", "Early."),
        ("duc2004/d30001t", "Late."),
    ]


def test_locations_can_follow_another_layout(root):
    corpus = tac_2008(root, "package/topics")
    assert corpus.read("val") == [Cluster("D0801A", DOCUMENTS, "Cafés. Say why.", ("First.",))]
    assert corpus.read("train") == []


def test_mistakes_are_named(root):
    for corpus, split, error, message in [
        (Duc(), "test", SettingsError, "data.root"),
        (Duc(root=f"{root}/absent"), "test", InputError, "absent: no such folder"),
        (Duc(root=root), "train", InputError, "duc2001"),
        (Duc(root=root, test="duc1999"), "test", SettingsError, "duc1999"),
        (Duc(root=root), "holdout", SettingsError, "holdout"),
        (tac_2008(root, "package/other"), "val", InputError, "no topic for the cluster D0801A"),
    ]:
        with pytest.raises(error, match=message):
            corpus.read(split)


@pytest.mark.parametrize(
    ("name", "counts"),
    {
        "duc2001": (30, 309, 89),
        "duc2001_training": (30, 299, 30),
        "duc2002": (59, 567, 116),
        "duc2003": (30, 298, 120),
        "duc2004": (50, 500, 200),
        "duc2006": (50, 1250, 200),
        "tac2009": (44, 440, 176),
        "tac2010": (46, 460, 184),
    }.items(),
)
def test_the_real_sets_are_read_whole_and_clean(corpora, name, counts):
    clusters = read_nist(name, corpora)
    documents = {(cluster.id, document.id): document for cluster in clusters for document in cluster.documents}
    assert (len(clusters), len(documents), sum(len(cluster.references) for cluster in clusters)) == counts
    assert all(d.text and d.date and not re.search(r"</?[A-Za-z]+>|&[A-Z]+;", d.text) for d in documents.values())
    assert {bool(cluster.query) for cluster in clusters} == {name >= "duc2006"}
    if (published := corpora / f"references/{name}.jsonl").exists():
        # The published files take Windows-1252 apostrophes for Latin-1.
        expected = {key: [t.replace("\x92", "’") for t in texts] for key, texts in read_references(published).items()}
        assert {cluster.id: list(cluster.references) for cluster in clusters} == expected
