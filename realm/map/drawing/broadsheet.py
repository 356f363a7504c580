"""The gazette as one picture: a broadsheet that is laid out as SVG, and painted as a PNG."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil

from reportlab.pdfbase.pdfmetrics import stringWidth

from club import pdf
from realm.map.drawing import heraldry, painting
from realm.map.drawing.front_page import GazettePage, StandingsRow
from realm.map.drawing.geometry import Box
from realm.map.drawing.svg import BLOOD, FADED_INK, INK, PAPER, sheet, tag, text

WIDTH, EDGE, GUTTER = 1200, 52, 34
INNER = WIDTH - 2 * EDGE
COLUMN = (INNER - 2 * GUTTER) / 3
MIDDLE = WIDTH / 2
MAP_HEIGHT = 790
BODY, LEADING = 22, 28
MOST_LINES = 76
"""Of the story, in its two columns together."""
MOST_BATTLES = 6
PIXELS = 1200
"""The picture's width. The time that it takes to paint grows with the square of this."""
BOX = "□"
BOXES_NOTE = (
    f"Each {BOX} is a letter that this picture cannot draw. The club’s site has the full names."
)


@dataclass(frozen=True)
class Inset:
    """The part of the map that the picture shows."""

    markup: str
    box: Box
    key: list[tuple[str, str]]
    caption: str


def png(page: GazettePage, inset: Inset | None) -> bytes:
    fonts = (pdf.FONTS / f"{name}.ttf" for name in (pdf.TEXT, pdf.BOLD, pdf.FALLBACK))
    return painting.paint(_broadsheet(page, inset), PIXELS, fonts)


def _width(words: str, size: float, bold: bool) -> float:
    return stringWidth(words, pdf.font_for(words, bold=bold), size)


