"""What the shipped model learns from: news, meetings and stories, recast as the requests that readers make.

It has no test split, and never reads DUC 2004 or TAC 2009. DUC 2003 only validates.
"""

from dataclasses import dataclass, replace
from random import Random

from gistgraph.cluster import Cluster
from gistgraph.corpora.corpus import Corpus
from gistgraph.corpora.nist import read_nist
from gistgraph.corpora.qmsum import Qmsum
from gistgraph.corpora.recasting import few_documents, in_parts, narrow_question, piles, shortened
from gistgraph.corpora.squality import Squality
from gistgraph.errors import SettingsError

_HELD_OUT = {"tac2010": 3, "duc2006": 5}
"""Every so-manyth cluster validates."""
_WHOLE_NEWS_REPEATS = 3
"""These have the most references, written for the very documents, and teach the most."""


@dataclass(frozen=True, kw_only=True)
class Mixture(Corpus):
    root: str | None = None

    def _read(self, split: str) -> list[Cluster]:
        if split == "test":
            return []
        if self.root is None:
            raise SettingsError("the mixture holds NIST's licensed sets: name their folder with data.root or --root")
        asked = [
            _tagged(name, cluster)
            for name, every in _HELD_OUT.items()
            for number, cluster in enumerate(read_nist(name, self.root))
            if (number % every == 0) == (split == "val")
        ]
        names = ("duc2003",) if split == "val" else ("duc2001", "duc2001_training", "duc2002")
        generic = [_tagged(name, cluster) for name in names for cluster in read_nist(name, self.root)]
        meetings = [_tagged("qmsum", cluster) for cluster in Qmsum(root=self.root).read(split)]
        stories = [_tagged("squality", cluster) for cluster in Squality(root=self.root).read(split)]
        if split == "val":
            return generic + asked + meetings[::9] + stories[::6]
        return _varied_news(generic, asked, Random(0)) + _varied_texts(meetings + stories, Random(0))


def _tagged(tag: str, cluster: Cluster) -> Cluster:
    return replace(cluster, id=f"{tag}/{cluster.id}")


def _varied_news(generic: list[Cluster], asked: list[Cluster], random: Random) -> list[Cluster]:
    news = generic + asked
    unasked = [replace(cluster, query=None) for cluster in news]
    smaller = [few_documents(cluster, random) for cluster in unasked + [_tagged("asked", c) for c in asked]]
    questions = [narrow_question(cluster, random) for cluster in news]
    versions = {
        "generic": unasked[len(generic) :],
        "few": [shortened(cluster, random) if random.random() < 0.3 else cluster for cluster in smaller],
        "narrow": [cluster for cluster in questions if cluster],
        "pile": piles([replace(cluster, documents=cluster.documents[:12]) for cluster in asked], random),
    }
    recast = {tag: [_tagged(tag, cluster) for cluster in clusters] for tag, clusters in versions.items()}
    whole = news + recast.pop("generic")
    repeats = [_tagged(f"repeat{turn}", cluster) for turn in range(1, _WHOLE_NEWS_REPEATS) for cluster in whole]
    return whole + repeats + [cluster for clusters in recast.values() for cluster in clusters]


def _varied_texts(texts: list[Cluster], random: Random) -> list[Cluster]:
    """Some are cut into files, or the model would obey queries only about one document."""
    whole = ("plot of the story", "the whole meeting", "summarize the meeting")
    texts = [
        replace(c, query=None) if any(w in (c.query or "").lower() for w in whole) and random.random() < 0.6 else c
        for c in texts
    ]
    return [in_parts(cluster, random) if random.random() < 0.3 else cluster for cluster in texts]


CHOICE = Mixture
