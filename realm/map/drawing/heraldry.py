"""Countries' colours, shields and hatchings. The first two are read from the site's own files."""

import re
from collections.abc import Collection
from functools import cache
from itertools import starmap

from django.conf import settings

from realm.map.drawing.features import Arms
from realm.map.drawing.svg import INK, PAPER, tag, use

_OUTLINE = "M1 1h18v11c0 6-5 9.5-9 11C6 21.5 1 18 1 12z"
"""The shape of every shield in img/arms.svg."""
_HATCHINGS = {
    "chevron": "M0 11l8-6 8 6",
    "cross": "M5 8h6M8 5v6",
    "star": "M4 3.5v1M12 11.5v1M3.5 4h1M11.5 12h1",
    "bend": "M-4 4L12 20M4-4l16 16",
    "crescent": "M4 6q4 6 8 0",
    "saltire": "M5 5l6 6M11 5l-6 6",
    "roundel": "M5.5 8q0-2.5 2.5-2.5T10.5 8 8 10.5 5.5 8",
    "fess": "M0 8h16",
    "lozenge": "M8 0l8 8-8 8-8-8z",
    "pale": "M8 0v16",
    "crown": "M-4 12L12-4M4 20L20 4",
}
"""One for each emblem, so that colour is never the only way to tell two countries apart."""


def _static(name: str) -> str:
    return (settings.ASSETS_DIR / "static" / name).read_text(encoding="utf-8")


@cache
def _tints() -> dict[str, str]:
    return dict(re.findall(r"\.tint-(\w+) \{ --tint: (#\w+)", _static("css/theme.css")))


@cache
def _shields() -> dict[str, str]:
    return dict(re.findall(r'<symbol id="(\w+)"[^>]*>(.*?)</symbol>', _static("img/arms.svg")))


def tint(arms: Arms) -> str:
    return _tints()[arms.colour]


def dark_tint(arms: Arms) -> str:
    """A darker tint, for text on the parchment."""
    return _brightened(tint(arms), 0.62)


def pale_tint(arms: Arms) -> str:
    """A lighter tint for fills. The full tint would turn the parchment grey."""
    return _brightened(tint(arms), 1.25)


def _brightened(colour: str, by: float) -> str:
    return "#" + bytes(min(255, round(part * by)) for part in bytes.fromhex(colour[1:])).hex()


def hatching(arms: Arms) -> str:
    return f"url(#hatch-{arms.colour}-{arms.emblem})"


def shield(arms: Arms, x: float, y: float, height: float) -> str:
    """The country's shield, centred on a point."""
    scale = height / 24
    face = f"arms-{arms.banner_id or arms.emblem}"
    return use(face, x - 10 * scale, y - 12 * scale, scale, color=tint(arms))


def definitions(all_arms: Collection[Arms]) -> str:
    pairs = sorted({(arms.colour, arms.emblem) for arms in all_arms})
    emblems = sorted({emblem for _, emblem in pairs})
    shields = (tag("g", _shields()[emblem], id=f"arms-{emblem}") for emblem in emblems)
    banners = (_banner(arms) for arms in all_arms if arms.banner_id)
    return "".join([*shields, *banners, *starmap(_hatch, pairs)])


def _banner(arms: Arms) -> str:
    """A shield that the banner fills, with a rim in the country's colour."""
    edge = f"edge-{arms.banner_id}"
    box: dict[str, float] = {"x": 1, "y": 1, "width": 18, "height": 22}
    picture = tag("image", href=arms.banner_url, preserveAspectRatio="xMidYMid slice", **box)
    return tag("clipPath", tag("path", d=_OUTLINE), id=edge) + tag(
        "g",
        tag("path", d=_OUTLINE, fill=PAPER, stroke=INK, stroke_width=2),
        tag("g", picture, clip_path=f"url(#{edge})"),
        tag("path", d=_OUTLINE, stroke=tint(arms), stroke_width=1),
        id=f"arms-{arms.banner_id}",
    )


@cache
def _hatch(colour: str, emblem: str) -> str:
    return tag(
        "pattern",
        tag("path", d=_HATCHINGS[emblem], stroke=_tints()[colour], stroke_width=1.2),
        id=f"hatch-{colour}-{emblem}",
        width=16,
        height=16,
        patternUnits="userSpaceOnUse",
    )
