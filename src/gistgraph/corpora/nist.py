"""The DUC and TAC sets: folders of articles, reference summaries and topic statements."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, fields, replace
from pathlib import Path

from gistgraph.cluster import Cluster, Document
from gistgraph.corpora.corpus import Corpus
from gistgraph.corpora.folders import corpus_root, matching, read_text
from gistgraph.corpora.sgml import element, parse_article
from gistgraph.errors import InputError, SettingsError, require

_CLUSTER_ID = re.compile(r"[dD](\d+)[A-Za-z]?")
_TOPIC = re.compile(r"<topic\b([^>]*)>(.*?)</topic>", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True, kw_only=True)
class NistSet:
    """Where one set lies, as glob patterns that are absolute or start at the root."""

    documents: str
    """Matches one folder of articles for each cluster."""
    references: str
    topics: str | None = None


@dataclass(frozen=True, kw_only=True)
class NistCorpus(Corpus):
    """Each split names its sets, joined by "+"."""

    root: str | None = None
    train: str | None = None
    val: str | None = None
    test: str | None = None
    duc2001: NistSet = NistSet(documents="duc2001/data/test/docs/*", references="duc2001/data/test/*.summaries/*/100")
    duc2001_training: NistSet = NistSet(
        documents="duc2001/data/training/*/docs", references="duc2001/data/training/*/*/100"
    )
    duc2002: NistSet = NistSet(documents="duc2002/docs/*", references="duc2002/summaries/*/100")
    duc2003: NistSet = NistSet(documents="duc2003/docs.without.headlines/*", references="duc2003/models/*.M.100.*")
    duc2004: NistSet = NistSet(documents="duc2004/docs/*", references="duc2004/models/*.M.100.*")
    duc2006: NistSet = NistSet(
        documents="duc2006/duc2006_docs/*",
        references="duc2006/NISTeval/ROUGE/models/*.M.250.*",
        topics="duc2006/duc2006_topics.sgml",
    )
    tac2008: NistSet = NistSet(
        documents="tac2008/docs/*", references="tac2008/models/*-A.M.100.*", topics="tac2008/*_topics.xml"
    )
    tac2009: NistSet = NistSet(
        documents="tac2009/docs/*", references="tac2009/models/*-A.M.100.*", topics="tac2009/*_topics.xml"
    )
    tac2010: NistSet = NistSet(
        documents="tac2010/docs/*", references="tac2010/models/*-A.M.100.*", topics="tac2010/*_topics.xml"
    )

    def _read(self, split: str) -> list[Cluster]:
        names = [name.strip() for name in (getattr(self, split) or "").split("+") if name.strip()]
        named = [(name, cluster) for name in dict.fromkeys(names) for cluster in self._read_set(name)]
        uses = Counter(cluster.id for _, cluster in named)  # DUC 2004 reuses some of 2003's ids.
        return [replace(c, id=f"{name}/{c.id}") if uses[c.id] > 1 else c for name, c in named]

    def _read_set(self, name: str) -> list[Cluster]:
        require(name in NIST_SETS, f'unknown NIST set "{name}": choose from {", ".join(NIST_SETS)}')
        if self.root is None:
            raise SettingsError(f"{name} is licensed by NIST: name the folder that holds it with data.root or --root")
        return _read_clusters(getattr(self, name), corpus_root(self.root))


NIST_SETS = {field.name: field.default for field in fields(NistCorpus) if isinstance(field.default, NistSet)}


def read_nist(name: str, root: str | Path) -> list[Cluster]:
    """One set, such as "duc2004", from its usual place under `root`."""
    return NistCorpus(root=str(root), test=name).read("test")


def topic_number(name: str) -> int | None:
    """What d30001t, D30001.M.100.T.A and the like have in common."""
    found = _CLUSTER_ID.match(name)
    return int(found[1]) if found else None


def _read_clusters(where: NistSet, root: Path) -> list[Cluster]:
    folders = [path for path in matching(root, where.documents) if path.is_dir()]
    if not folders:
        raise InputError(f"{root / where.documents}: matches no folder of articles")
    references = _read_references(matching(root, where.references))
    queries = _read_queries(matching(root, where.topics)) if where.topics else {}
    clusters = []
    for folder in folders:
        name, number = _cluster_of(folder)
        if where.topics and number not in queries:
            raise InputError(f"{root / where.topics}: no topic for the cluster {name}")
        clusters.append(Cluster(name, _read_articles(folder), queries.get(number), tuple(references[number])))
    return clusters


def _read_articles(folder: Path) -> tuple[Document, ...]:
    # File names make the ids, since one cluster of DUC 2001 holds the same <DOCNO> twice.
    return tuple(
        replace(parse_article(read_text(path), str(path)), id=path.name.removesuffix(".xml"))
        for path in matching(folder, "*")
    )


def _cluster_of(path: Path) -> tuple[str, int]:
    found = _CLUSTER_ID.match(path.name) or _CLUSTER_ID.match(path.parent.name)
    if not found:
        raise InputError(f"{path}: neither it nor its folder is named after a cluster, as d30001t or D0901A are")
    return found[0], int(found[1])


def _read_references(paths: list[Path]) -> dict[int, list[str]]:
    references = defaultdict(list)
    for path in paths:
        references[_cluster_of(path)[1]].append(re.sub(r"(?i)</?SUM\b[^>]*>", "", read_text(path)).strip())
    return references


def _read_queries(paths: list[Path]) -> dict[int, str]:
    queries = {}
    for attributes, topic in _TOPIC.findall("".join(map(read_text, paths))):
        if found := _CLUSTER_ID.search(f"{element(topic, 'num')} {attributes}"):
            title, narrative = element(topic, "title"), element(topic, "narrative|narr")
            stop = "." if narrative and title[-1:].isalnum() else ""
            queries[int(found[1])] = f"{title}{stop} {narrative}".strip()
    return queries
