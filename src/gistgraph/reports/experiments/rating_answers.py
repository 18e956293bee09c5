"""Reading a filled rating sheet, as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gistgraph.errors import InputError
from gistgraph.readers.decoding import decode

_NO_RATING = ("", "-", "–", "—", "na", "n/a", "#n/a")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Answer:
    item: str
    cells: dict[str, str]
    where: str

    def rating(self, column: str) -> int | None:
        cell = self.cells[column]
        with suppress(ValueError):
            if (number := float(cell.lstrip("'").replace(",", "."))) in (1, 2, 3, 4, 5):
                return int(number)
        if cell.lower() not in _NO_RATING:
            raise InputError(f'{self.where}: "{column}" must be a whole number from 1 to 5, not "{cell[:30]}"')
        return None


def read_answers(path: Path, columns: Sequence[str], encoding: str | None = None) -> Iterator[Answer]:
    """Columns are found by their headings, so they may be moved, and others added."""
    if (data := path.read_bytes()).startswith(_WORKBOOKS):
        raise InputError(f"{path}: this is a workbook; save the sheet as CSV")
    try:
        (line, header), *rows = _table(decode(data, str(path), encoding), path)
    except csv.Error as error:
        raise InputError(f"{path}: not a CSV file ({error})") from error
    headings = list(map(_plain, header))
    for column in ("Item", *columns):
        if (count := headings.count(_plain(column))) != 1:
            raise InputError(f'{path}, line {line}: expected one column "{column}", and found {count}')
    for line, row in rows:
        if any(row[len(header) :]):
            raise InputError(f"{path}, line {line}: more cells than there are headings")
        cells = dict(zip(headings, row, strict=False))
        if any(row) and cells.get("item", "").lower() != "item":
            own = {column: cells.get(_plain(column), "") for column in columns}
            yield Answer(cells.get("item", "").lstrip("'").lower(), own, f"{path}, line {line}")


def _table(text: str, path: Path) -> list[tuple[int, list[str]]]:
    """Numbered rows from the headings on. The separator is the one under which there are headings."""
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        for start, (_, row) in enumerate(rows):
            if len(row) > 1 and "item" in map(_plain, row):
                return rows[start:]
    raise InputError(f'{path}: not a rating sheet (no row has the heading "Item")')


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower())
