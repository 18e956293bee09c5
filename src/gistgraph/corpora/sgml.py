"""Newswire in the SGML of TREC, AQUAINT and AQUAINT-2. It is not well-formed, so no XML parser reads it."""

import html
import re
from datetime import date, datetime

from gistgraph.cluster import Document
from gistgraph.errors import InputError

_FLAGS = re.IGNORECASE | re.DOTALL
_BODY = re.compile(r"<(LP|LEADPARA|TEXT)>(.*?)</\1>", _FLAGS)
_NOT_PROSE = re.compile(r"<(TABLE|ANNOTATION|F|H\d)\b[^>]*>.*?</\1>", _FLAGS)
_FBIS_PREAMBLE = re.compile(r"\A.*?\[(?:Text|Excerpts?)\]|^(?:Language|Article Type):[^\n]*", re.DOTALL | re.MULTILINE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_ENTITY = re.compile(r"&#?\w+;")
_PARAGRAPH_TAG = re.compile(r"</?P>", re.IGNORECASE)
_INDENT = re.compile(r"\n\s")
_SJMN_MARK = re.compile(r";\s{2,}")
_DATE_IN_ID = re.compile(r"(?:AP|WSJ)(?P<ymd>\d{6})-|LA(?P<mdy>\d{6})-|[A-Z_]+(?P<full>\d{8})\.")
_DATE_FORMATS = {"ymd": "%y%m%d", "mdy": "%m%d%y", "full": "%Y%m%d"}
_DATE_TAGS = (("DATE", "%y%m%d"), ("PUBDATE", "%y%m%d"), ("DATE1", "%d %b %Y"), ("DATE1", "%d %B %Y"))


def parse_article(markup: str, where: str) -> Document:
    """The running text of one <DOC>, with a blank line between paragraphs."""
    named = re.search(r'<DOC\s+id\s*=\s*"([^"]+)"', markup, re.IGNORECASE)
    name = named[1] if named else element(markup, "DOCNO")
    paragraphs = [paragraph for _, body in _BODY.findall(markup) for paragraph in _paragraphs(body, name)]
    if not name or not paragraphs:
        raise InputError(f"{where}: not a NIST article (it needs a <DOCNO> or <DOC id>, and words in <TEXT>)")
    return Document(name, "\n\n".join(paragraphs), _date(name, markup))


def element(markup: str, tag: str) -> str:
    """The words in the first `tag`, or none."""
    found = re.search(rf"<({tag})>(.*?)</\1>", markup, _FLAGS)
    return _plain(found[2]) if found else ""


def _paragraphs(body: str, name: str) -> list[str]:
    body = _NOT_PROSE.sub("\n\n", body)
    if name.startswith("FBIS"):
        body = _FBIS_PREAMBLE.sub("", body)
    mark = _PARAGRAPH_TAG if _PARAGRAPH_TAG.search(body) else _SJMN_MARK if name.startswith("SJMN") else _INDENT
    return [words for piece in mark.split(body) if (words := _plain(piece))]


def _plain(markup: str) -> str:
    return " ".join(_ENTITY.sub(_character, _TAG.sub(" ", markup)).split())


def _character(entity: re.Match[str]) -> str:
    character = html.unescape(entity[0])
    # What HTML does not know, such as &UR; and &QL;, is a typesetter's code.
    return character if len(character) == 1 else " "


def _date(name: str, markup: str) -> str | None:
    written = [(element(markup, tag), form) for tag, form in _DATE_TAGS]
    if (found := _DATE_IN_ID.match(name)) and found.lastgroup:
        written.insert(0, (found[found.lastgroup], _DATE_FORMATS[found.lastgroup]))
    days = (_parse_day(text, form) for text, form in written if text)
    return next((day.isoformat() for day in days if day), None)


def _parse_day(text: str, form: str) -> date | None:
    try:
        return datetime.strptime(text, form).date()
    except ValueError:
        return None
