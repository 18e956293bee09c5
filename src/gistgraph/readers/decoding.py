"""Bytes to text."""

from charset_normalizer import from_bytes

from gistgraph.errors import InputError


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text of the file `name`, without a byte order mark and with its line ends as they are."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (UnicodeError, LookupError) as error:
            raise InputError(f"{name}: cannot be read as {encoding} ({error})") from error
    # Unrestricted guessing misreads Windows-1252 as one of its many neighbours.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{name}: binary, or not UTF-8, UTF-16 or Windows-1252 text (name another with --encoding)")
    return str(match)
