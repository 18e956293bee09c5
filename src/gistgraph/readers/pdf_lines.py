"""The lines of a PDF, with the places and type that tell their purpose."""

import ctypes
import math
import re
import warnings
from contextlib import closing
from dataclasses import dataclass
from statistics import median

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from gistgraph.errors import GistgraphWarning, InputError
from gistgraph.readers.limits import Limits

SOFT_HYPHEN = "\x02"
"""PDFium's mark for a hyphen that ends a line."""
_LINE = re.compile(rf"[^\s{SOFT_HYPHEN}][^\r\n{SOFT_HYPHEN}]*{SOFT_HYPHEN}?")
_UNPRINTABLE = re.compile("[\0\x01\x03-\x08\x0e-\x1f\ufffe\uffff]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\uf0b7": "•", "\uf0a7": "•"})
_FIXED_PITCH = re.compile(rb"Mono(?!type)|MonL|Courier|Consol|Menlo|(?:CM|SF)S?L?TT", re.IGNORECASE)
_BOLD = re.compile(rb"Bold|Black|-Medi\b|CMB|SFBX", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    page: int
    baseline: float
    """In points, rising up the page."""
    width: float
    size: float
    bold: bool
    fixed_pitch: bool


def read_lines(name: str, data: bytes, limits: Limits) -> list[list[Line]]:
    """Each page's lines, in reading order."""
    pages, scanned, size = [], 0, 0
    try:
        with closing(pdfium.PdfDocument(data)) as file:
            for number, page in enumerate(file):
                with closing(page), closing(page.get_textpage()) as characters:
                    limits.check_unpacked(name, size := size + characters.count_chars())
                    pages.append(_page_lines(characters, number))
                    scanned += not pages[-1] and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise InputError(f"{name}: {'encrypted with a password' if locked else 'damaged, or not a PDF'}") from error
    if not any(pages):
        raise InputError(f"{name}: has no text layer (a scan needs OCR first)")
    if scanned:
        warnings.warn(f"{name}: {scanned} of {len(pages)} pages are images with no text layer", GistgraphWarning, 2)
    return pages


def _page_lines(characters: pdfium.PdfTextPage, number: int) -> list[Line]:
    # Read one by one, since the offsets of PDFium's whole-page text drift from those of its characters.
    handle = characters.raw
    text = "".join([chr(min(raw.FPDFText_GetUnicode(handle, i), 0x10FFFF)) for i in range(characters.count_chars())])
    return [_line(characters, found, number) for found in _LINE.finditer(_UNPRINTABLE.sub(" ", text))]


def _line(characters: pdfium.PdfTextPage, found: re.Match[str], page: int) -> Line:
    inked = [i for i, character in enumerate(found[0], found.start()) if not character.isspace()]
    samples = [inked[(len(inked) - 1) * quarter // 4] for quarter in range(5)]
    lefts, baselines, sizes = zip(*(_geometry(characters, i) for i in samples), strict=True)
    fonts = [_font(characters, i) for i in samples]
    text = found[0].strip().translate(_LIGATURES).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    bold, fixed_pitch = all(map(_BOLD.search, fonts)), all(map(_FIXED_PITCH.search, fonts))
    return Line(text, page, median(baselines), max(lefts) - min(lefts), round(median(sizes), 1), bold, fixed_pitch)


def _geometry(characters: pdfium.PdfTextPage, index: int) -> tuple[float, float, float]:
    """A character's place along and across its own direction of writing, which a turned page changes, and its size."""
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(characters.raw, index, x, y)
    raw.FPDFText_GetMatrix(characters.raw, index, matrix)
    scale = math.hypot(matrix.a, matrix.b) or 1.0
    along, across = x.value * matrix.a + y.value * matrix.b, y.value * matrix.a - x.value * matrix.b
    return along / scale, across / scale, raw.FPDFText_GetFontSize(characters.raw, index) * scale


def _font(characters: pdfium.PdfTextPage, index: int) -> bytes:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(characters.raw, index, name, len(name), None)
    return name.value
