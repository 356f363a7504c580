"""Helpers for writing SVG, and the colours that the whole map uses."""

import re
from html import escape

INK = "#3a2c1f"
FADED_INK = "#77624a"
PARCHMENT = "#f3e7c6"
PAPER = "#f8f0da"
BLOOD = "#a3231b"

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def escaped(words: str) -> str:
    return escape(_NOT_XML.sub(" ", words))


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def tag(name: str, /, *children: str, **attributes: str | float) -> str:
    """An element. Attributes are escaped, with `-` for `_`; children are markup already."""
    written = "".join(
        f" {key.rstrip('_').replace('_', '-')}="
        f'"{escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def use(picture: str, x: float = 0, y: float = 0, scale: float = 1, **attributes: str) -> str:
    """A `<use>` of an element that is defined elsewhere in the drawing."""
    if scale != 1:
        attributes["transform"] = f"translate({number(x)} {number(y)}) scale({number(scale)})"
    elif x or y:
        return tag("use", href=f"#{picture}", x=x, y=y, **attributes)
    return tag("use", href=f"#{picture}", **attributes)


def text(words: str, x: float, y: float, size: float, **attributes: str | float) -> str:
    return tag("text", escaped(words), x=x, y=y, font_size=size, **({"fill": INK} | attributes))


def lettering(words: str, x: float, y: float, size: float, **attributes: str | float) -> str:
    """Words centred on a point, with a halo that keeps them legible over anything."""
    halo: dict[str, str | float] = {"stroke": PAPER, "stroke_width": size / 4}
    return text(words, x, y, size, **(halo | attributes))


def sheet(*children: str, **attributes: str | float) -> str:
    """An `<svg>` element with the map's default stroke and font settings."""
    return tag(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        fill="none",
        stroke_linecap="round",
        stroke_linejoin="round",
        font_family="Alegreya,Georgia,serif",
        font_weight="700",
        text_anchor="middle",
        paint_order="stroke",
        **attributes,
    )
