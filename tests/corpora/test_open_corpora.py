import hashlib
import io
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from zipfile import ZipFile

import pytest

from gistgraph.cluster import Cluster, Document
from gistgraph.corpora import multinews, opinosis, qmsum, squality
from gistgraph.corpora.download import download
from gistgraph.errors import GistgraphWarning, InputError

MEETING = {
    "general_query_list": [{"query": "Sum up.", "answer": "A screen."}],
    "specific_query_list": [{"query": "Which?", "answer": "LCD."}],
    "meeting_transcripts": [
        {"speaker": "Ann", "content": "{vocalsound} Well , it 's an L_C_D_ {disfmarker} at .5 volts ."},
        {"speaker": "Bo", "content": "{gap} ."},
        {"speaker": "Bo", "content": "Why ?"},
    ],
}
STORY = {
    "metadata": {"passage_id": "12"},
    "document": "A TITLE\n \n [Transcriber's Note: scanned.]\n \n The moon\n rose.\n \n It set.",
    "questions": [{"question_text": "What rose?", "responses": [{"response_text": "It."}, {"response_text": "Moon."}]}],
}
REVIEWS = {"topics/lid_kettle.txt.data": b", the lid sticks .\r\n\r\n It cost \xa35 !\r\n"}
REVIEWS["summaries-gold/lid_kettle/lid_kettle.1.gold"] = b"Sticky.\r\n"
NEWS = {
    "val.src.cleaned": "\nRain. NEWLINE_CHAR NEWLINE_CHAR Wind. ||||| ||||| Sun. |||||\n",
    "val.tgt": "x\n– Mixed.\n",
}

STORY_CLUSTERS = [Cluster("12/1", (Document("12", "The moon rose.\n\nIt set."),), "What rose?", ("It.", "Moon."))]
REVIEW_CLUSTERS = [
    Cluster("lid_kettle", (Document("1", "the lid sticks."), Document("3", "It cost £5!")), None, ("Sticky.",))
]
NEWS_CLUSTERS = [Cluster("1", (Document("1", "Rain.\n\nWind."), Document("2", "Sun.")), None, ("Mixed.",))]


def meeting_clusters(name):
    documents = (Document(name, "Ann: Well, it's an LCD at .5 volts.\n\nBo: Why?"),)
    return [
        Cluster(f"{name}/1", documents, "Sum up.", ("A screen.",)),
        Cluster(f"{name}/2", documents, "Which?", ("LCD.",)),
    ]


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        if (body := self.server.files.get(self.path[1:])) is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", len(body) + self.server.withheld)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Mirror(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.files, self.requests, self.withheld = f"http://127.0.0.1:{self.server_port}", {}, 0, 0

    def offer(self, name, content):
        self.files[name] = content.encode() if isinstance(content, str) else content
        return hashlib.sha256(self.files[name]).hexdigest()


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Mirror() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("choice", "files", "expected"),
    [
        (qmsum.Qmsum, {"val/kickoff.json": json.dumps(MEETING, indent=2)}, meeting_clusters("kickoff")),
        (qmsum.Qmsum, {"val.jsonl": json.dumps(MEETING)}, meeting_clusters("val001")),
        (squality.Squality, {"dev.jsonl": json.dumps(STORY)}, STORY_CLUSTERS),
        (opinosis.Opinosis, REVIEWS, REVIEW_CLUSTERS),
        (multinews.MultiNews, NEWS, NEWS_CLUSTERS),
        (
            multinews.MultiNews,
            {"a.tsv": 'row_id\tsplit\tdocument\tsummary\n1\tval\t"Rain. \n \n Wind. ||||| Sun."\t– Mixed.\n'},
            NEWS_CLUSTERS,
        ),
    ],
)
def test_a_root_is_read_in_place(tmp_path, choice, files, expected):
    corpus = choice(root=str(tmp_path))
    with pytest.raises(InputError, match="no such folder"):
        corpus.read("val")
    (tmp_path / corpus.folder).mkdir(parents=True)
    with pytest.raises(InputError, match=corpus.folder):
        corpus.read("val")
    write(tmp_path / corpus.folder, files)
    assert (corpus.read("val"), corpus.read("test")) == (expected, [])


def test_a_malformed_meeting_is_named_with_its_key(tmp_path):
    write(tmp_path, {"qmsum/val/a.json": json.dumps({**MEETING, "meeting_transcripts": [{"speaker": "Ann"}]})})
    with pytest.raises(InputError, match=r'a\.json, item 1 of "meeting_transcripts": "content" is missing'):
        qmsum.Qmsum(root=str(tmp_path)).read("val")


def test_without_a_root_each_corpus_is_downloaded_once(mirror, monkeypatch):
    with ZipFile(zipped := io.BytesIO(), "w") as archive:
        for name, content in REVIEWS.items():
            archive.writestr(name, content)
    monkeypatch.setattr(opinosis, "_SHA256", mirror.offer("OpinosisDataset1.0_0.zip", zipped.getvalue()))
    monkeypatch.setitem(qmsum._SHA256, "val", mirror.offer("val.jsonl", json.dumps(MEETING)))
    monkeypatch.setitem(squality._SHA256, "val", mirror.offer("dev.jsonl", json.dumps(STORY)))
    for name, content in NEWS.items():
        monkeypatch.setitem(multinews._SHA256, name, mirror.offer(name, content))
    expected = {qmsum: meeting_clusters("val001"), squality: STORY_CLUSTERS, opinosis: REVIEW_CLUSTERS}
    for module, clusters in [*expected.items(), (multinews, NEWS_CLUSTERS)] * 2:
        assert module.CHOICE(url=mirror.url).read("val") == clusters
    assert mirror.requests == 5


@pytest.mark.parametrize(
    ("name", "withheld", "cause"), [("file", 0, "wrong checksum"), ("file", 9, "closed early"), ("absent", 0, "404")]
)
def test_a_failed_download_leaves_nothing(mirror, tmp_path, name, withheld, cause):
    checksum = mirror.offer("file", "right")
    mirror.offer("file", "wrong")
    mirror.withheld = withheld
    with pytest.raises(InputError, match=cause):
        download(f"{mirror.url}/{name}", checksum, tmp_path / "file")
    assert not list(tmp_path.iterdir())


def test_a_damaged_copy_is_fetched_again(mirror, tmp_path):
    write(tmp_path, {"file": "rig"})
    assert download(f"{mirror.url}/file", mirror.offer("file", "right"), tmp_path / "file").read_text() == "right"


def test_a_file_with_no_checksum_on_record_is_pointed_out(mirror):
    mirror.offer("test.jsonl", json.dumps(STORY))
    with pytest.warns(GistgraphWarning, match="no checksum"):
        assert squality.Squality(url=mirror.url).read("test") == STORY_CLUSTERS


@pytest.mark.parametrize(("module", "count"), [(qmsum, 272), (squality, 125), (opinosis, 51), (multinews, 11)])
def test_the_real_validation_splits_are_read_whole(corpora, module, count):
    clusters = module.CHOICE(root=str(corpora)).read("val")
    assert len({cluster.id for cluster in clusters}) == count
    assert all(cluster.references and all(document.text for document in cluster.documents) for cluster in clusters)