def _wrap(words: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Breaks the words into lines. Only a word that is wider than a whole line is split."""
    lines = [""]
    for word in pdf.printable(words).split():
        if _width(longer := f"{lines[-1]} {word}".lstrip(), size, bold) <= width:
            lines[-1] = longer
            continue
        lines.append("")
        for letter in word:
            if _width(lines[-1] + letter, size, bold) > width:
                lines.append("")
            lines[-1] += letter
    return list(filter(None, lines))


def _text(words: str, x: float, y: float, size: float, bold: bool = False, **style: str) -> str:
    look = {"font_weight": "700" if bold else "400", "text_anchor": "start"} | style
    return text(words, x, y, size, **look)


def _shrunk(words: str, width: float, size: float, bold: bool = False) -> float:
    """The size, or a smaller one at which the words fit on one line."""
    return size * min(1, width / (_width(words, size, bold) or 1))


def _rule(d: str, weight: float = 1) -> str:
    return tag("path", d=d, stroke=INK, stroke_width=weight, stroke_linecap="butt")


@dataclass
class _Column:
    """Sets one thing beneath another. `y` is the foot of the last."""

    left: float
    width: float
    y: float
    parts: list[str] = field(default_factory=list)

    def words(self, words: str, size: float = BODY, bold: bool = False, **style: str) -> None:
        centred = style.get("text_anchor") == "middle"
        for line in _wrap(words, self.width, size, bold):
            self.y += size * (1.08 if size > 2 * BODY else LEADING / BODY)
            x = self.left + centred * self.width / 2
            self.parts.append(_text(line, x, self.y, size, bold, **style))

    def rule(self, above: float, weight: float = 1) -> None:
        self.y += above
        self.parts.append(_rule(f"M{self.left} {self.y}h{self.width}", weight))

    def heading(self, words: str) -> None:
        self.y += LEADING / 2
        self.words(words.upper(), bold=True, fill=BLOOD, letter_spacing="2")
        self.rule(LEADING / 4)
        self.y += LEADING / 4


def _broadsheet(page: GazettePage, inset: Inset | None) -> str:
    top = _Column(EDGE, INNER, EDGE)
    _masthead(top, page)
    if inset:
        _map(top, inset)
    top.rule(24, 3)
    columns = [_Column(EDGE + place * (COLUMN + GUTTER), COLUMN, top.y + 4) for place in range(3)]
    _story(columns[0], columns[1], page)
    _results(columns[2], page)
    foot = max(column.y for column in columns) + 24
    gutters = "".join(f"M{each.left - GUTTER / 2} {top.y + 20}V{foot}" for each in columns[1:])
    height = ceil(foot + EDGE + 16)
    body = "".join(part for column in (top, *columns) for part in column.parts)
    if missing := pdf.missing_letters(body):
        body = body.translate(dict.fromkeys(map(ord, missing), BOX))
        body += _text(BOXES_NOTE, EDGE, foot + 48, BODY)
    return sheet(
        tag("path", d=Box(0, 0, WIDTH, height).path, fill=PAPER),
        body,
        tag("defs", heraldry.definitions([row.arms for row in page.leaders])),
        _rule(gutters, 0.6),
        _rule(f"M{EDGE} {foot + 16}h{INNER}", 3),
        viewBox=f"0 0 {WIDTH} {height}",
    )


def _masthead(top: _Column, page: GazettePage) -> None:
    size = _shrunk(page.title, INNER, 92, bold=True)
    top.y += size * 0.8
    top.parts.append(_text(page.title, MIDDLE, top.y, size, bold=True, text_anchor="middle"))
    top.rule(size * 0.3, 4)
    top.rule(6)
    day_size = _shrunk(page.day, INNER - 160, 23)
    top.parts += [
        _text(f"No. {page.number}", EDGE, top.y + 29, 23, bold=True),
        _text(page.day, WIDTH - EDGE, top.y + 29, day_size, text_anchor="end"),
    ]
    top.rule(43)
    top.y += 14
    size = 68 if len(page.headline) < 64 else 50
    top.words(page.headline, size, bold=True, text_anchor="middle", fill=BLOOD)
    top.y += 18
    top.words(page.lead, 28, text_anchor="middle")


def _map(top: _Column, inset: Inset) -> None:
    box = inset.box
    scale = min(INNER / box.width, MAP_HEIGHT / box.height, 2)
    width, height = round(box.width * scale), round(box.height * scale)
    frame = Box((WIDTH - width) // 2, round(top.y + 30), width, height)
    place = {"x": frame.left, "y": frame.top, "width": width, "height": height}
    drawn = tag("svg", inset.markup, viewBox=box.view_box, overflow="visible", **place)
    top.parts += [drawn, _rule(frame.path, 2)]
    top.y, x = frame.bottom + 34, float(EDGE)
    for name, sample in inset.key:
        top.parts += [
            tag("g", sample, transform=f"translate({x + 15} {top.y - 6}) scale(0.3)"),
            _text(name, x + 38, top.y, 20),
        ]
        x += _width(name, 20, False) + 62
    size = _shrunk(inset.caption, WIDTH - EDGE - x, 20)
    top.parts.append(
        _text(inset.caption, WIDTH - EDGE, top.y, size, text_anchor="end", fill=FADED_INK)
    )


def _story_lines(page: GazettePage) -> Iterator[tuple[str, bool]]:
    """Each line of the story, and whether it is a heading. An empty line ends a paragraph.

    When there is too much to tell, each section gets its share, and says how much it left out.
    """
    room = MOST_LINES
    for place, section in enumerate(page.sections):
        share, told = room // (len(page.sections) - place), 0
        lines: list[str] = []
        for paragraph in section.paragraphs:
            fitted: list[str] = []
            for length in range(1, len(paragraph) + 1):
                wrapped = _wrap(" ".join(paragraph[:length]), COLUMN, BODY)
                if len(lines) + len(wrapped) > share:
                    break
                fitted, told = [*wrapped, ""], told + 1
            lines += fitted
        if untold := sum(map(len, section.paragraphs)) - told:
            lines.append(f"Read {untold:,} more on the club’s site.")
        room -= len(lines)
        yield section.heading, True
        yield from ((line, False) for line in lines)


def _story(first: _Column, second: _Column, page: GazettePage) -> None:
    lines = list(_story_lines(page))
    column, after_heading = first, False
    for place, (line, is_heading) in enumerate(lines):
        near_a_break = not is_heading and "" in (each for each, _ in lines[place : place + 2])
        if column is first and place >= len(lines) / 2 and not (after_heading or near_a_break):
            column = second
            column.y += 0 if is_heading else LEADING / 2
        if is_heading:
            column.heading(line)
        elif line:
            column.words(line)
        else:
            column.y += LEADING / 3
        after_heading = is_heading


def _results(column: _Column, page: GazettePage) -> None:
    if page.battles:
        column.heading("Battles")
    for battle in page.battles[:MOST_BATTLES]:
        column.words(battle.title, bold=True)
        column.words(battle.result)
        column.y += LEADING / 3
    if len(page.battles) > MOST_BATTLES:
        column.words(f"And {len(page.battles) - MOST_BATTLES} more.", fill=FADED_INK)
    if page.standings:
        column.heading("Hexes held")
    for row in page.leaders:
        column.y += 34
        column.parts += _standing(row, column.left, column.y)
    if page.unlisted:
        column.y += 6
        column.words(f"And {page.unlisted} more.", fill=FADED_INK)


def _standing(row: StandingsRow, x: float, y: float) -> list[str]:
    name, room = row.arms.name, COLUMN - 152
    while _width(name, 17, True) > room:
        name = f"{name[:-2].rstrip()}…"
    return [
        _text(str(row.place), x + 18, y, 20, text_anchor="end", fill=FADED_INK),
        heraldry.shield(row.arms, x + 39, y - 7, 26),
        _text(name, x + 58, y, _shrunk(name, room, BODY, bold=True), bold=True),
        _text(f"{row.hexes:,}", x + COLUMN - 46, y, BODY, bold=True, text_anchor="end"),
        _text(row.change, x + COLUMN, y, 20, text_anchor="end", fill=BLOOD),
    ]
