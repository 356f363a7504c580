"""What the sheets are built from. All is black on white."""

from collections.abc import Sequence
from io import BytesIO

from reportlab.graphics.shapes import Drawing, Rect
from reportlab.lib import colors
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, LongTable, SimpleDocTemplate, Table

from club.pdf import PaperSize, paragraph

MARGIN = 16 * mm
PADDING = 6
"""Inside ReportLab's frame."""
ROW = 8.5 * mm
"""Room for handwriting."""

Cell = str | Flowable | list[Flowable]


def document(story: list[Flowable], title: str, paper: PaperSize) -> bytes:
    def foot(canvas: Canvas, _: SimpleDocTemplate) -> None:
        line = paragraph(f"{title} · page {canvas.getPageNumber()}", 8)
        _width, height = line.wrap(paper[0] - 2 * (MARGIN + PADDING), MARGIN)
        line.drawOn(canvas, MARGIN + PADDING, 26 * mm - height)

    file = BytesIO()
    SimpleDocTemplate(
        file,
        pagesize=paper,
        title=title,
        leftMargin=MARGIN,
        rightMargin=MARGIN,
        topMargin=12 * mm,
        bottomMargin=26 * mm,
    ).build(story, onFirstPage=foot, onLaterPages=foot)
    return file.getvalue()


def title(words: str) -> Flowable:
    return paragraph(words, 22, bold=True, spaceAfter=4)


def heading(words: str) -> Flowable:
    return paragraph(words, 14, bold=True, spaceBefore=12, spaceAfter=4, keepWithNext=True)


def text(words: str) -> Flowable:
    return paragraph(words, spaceAfter=4)


def box(*, ticked: bool = False) -> Flowable:
    square = Rect(0, 0, 11, 11)
    square.fillColor = colors.black if ticked else None
    return Drawing(11, 11, square)


def grid(head: Sequence[str], rows: Sequence[Sequence[Cell]], shares: Sequence[float]) -> Table:
    """A ruled table across the page, whose head is repeated on each."""
    cells = [[paragraph(c) if isinstance(c, str) else c for c in row] for row in rows]
    return LongTable(
        [[paragraph(words, 10, bold=True) for words in head], *cells],
        colWidths=[f"{share / sum(shares):%}" for share in shares],
        minRowHeights=[0, *[ROW] * len(rows)],
        repeatRows=1,
        spaceAfter=6,
        style=[
            ("GRID", (0, 0), (-1, -1), 0.4, colors.grey),
            ("LINEBELOW", (0, 0), (-1, 0), 1, colors.black),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            ("TOPPADDING", (0, 0), (-1, -1), 2),
            ("BOTTOMPADDING", (0, 0), (-1, -1), 4),
        ],
    )
