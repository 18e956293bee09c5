"""New training and validation requests made from existing clusters."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

from gistgraph.cluster import Cluster, Document
from gistgraph.text.sentences import prose_spans
from gistgraph.text.tokens import term_of, tokenize


def piles(clusters: Sequence[Cluster], random: Random) -> list[Cluster]:
    """Each cluster, with its query and references, among the documents of two others."""
    mixed = []
    for cluster in clusters:
        others = random.sample([other for other in clusters if other is not cluster], 2)
        documents = [replace(d, id=f"{c.id}/{d.id}") for c in (cluster, *others) for d in c.documents]
        mixed.append(replace(cluster, documents=tuple(random.sample(documents, len(documents)))))
    return mixed


def few_documents(cluster: Cluster, random: Random) -> Cluster:
    """Some of the documents, without dates, as a reader's files come."""
    size = min(random.choice((1, 1, 2, 3, 4, 5, 6, 8)), len(cluster.documents))
    return replace(cluster, documents=tuple(replace(d, date=None) for d in random.sample(cluster.documents, size)))


def shortened(cluster: Cluster, random: Random) -> Cluster:
    """References say what matters most first, so their openings serve as shorter ones."""
    words = random.choice((25, 50))
    return replace(cluster, references=tuple(" ".join(text.split()[:words]) for text in cluster.references))


def in_parts(cluster: Cluster, random: Random) -> Cluster:
    """A cluster of one long document as several shorter ones."""
    (document,), parts = cluster.documents, random.randint(3, 14)
    paragraphs = document.text.split("\n\n")
    cuts = sorted({len(paragraphs) * part // parts for part in range(parts + 1)})
    pieces = (Document(f"{document.id}/{start}", "\n\n".join(paragraphs[start:end])) for start, end in pairwise(cuts))
    return replace(cluster, documents=tuple(pieces))


def narrow_question(cluster: Cluster, random: Random) -> Cluster | None:
    """A query about one point that a reference makes. The answers are the references' sentences on that point.

    NIST's own queries name what all the documents are about, and so teach a model to ignore them.
    """
    counts = Counter(stem for document in cluster.documents for stem in _stems(document.text))
    topic = [stem for stem, _ in counts.most_common(12)]
    references = [[text[a:b] for a, b in prose_spans(Document("", text))] for text in cluster.references]
    points = [sentence for sentences in references for sentence in sentences[1:]]
    for point in random.sample(points, len(points)):
        words = {term_of(word)[0]: word for word in tokenize(point) if not term_of(word)[1]}
        specific = [stem for stem in words if counts[stem] >= 3 and stem not in topic]
        if len(specific) >= 3:
            keys = random.sample(specific, random.randint(1, 3))
            query = " ".join(words[stem] for stem in words if stem in keys or (stem in topic and random.random() < 0.4))
            answers = (
                " ".join(s for s in sentences if len({*keys} & {*_stems(s)}) >= len(keys) / 2)
                for sentences in references
            )
            documents = cluster.documents[:12]
            if {*keys} & {stem for document in documents for stem in _stems(document.text)}:
                return Cluster(cluster.id, documents, query, tuple(filter(None, answers)))
    return None


def _stems(text: str) -> list[str]:
    return [stem for stem, stop in map(term_of, tokenize(text)) if not stop]
