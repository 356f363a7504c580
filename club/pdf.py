"""Paper sizes and fonts for PDFs. ReportLab's own fonts print Latin letters.

canvas.setFont(font_for(name, bold=True), 12)
canvas.drawString(x, y, printable(name))
"""

import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

rl_config.useA85 = 0  # Encoding pages as ASCII is slow, and makes the file larger.

FONTS = Path(__file__).parent / "vendor" / "fonts"
TEXT, BOLD = "Alegreya-Regular", "Alegreya-Bold"
"""The site's display face: Latin with all its accents, Greek and Cyrillic."""
FALLBACK = "DejaVuSans"
"""Adds Armenian, Georgian and many signs."""
LEADING = 1.2
"""The height of a line, as a multiple of the font's size."""
RIGHT_TO_LEFT = {"R", "AL"}
"""Unicode's bidirectional classes for the letters of Hebrew, Arabic and similar scripts."""

PaperSize = tuple[float, float]
PAPERS: dict[str, PaperSize] = {"A4": A4, "Letter": LETTER}


def paper_named(name: str | None) -> PaperSize:
    """The paper that a link's `?paper=` names, or A4."""
    return PAPERS.get((name or "").capitalize(), A4)


def undrawable(names: Iterable[str]) -> list[str]:
    """The names that would print as boxes, or backwards since ReportLab writes left to right."""
    return [
        name
        for name in dict.fromkeys(names)
        if not _register(font_for(name)).issuperset(printable(name))
        or RIGHT_TO_LEFT.intersection(map(unicodedata.bidirectional, name))
    ]


def missing_letters(words: str) -> set[str]:
    """The letters that none of the fonts has."""
    return set(printable(words)).difference(_register(TEXT), _register(FALLBACK))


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
    look = ParagraphStyle("", fontName=font, fontSize=size, leading=size * LEADING, **style)
    return Paragraph(escape(printable(words)), look)


@cache
def _register(name: str) -> frozenset[str]:
    font = TTFont(name, FONTS / f"{name}.ttf")
    pdfmetrics.registerFont(font)
    return frozenset(map(chr, font.face.charToGlyph))
