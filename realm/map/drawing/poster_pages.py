"""The poster as a PDF: on one large sheet, or in tiles for an ordinary printer."""

from functools import lru_cache
from io import BytesIO
from itertools import product
from math import ceil

from defusedxml.ElementTree import fromstring
from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A0, A1, A2, landscape
from reportlab.pdfgen.canvas import Canvas

from club import pdf
from club.pdf import PaperSize
from realm.map.drawing.printing import draw_on
from realm.map.drawing.svg import PAPER

SHEETS = {"A2": A2, "A1": A1, "A0": A0}
LEGIBLE = 7
"""The size in points that tiles give a hex's name."""
MOST_ENLARGED = 3
"""Tiles make a poster that is between one and this many times as wide as on A2."""
MARGIN = 30
"""In points. A home printer cannot print to the edge of the paper."""
_FORM = "poster"


@lru_cache(maxsize=2)  # It takes seconds, and is the same for everyone until the map changes.
def poster_pdf(svg: str, paper: str = "A2") -> bytes:
    """One page if `paper` is in `SHEETS`, and tiles if it is in `pdf.PAPERS`."""
    root = fromstring(svg.replace(' xmlns="http://www.w3.org/2000/svg"', "", 1))
    _, _, width, height = map(float, root.attrib["viewBox"].split())
    written = BytesIO()
    canvas = Canvas(written, pageCompression=1)
    canvas.setTitle(root.findtext("title", ""))
    draw_on(canvas, root, _FORM)
    if paper in pdf.PAPERS:
        _, on_a2 = _fit(A2, width, height)
        legible = LEGIBLE / float(root.attrib["data-hex-name-size"])
        scale = min(max(on_a2, legible), MOST_ENLARGED * on_a2)
        _print_tiles(canvas, pdf.PAPERS[paper], width * scale, height * scale, scale)
    else:
        page, scale = _fit(SHEETS.get(paper, A2), width, height)
        canvas.setPageSize(page)
        canvas.setFillColor(HexColor(PAPER))
        canvas.rect(0, 0, *page, stroke=0, fill=1)
        _place(canvas, (page[0] - width * scale) / 2, (page[1] + height * scale) / 2, scale)
    canvas.save()
    return written.getvalue()


def _fit(sheet: PaperSize, width: float, height: float) -> tuple[PaperSize, float]:
    """The sheet, turned to suit the poster, and the scale at which the poster fills it."""
    page = landscape(sheet) if width > height else sheet
    return page, min(page[0] / width, page[1] / height) * 0.97


def _place(canvas: Canvas, left: float, top: float, scale: float) -> None:
    canvas.translate(left, top)
    canvas.scale(scale, -scale)
    canvas.doForm(_FORM)


def _print_tiles(
    canvas: Canvas, page: PaperSize, width: float, height: float, scale: float
) -> None:
    across, down = page[0] - 2 * MARGIN, page[1] - 2 * MARGIN
    rows, columns = ceil(height / down), ceil(width / across)
    canvas.setPageSize(page)
    for row, column in product(range(rows), range(columns)):
        label = f"Row {row + 1} of {rows}, column {column + 1} of {columns}. Cut along the line."
        canvas.setFont(pdf.font_for(label), 8)
        canvas.drawString(MARGIN, MARGIN - 10, label)
        canvas.setLineWidth(0.5)
        frame = canvas.beginPath()
        frame.rect(MARGIN, MARGIN, across, down)
        canvas.clipPath(frame, stroke=1)
        _place(canvas, MARGIN - column * across, page[1] - MARGIN + row * down, scale)
        canvas.showPage()
