"""HTML: the page's own markup gives the paragraphs, and trafilatura says which of them are the article."""

import re
from collections.abc import Iterator
from itertools import pairwise

import trafilatura
from charset_normalizer.utils import any_specified_encoding
from lxml import etree, html

from gistgraph.cluster import Document
from gistgraph.errors import InputError
from gistgraph.readers.decoding import decode
from gistgraph.readers.paragraphs import Paragraph, Role, join_paragraphs

_NEVER_ARTICLE = (
    "//head|//script|//style|//noscript|//template|//svg|//nav|//footer|//aside|//button|//select|//textarea|//iframe"
    "|//dialog|//del|//rt|//body//*[@hidden or @aria-hidden='true' or contains(translate(@style,' ',''),'display:none')"
    " or @role='navigation' or @role='contentinfo' or @role='banner' or @role='dialog']"
    "|//sup[a]|//a[normalize-space()='¶' or normalize-space()='#']"
)
_ROLES = {
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6", "pre", "dt", "th", "caption", "figcaption"], Role.OTHER),
    "li": Role.ITEM,
    "td": Role.CELL,
}
_BLOCKS = {
    *_ROLES,
    *("address", "article", "blockquote", "body", "center", "dd", "details", "div", "dl", "figure", "form"),
    *("header", "hr", "main", "ol", "p", "section", "summary", "table", "tr", "ul"),
}
_PUBLISHED = "//meta[@property='article:published_time' or @itemprop='datePublished']/@content"
_LINE_BREAK = "\u2028"
_PARAGRAPH_BREAK = re.compile(rf"{_LINE_BREAK}(?:\s*{_LINE_BREAK}|(?=\s*[^\sa-z]))")
_WORD = re.compile(r"\w+")


def read_webpage(name: str, data: bytes, encoding: str | None = None) -> Document:
    page = _parse(name, decode(data, name, encoding or _declared_encoding(data)))
    date = re.match(r"\d{4}-\d\d-\d\d", "".join(page.xpath(_PUBLISHED)[:1]))
    for element in page.xpath(_NEVER_ARTICLE):
        element.clear(keep_tail=True)
    paragraphs = list(_paragraphs(page))
    # trafilatura's own text runs headings into sentences on short pages, and loses the words in some inline tags.
    article = trafilatura.extract(page, favor_recall=True, include_comments=False) or ""
    if pairs := _word_pairs(article):
        paragraphs = [p for p in paragraphs if p.role is Role.OTHER or _is_among(p.text, pairs)]
    return join_paragraphs(name, paragraphs, date[0] if date else None)


def _parse(name: str, markup: str) -> html.HtmlElement:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        page = html.document_fromstring(markup.encode(), parser)
    except etree.LxmlError as error:
        raise InputError(f"{name}: not readable as HTML ({error})") from error
    # The parser drops the rest of the page without raising.
    if any("Excessive depth" in entry.message for entry in parser.error_log):
        raise InputError(f"{name}: not readable as HTML (its tags are nested too deeply)")
    return page


def _declared_encoding(data: bytes) -> str | None:
    """A page's own word counts only for what `decode` does not try; pages often misname those that it does."""
    declared = any_specified_encoding(data) if b"charset" in data[:4096].lower() else None
    return None if not declared or declared.startswith(("utf", "ascii", "latin_1", "cp1252")) else declared


def _paragraphs(page: html.HtmlElement) -> Iterator[Paragraph]:
    pieces: list[str] = []
    roles, unlinked, links = [Role.PROSE], False, 0
    for event, element in etree.iterwalk(page, ("start", "end")):
        opens = event == "start"
        if element.tag in _BLOCKS:
            # A block that is nothing but links is a menu entry.
            if unlinked or roles[-1] is Role.OTHER:
                yield from _split_at_breaks("".join(pieces), roles[-1])
            pieces, unlinked = [], False
            roles = [*roles, _role(element, roles[-1])] if opens else roles[:-1]
        if element.tag == "a" and element.get("href"):
            links += 1 if opens else -1
        pieces.append(_LINE_BREAK if opens and element.tag == "br" else (element.text if opens else element.tail) or "")
        unlinked = unlinked or (not links and any(map(str.isalnum, pieces[-1])))


def _role(element: html.HtmlElement, inherited: Role) -> Role:
    # A cell with a heading or many paragraphs lays out the page.
    if element.tag == "td" and element.xpath("h1|h2|h3|p[3]"):
        return Role.PROSE
    return _ROLES.get(element.tag, inherited)


def _split_at_breaks(text: str, role: Role) -> Iterator[Paragraph]:
    return (Paragraph(part, role) for part in _PARAGRAPH_BREAK.split(text))


def _word_pairs(text: str) -> set[tuple[str, str]]:
    words = _WORD.findall(text)
    return {*pairwise(words), *((word, "") for word in words)}


def _is_among(text: str, pairs: set[tuple[str, str]]) -> bool:
    words = _WORD.findall(text)
    own = list(pairwise(words)) or [(word, "") for word in words]
    return sum(pair in pairs for pair in own) >= 0.6 * len(own)
