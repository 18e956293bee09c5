"""How large a file may be."""

from dataclasses import dataclass

from gistgraph.errors import LimitError

MEGABYTE = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Limits:
    file_mb: int = 200
    unpacked_mb: int = 500

    def check_file(self, name: str, size: int) -> None:
        if size > self.file_mb * MEGABYTE:
            raise LimitError(f"{name}: larger than {self.file_mb} MB; raise the limit with --max-file-mb")

    def check_unpacked(self, name: str, size: int) -> None:
        if size > self.unpacked_mb * MEGABYTE:
            raise LimitError(
                f"{name}: unpacks to more than {self.unpacked_mb} MB; raise the limit with --max-unpacked-mb"
            )
