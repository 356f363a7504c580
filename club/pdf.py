"""Fonts for PDFs. ReportLab's own print only the letters of western Europe.

canvas.setFont(font_for(name, bold=True), 12)
canvas.drawString(x, y, printable(name))
"""

import unicodedata
from functools import cache
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

FONTS = Path(__file__).parent / "vendor" / "fonts"
TEXT, BOLD = "Alegreya-Regular", "Alegreya-Bold"
"""The site's display face: Latin with all its accents, Greek and Cyrillic."""
FALLBACK = "DejaVuSans"
"""Adds Armenian, Georgian and many signs."""


def printable(words: str) -> str:
    """Words on one line, each accent joined to its letter: ReportLab cannot place a loose one."""
    return unicodedata.normalize("NFC", " ".join(words.split()))


def font_for(words: str, *, bold: bool = False) -> str:
    """The name of a registered font that has these words' letters."""
    face = BOLD if bold else TEXT
    if _register(face).issuperset(printable(words)):
        return face
    _register(FALLBACK)
    return FALLBACK


def paragraph(words: str, size: float = 11, *, bold: bool = False, **style: Any) -> Paragraph:
    """A Paragraph of escaped text. Always use this, since Paragraph parses markup."""
    font = font_for(words, bold=bold)
    look = ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.2, **style)
    return Paragraph(escape(printable(words)), look)


@cache
def _register(name: str) -> frozenset[str]:
    font = TTFont(name, FONTS / f"{name}.ttf")
    pdfmetrics.registerFont(font)
    return frozenset(map(chr, font.face.charToGlyph))
