"""Player cards, the size of a bank card, eight to a sheet. They hold nothing that goes stale."""

import re
from collections import defaultdict
from io import BytesIO

import segno
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from club import long_work
from club.models import Character, Club, Player
from club.pdf import PaperSize
from club.web import is_local
from harchaon.hub.paper.parts import Words

WIDTH, HEIGHT, EDGE, CODE = 85.6 * mm, 54 * mm, 4 * mm, 32 * mm
COLUMNS, ROWS = 2, 4
SMALLEST = 6
MASK = 2
"""A reader takes any of a QR code's eight masks. Trying them all for the neatest is slow."""


def draw(club: Club, links: dict[Player, str], paper: PaperSize) -> bytes:
    playing = defaultdict(list)
    characters = Character.objects.filter(player__in=links, retired=False)
    for character in characters.select_related("character_class"):
        playing[character.player_id].append(f"{character}, {character.character_class}")
    advice = "Print at full size, and cut along the lines. Each card is its player’s private link."
    if not links:
        advice = "Nobody has a character yet, so there are no cards to print."
    elif any(map(is_local, links.values())):
        advice = "These codes open only on this computer. Print from the address that phones use."

    file = BytesIO()
    canvas = Canvas(file, pagesize=paper)
    left, top = (paper[0] - COLUMNS * WIDTH) / 2, paper[1] - 28 * mm
    canvas.setTitle(f"{club.name} · player cards")
    cards, each = list(links.items()), COLUMNS * ROWS
    for first in range(0, len(cards) or 1, each):
        _fit(canvas, advice, 10, left, top + 8 * mm, COLUMNS * WIDTH, 6 * mm)
        for place, (player, link) in enumerate(cards[first : first + each]):
            long_work.step(first + place, len(cards))
            row, column = divmod(place, COLUMNS)
            canvas.saveState()
            canvas.translate(left + column * WIDTH, top - (row + 1) * HEIGHT)
            _card(canvas, club, player, " · ".join(playing[player.pk]), link)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _card(canvas: Canvas, club: Club, player: Player, characters: str, link: str) -> None:
    canvas.setLineWidth(0.3)
    canvas.setStrokeGray(0.5)
    canvas.rect(0, 0, WIDTH, HEIGHT)
    across, beside = WIDTH - 2 * EDGE, WIDTH - CODE - 3 * EDGE
    _fit(canvas, club.name, 11, EDGE, HEIGHT - 3 * mm, across, 6 * mm, bold=True)
    top = HEIGHT - 11 * mm
    used = _fit(canvas, player.name, 17, EDGE, top, beside, 18 * mm, bold=True) + 2 * mm
    _fit(canvas, characters, 9.5, EDGE, top - used, beside, CODE + 2 * mm - used)
    hint = "Show this to check in, or scan it for your rank."
    _fit(canvas, hint, 8, EDGE, 7 * mm, across, 4 * mm)
    _code(canvas, link, WIDTH - EDGE - CODE, top - mm)


def _fit(
    canvas: Canvas,
    words: str,
    size: float,
    left: float,
    top: float,
    width: float,
    height: float,
    *,
    bold: bool = False,
) -> float:
    """Shrinks words into a box, cuts them short if that is not enough, and gives their height."""
    while (used := (lines := Words(words, size, bold=bold)).wrap(width, height)[1]) > height:
        if size > SMALLEST:
            size -= 1
        else:
            words = words[: len(words) * 9 // 10 - 1] + "…"
    lines.drawOn(canvas, left, top - used)
    return used


def _code(canvas: Canvas, link: str, left: float, top: float) -> None:
    """One path, since separate squares print with hairlines between them."""
    matrix = segno.make(link, error="m", micro=False, mask=MASK).matrix
    canvas.translate(left, top)
    canvas.scale(CODE / len(matrix), -CODE / len(matrix))
    runs = (
        f"{run.start()} {y} {len(run[0])} 1 re"
        for y, row in enumerate(matrix)
        for run in re.finditer(b"\1+", row)
    )
    canvas.addLiteral(f"{' '.join(runs)} f")  # PDF's own operators: a rectangle, and fill.
