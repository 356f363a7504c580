"""Fonts for PDFs. ReportLab's own print only the letters of western Europe.

canvas.setFont(font_for(name, bold=True), 12)
canvas.drawString(x, y, printable(name))
"""

import unicodedata
from functools import cache
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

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


@cache
def _register(name: str) -> frozenset[str]:
    font = TTFont(name, FONTS / f"{name}.ttf")
    pdfmetrics.registerFont(font)
    return frozenset(map(chr, font.face.charToGlyph))
