"""JSON objects, one a line, with errors that name the file, the line and the key."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gistgraph.errors import InputError

_UNDECODED = re.compile("[\udc80-\udcff]|\0.\0")  # Bytes that UTF-8 refused, or UTF-16 with no mark.
_KINDS = {
    str: "a string",
    list: "a list",
    dict: "an object",
    int: "an integer",
    bool: "true or false",
    float: "a decimal",
}


def numbered_lines(path: str | Path) -> Iterator[tuple[int, str]]:
    """Stream the lines that are not blank. One that is not UTF-8 is passed on, for `check_decoded` to refuse."""
    try:
        file = Path(path).expanduser().open("rb")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    with io.TextIOWrapper(file, "utf-8", "surrogateescape") as lines:
        if file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            raise InputError(f"{path}: the file is UTF-16; save it as UTF-8")
        for number, line in enumerate(lines, 1):
            # Files joined with cat have byte order marks in the middle.
            if line := line.removeprefix("\ufeff").strip():
                yield number, line


def check_decoded(line: str, where: str) -> str:
    if _UNDECODED.search(line):
        raise InputError(f"{where}: not UTF-8 text; save the file as UTF-8")
    return line


@dataclass(frozen=True)
class Row:
    values: dict[str, Any]
    where: str

    @classmethod
    def parse(cls, line: str, where: str) -> "Row":
        check_decoded(line, where)
        try:
            values = json.loads(line)
        except (ValueError, RecursionError) as error:
            cause = f"{error.msg}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large"
            raise InputError(f"{where}: not valid JSON ({cause}); each line holds one whole object") from error
        if not isinstance(values, dict):
            raise InputError(f"{where}: expected a JSON object, not {_kind(values)}")
        return cls(values, where)

    @property
    def id(self) -> str:
        return str(self.required("id", str, int))

    def required(self, key: str, *kinds: type) -> Any:
        if (value := self.optional(key, *kinds)) is None:
            raise InputError(f'{self.where}: "{key}" is missing')
        return value

    def optional(self, key: str, *kinds: type) -> Any:
        value = self.values.get(key)
        return None if value is None else self._checked(value, f'"{key}"', kinds)

    def items(self, key: str, *kinds: type) -> list[Any]:
        """The list at `key`, which is empty if the key is absent."""
        values = self.optional(key, list) or []
        return [self._checked(value, f'item {n} of "{key}"', kinds) for n, value in enumerate(values, 1)]

    def children(self, key: str) -> list["Row"]:
        self.required(key, list)
        return [Row(values, f'{self.where}, item {n} of "{key}"') for n, values in enumerate(self.items(key, dict), 1)]

    def _checked(self, value: Any, name: str, kinds: tuple[type, ...]) -> Any:
        if type(value) not in kinds:
            wanted = " or ".join(_KINDS[kind] for kind in kinds)
            raise InputError(f"{self.where}: {name} must be {wanted}, not {_kind(value)}")
        return value


def read_rows(path: str | Path) -> Iterator[Row]:
    return (Row.parse(line, f"{path}, line {number}") for number, line in numbered_lines(path))


def read_unique_rows(path: str | Path) -> Iterator[Row]:
    seen = set()
    for row in read_rows(path):
        if row.id in seen:
            raise InputError(f'{row.where}: "id" {row.id} is used by an earlier line')
        seen.add(row.id)
        yield row


def _kind(value: Any) -> str:
    return _KINDS.get(type(value), "null")
