"""How large the input may be."""

import re
from dataclasses import dataclass
from itertools import islice

from gistgraph.errors import LimitError

MEGABYTE = 1_000_000
_PLAIN_SENTENCE_END = re.compile(r"\.(?<=[a-z]{3}\.)\s+[A-Z]")
# Some plain ends lie in code or tables, or follow a title such as "Prof."
_SURE_EXCESS = 1.25


@dataclass(frozen=True, kw_only=True)
class Limits:
    file_mb: int = 200
    unpacked_mb: int = 500
    sentences: int | None = None
    """Input that is plainly over it is refused before it is split, when the exact count is taken."""

    def check_file(self, name: str, size: int) -> None:
        if size > self.file_mb * MEGABYTE:
            raise LimitError(f"{name}: larger than {self.file_mb} MB; raise the limit with --max-file-mb")

    def check_unpacked(self, name: str, size: int) -> None:
        if size > self.unpacked_mb * MEGABYTE:
            advice = "raise the limit with --max-unpacked-mb"
            raise LimitError(f"{name}: unpacks to more than {self.unpacked_mb} MB; {advice}")

    def check_sentences(self, text: str, earlier: int = 0) -> int:
        """A quick count of the sentence ends in `text`, added to that of the `earlier` texts."""
        if self.sentences is None:
            return 0
        most = int(_SURE_EXCESS * self.sentences) + 1000
        count = earlier + sum(1 for _ in islice(_PLAIN_SENTENCE_END.finditer(text), most + 1))
        if count > most:
            raise LimitError(f"more than {self.sentences:,} sentences; raise the limit with --max-sentences")
        return count
