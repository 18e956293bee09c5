"""Bytes to text."""

from charset_normalizer import from_bytes

from gistgraph.errors import InputError

# The default, 0.2, refuses manuals for their code.
_MOST_MESS = 0.5


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text of the file `name`, without a byte order mark and with its line ends as they are."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (UnicodeError, LookupError) as error:
            raise InputError(f"{name}: cannot be read as {encoding} ({error})") from error
    text = _guess(data)
    if text is None or "\0" in text:
        raise InputError(f"{name}: binary, or not UTF-8, UTF-16 or Windows-1252 text (name another with --encoding)")
    return text


def _guess(data: bytes) -> str | None:
    # Guessing takes UTF-8 with few accents for Windows-1252, and, unless restricted, Windows-1252 for its neighbours.
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        match = from_bytes(data, cp_isolation=["utf_16", "cp1252"], threshold=_MOST_MESS).best()
        return None if match is None else str(match)
