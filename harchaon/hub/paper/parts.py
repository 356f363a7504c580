"""What the sheets are built from. All is black on white."""

from collections.abc import Sequence
from io import BytesIO

from reportlab.lib import colors
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, LongTable, SimpleDocTemplate, Table

from club import long_work
from club.pdf import LEADING, PaperSize, font_for, paragraph, printable

MARGIN = 16 * mm
PADDING = 6
"""Inside ReportLab's frame."""
ROW = 8.5 * mm
"""Room for handwriting."""

Cell = str | Flowable | list[Flowable]


class Words(Flowable):
    """Text that usually fits on one line, where it is drawn much faster than a Paragraph."""

    def __init__(self, words: str, size: float = 11, *, bold: bool = False) -> None:
        super().__init__()
        self.words, self.size, self.bold = printable(words), size, bold
        self.font = font_for(words, bold=bold)
        self.length = stringWidth(self.words, self.font, size)
        self.lines: Flowable | None = None

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        long_work.step()
        if self.length <= width:
            self.lines = None
            return width, self.size * LEADING if self.words else 0
        self.lines = paragraph(self.words, self.size, bold=self.bold)
        return self.lines.wrap(width, height)

    def drawOn(self, canvas: Canvas, x: float, y: float, _sW: float = 0) -> None:
        if self.lines:
            self.lines.drawOn(canvas, x, y)
        elif self.words:
            canvas.setFont(self.font, self.size)
            canvas.drawString(x, y + self.size * (LEADING - 1), self.words)


class Box(Flowable):
    SIDE = 11

    def __init__(self, *, ticked: bool = False) -> None:
        super().__init__()
        self.width = self.height = self.SIDE
        self.ticked = ticked

    def draw(self) -> None:
        self.canv.rect(0, 0, self.SIDE, self.SIDE, fill=self.ticked)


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


def grid(head: Sequence[str], rows: Sequence[Sequence[Cell]], shares: Sequence[float]) -> Table:
    """A ruled table across the page, whose head is repeated on each."""
    cells = [[Words(c) if isinstance(c, str) else c for c in row] for row in rows]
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
