"""PDFium's plain text of a page, by rows, and the way back from it to a character's position."""

import ctypes
import re
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

# Python takes the codes of TeX's ligatures for white space.
_INK = r"[\S\x1c-\x1f]"
_ROW = re.compile(rf"{_INK}(?:[^\r\n]*{_INK})?")


class TextRow(NamedTuple):
    text: str
    offset: int


def text_rows(text: str) -> list[TextRow]:
    return [TextRow(row[0], row.start()) for row in _ROW.finditer(text)]


def char_index(layer: pdfium.PdfTextPage, offset: int) -> int:
    """PDFium counts a page's characters in one way, and its text in another."""
    index: int = raw.FPDFText_GetCharIndexFromTextIndex(layer.raw, offset)
    return max(index, 0)


def baseline_at(layer: pdfium.PdfTextPage, index: int) -> float:
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(layer.raw, index, x, y)
    return y.value
