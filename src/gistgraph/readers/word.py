"""Word documents, read as if their tracked changes had been accepted."""

import re
import zipfile
import zlib
from io import BytesIO
from typing import Any

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml.etree import LxmlError

from gistgraph.cluster import Document
from gistgraph.errors import InputError
from gistgraph.readers.limits import Limits
from gistgraph.readers.paragraphs import Paragraph, Role, join_paragraphs

# Word wraps an encrypted document in the container of the old .doc format.
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
_OTHER_STYLE = re.compile(
    r"heading|title|subtitle|caption|toc|table of|macro|html preformatted|.*\bcode\b", re.IGNORECASE
)
_PARAGRAPHS = ".//w:p[not(ancestor::w:txbxContent)]"
# python-docx's own `text` leaves out tracked insertions, and so can turn "was not approved" into "was approved".
_RUN_CONTENT = (
    ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent"
    " or w:rPr/w:vanish[not(@w:val='0' or @w:val='false')])]/*"
)
_CHARACTERS = {qn("w:tab"): " ", qn("w:br"): " ", qn("w:cr"): " ", qn("w:noBreakHyphen"): "-"}


def read_word(name: str, data: bytes, limits: Limits) -> Document:
    if data.startswith(_OLD_CONTAINER):
        raise InputError(f"{name}: encrypted, or in the old .doc format (save it as .docx with no password)")
    file = _open(name, data, limits)
    other = {style.style_id for style in file.styles if _OTHER_STYLE.match(style.name or "")}
    listed = {style.style_id for style in file.styles if (style.name or "").startswith("List")}
    paragraphs = file.element.xpath(_PARAGRAPHS)
    return join_paragraphs(name, [Paragraph(_text(p), _role(p, other, listed)) for p in paragraphs])


def _open(name: str, data: bytes, limits: Limits) -> Any:
    problem = InputError(f"{name}: damaged, or not a Word document")
    try:
        size = sum(member.file_size for member in zipfile.ZipFile(BytesIO(data)).infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise problem from error
    limits.check_unpacked(name, size)
    try:
        return docx.Document(BytesIO(data))
    except (zipfile.BadZipFile, zlib.error, OpcError, LxmlError, KeyError, ValueError, RuntimeError, EOFError) as error:
        raise problem from error


def _text(paragraph: Any) -> str:
    parts = paragraph.xpath(_RUN_CONTENT)
    return "".join(part.text or "" if part.tag == qn("w:t") else _CHARACTERS.get(part.tag, "") for part in parts)


def _role(paragraph: Any, other: set[str], listed: set[str]) -> Role:
    if paragraph.style in other or paragraph.xpath("w:pPr/w:outlineLvl[@w:val<9]"):
        return Role.OTHER
    if paragraph.xpath("ancestor::w:tc"):
        return Role.CELL
    return Role.ITEM if paragraph.style in listed or paragraph.xpath("w:pPr/w:numPr") else Role.PROSE
