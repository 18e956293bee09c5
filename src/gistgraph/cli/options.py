"""The options that `summarize` and `batch` share."""

from enum import StrEnum
from typing import Annotated

import typer


class TrimMode(StrEnum):
    NONE = "none"
    SAFE = "safe"
    FULL = "full"


# The summarizer's own default, repeated here so that `--help` imports no numerical library.
MAX_SENTENCES = 500_000

Query = Annotated[str | None, typer.Option("--query", "-q", metavar="TEXT", help="A question or topic to focus on.")]
Words = Annotated[
    int | None, typer.Option("--words", "-w", min=1, metavar="N", help="At most this many words.  [default: 100]")
]
Sentences = Annotated[
    int | None, typer.Option("--sentences", "-s", min=1, metavar="N", help="This many sentences instead.")
]
Model = Annotated[
    str,
    typer.Option("--model", metavar="NAME_OR_FOLDER", help="A method such as lexrank, or a trained model's folder."),
]
Trim = Annotated[TrimMode, typer.Option("--trim", help="Shorten sentences by deleting asides and attributions.")]
MaxSentences = Annotated[
    int, typer.Option("--max-sentences", min=1, metavar="N", help="Refuse input with more sentences than this.")
]
