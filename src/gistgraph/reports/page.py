"""A summary as one HTML file that needs nothing else."""

import base64
import hashlib
from pathlib import Path

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gistgraph.reports.citations import cite, visible
from gistgraph.reports.drawing import HEIGHT, WIDTH, draw_graph
from gistgraph.reports.passages import choose_passages
from gistgraph.reports.themes import find_themes, salient
from gistgraph.summarizer import Explanation

_TEMPLATES = Path(__file__).parent / "templates"
_DRAWN_SENTENCES = 120
_EXCERPTS = 600
_LEVEL_QUANTILES = (0.5, 0.75, 0.9)


def as_html(explanation: Explanation) -> str:
    text, scores = explanation.text, explanation.scores
    themes, drawn = find_themes(explanation), salient(explanation, _DRAWN_SENTENCES)
    documents = choose_passages(explanation, salient(explanation, _EXCERPTS))
    script = (_TEMPLATES / "report.js").read_text("utf-8")
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    return environment.get_template("report.html").render(
        query=text.query and visible(" ".join(text.query.split())),
        citations=list(zip(explanation.chosen, cite(explanation.summary, text.documents), strict=True)),
        words=len(explanation.summary.text.split()),
        place_in_summary={sentence: place for place, sentence in enumerate(explanation.chosen, 1)},
        document_count=len(text.documents),
        sentence_count=len(text),
        scores=scores,
        documents=documents,
        shades=_levels(scores, [p.sentence for d in documents for p in d.pieces if p.sentence is not None]),
        drawing=draw_graph(text, drawn),
        sizes=_levels(scores, drawn),
        frame=(WIDTH, HEIGHT),
        themes=themes,
        theme_of={sentence: number for number, theme in enumerate(themes) for sentence in theme.sentences},
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _levels(scores: np.ndarray, shown: list[int]) -> np.ndarray:
    """[N] from 0 to 3, by rank among the sentences `shown`, since rankers spread their scores differently."""
    return np.searchsorted(np.quantile(scores[shown], _LEVEL_QUANTILES), scores)
