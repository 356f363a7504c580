"""The map as a poster, with a title, a list of countries and a key."""

from base64 import b64encode
from collections.abc import Iterator
from textwrap import wrap

from club import pdf
from club.text import count
from realm.map.drawing import compass, heraldry, legend, overlay
from realm.map.drawing.features import MapFeatures
from realm.map.drawing.svg import BLOOD, FADED_INK, INK, PAPER, escaped, sheet, tag, text
from realm.map.drawing.terrain import BaseMap
from realm.map.drawing.wrapping import fit
from realm.rules.grid import Grid

HEIGHT, PANEL, EDGE = 1000, 290, 16
MOST_NAMED_HEXES = 5_000
"""On a larger map, a hex's name would be too small to read."""
MOST_LISTED = 24
HEX_NAME_SIZE = 11


def poster_svg(grid: Grid, base: BaseMap, features: MapFeatures, title: str, dated: str) -> str:
    """A self-contained SVG file, with its font embedded."""
    box = base.layout.box
    scale = min((HEIGHT - 2 * EDGE) / box.height, 1500 / box.width)
    width = round(PANEL + box.width * scale + EDGE)
    left, top = PANEL - box.left * scale, (HEIGHT - box.height * scale) / 2 - box.top * scale
    under, over = overlay.layers(base.layout, features)
    font = b64encode((pdf.FONTS / f"{pdf.BOLD}.ttf").read_bytes()).decode()
    return sheet(
        tag("title", escaped(f"The Realm Map of {title}")),
        tag(
            "style",
            f"@font-face{{font-family:Alegreya;font-weight:700;src:url(data:font/ttf;base64,{font})}}",
        ),
        tag("path", d=f"M0 0H{width}V{HEIGHT}H0z", fill=PAPER),
        tag(
            "g",
            base.ground,
            under,
            base.names,
            over,
            _hex_names(grid, base),
            transform=f"translate({left:.2f} {top:.2f}) scale({scale:.5f})",
        ),
        *_panel(features, title, dated),
        viewBox=f"0 0 {width} {HEIGHT}",
        data_hex_name_size=f"{HEX_NAME_SIZE * scale:.4f}",
    )


def _hex_names(grid: Grid, base: BaseMap) -> str:
    if len(grid.terrain) > MOST_NAMED_HEXES:
        return ""
    centres = ((at, base.layout.centre(at)) for at in grid.terrain)
    names = (tag("text", at, x=x, y=y - 23) for at, (x, y) in centres)
    halo = {"stroke": PAPER, "stroke_width": "2.4", "stroke_opacity": "0.9"}  # For dark pictures.
    return tag("g", *names, font_size=HEX_NAME_SIZE, fill=FADED_INK, **halo)


def _heading(words: str, y: float) -> str:
    rules = f"M36 {y - 4:g}h50M{PANEL - 86} {y - 4:g}h50"
    return tag("path", d=rules, stroke=FADED_INK, stroke_width=0.7) + text(
        words, PANEL / 2, y, 12, fill=BLOOD, letter_spacing=2
    )


def _entry(sample: str, name: str, letters: int, x: float, y: float, height: float) -> str:
    """A sample, and beside it a name in a space that is so many letters wide."""
    placed = f"translate({x + 17:g} {y:g}) scale({height / 80:.3f})"
    lines, scale = fit(name, letters, most_lines=2)
    size = min(13 * scale, height * 0.7, height * 0.9 / len(lines))
    top = y + 4 - (len(lines) - 1) * size / 2
    return tag("g", sample, transform=placed) + "".join(
        text(line, x + 39, top + row * size, size, text_anchor="start")
        for row, line in enumerate(lines)
    )


def _panel(features: MapFeatures, title: str, dated: str) -> Iterator[str]:
    middle = PANEL / 2
    for inset, weight in ((EDGE + 2, 1.6), (EDGE + 6, 0.6)):
        frame = f"M{inset} {inset}H{PANEL + 10 - inset}V{HEIGHT - inset}H{inset}z"
        yield tag("path", d=frame, stroke=INK, stroke_width=weight, stroke_linejoin="miter")
    yield compass.rose(middle, 86, 48)
    yield text("THE REALM MAP OF", middle, 152, 13, fill=BLOOD, letter_spacing=2.5)
    lines = wrap(title, 13 if len(title) < 36 else 22) or [""]
    size = min(40, 390 / max(1, *map(len, lines)))
    y = 158.0
    for line in lines:
        y += size
        yield text(line, middle, y, size)
    yield text(dated, middle, y + 26, 13, fill=FADED_INK)

    key = [*legend.terrains(), *legend.signs(features)]
    key_rows = (len(key) + 1) // 2
    land = sorted(features.land().items(), key=lambda held: (-len(held[1]), held[0]))[:MOST_LISTED]
    y += 62
    row = min(40, (HEIGHT - 84 - y) / (len(land) + key_rows))
    if land:
        yield _heading("COUNTRIES", y)
        for country, holdings in land:
            y += row
            arms, at = features.arms[country], y - row / 2 + 8
            yield _entry(legend.territory(arms), arms.name, 21, 34, at, min(row, 34))
            held = count(len(holdings), "hex", "hexes")
            tint = heraldry.dark_tint(arms)
            yield text(held, PANEL - 38, at + 4, 10, text_anchor="end", fill=tint)
        y += 36
    yield _heading("KEY", y)
    for place, (name, sample) in enumerate(key):
        column, line_number = divmod(place, key_rows)
        at = y + 8 + (line_number + 0.5) * row
        yield _entry(sample, name, 13, 34 + column * 112, at, min(row, 34))
