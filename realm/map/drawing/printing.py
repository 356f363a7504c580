"""Paints on a PDF the small part of SVG that this package writes.

svglib, the usual way from SVG to ReportLab, leaves out patterns, which are all of the terrain.
"""

import re
from base64 import b64decode
from functools import lru_cache
from io import BytesIO
from itertools import count, product
from math import ceil, floor
from typing import Any, Final
from xml.etree.ElementTree import Element

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFResourceDictionary
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject
from svg import path as svg_path

from club import long_work
from club.pdf import font_for, printable

Style = dict[str, str]

_INHERITED = re.compile(r"fill|stroke|color|font-size|text-anchor|letter-spacing")
_EVEN_ODD: Final = 0
_NON_ZERO: Final = 1
_ROUND = {"round": 1}
_ANCHORS = {"start": 0.0, "middle": 0.5, "end": 1.0}
_SMALLEST_BLOCK = 96
"""A small pattern is placed in blocks. One at a time, a large map would need 100,000 placings."""


def draw_on(canvas: Canvas, root: Element, form: str) -> None:
    """Paints the SVG once, as a named form that each page can then place. Its y runs downwards."""
    painter = _Painter(canvas, root)
    # ReportLab takes fractions here, although its type stubs ask for whole numbers.
    box: list[Any] = [float(number) for number in root.attrib["viewBox"].split()]
    canvas.beginForm(form, *box)
    painter.paint(root, {})
    # ReportLab leaves transparency out of a form's own resources.
    resources = PDFResourceDictionary()
    resources.basicFonts()
    resources.ExtGState = canvas._extgstate.getState()  # type: ignore[attr-defined]
    resources.XObject = canvas._doc.xobjDict(canvas._formsinuse)  # type: ignore[attr-defined]
    canvas.endForm(Resources=resources)


def _colour(code: str) -> Color:
    return HexColor(code if len(code) == 7 else "#" + "".join(digit * 2 for digit in code[1:]))


def _number(style: Style, name: str, otherwise: float = 0) -> float:
    return float(style.get(name, otherwise))


class _Painter:
    def __init__(self, canvas: Canvas, root: Element) -> None:
        self.canvas = canvas
        self.named = {element.attrib["id"]: element for element in root.iterfind(".//*[@id]")}
        self.painted, self.elements = count(), sum(1 for _ in root.iter())
        self.traced = lru_cache(maxsize=None)(_trace)
        self.blocks = {
            pattern.attrib["id"]: self._block_of(pattern, root.attrib)
            for pattern in root.iter("pattern")
        }

    def _block_of(self, pattern: Element, style: Style) -> tuple[float, float]:
        """Makes a form, named as the pattern is, that repeats it. Gives the form's size."""
        name, canvas = pattern.attrib["id"], self.canvas
        width, height = _number(pattern.attrib, "width"), _number(pattern.attrib, "height")
        canvas.beginForm(f"{name}-once", 0, 0, width, height)
        for child in pattern:
            self.paint(child, style)
        canvas.endForm()
        across, down = ceil(_SMALLEST_BLOCK / width), ceil(_SMALLEST_BLOCK / height)
        canvas.beginForm(name, 0, 0, across * width, down * height)
        self._repeat(f"{name}-once", range(across), range(down), width, height)
        canvas.endForm()
        return across * width, down * height

    def _repeat(self, form: str, columns: range, rows: range, width: float, height: float) -> None:
        for column, row in product(columns, rows):
            long_work.step()
            self.canvas.saveState()
            self.canvas.translate(column * width, row * height)
            self.canvas.doForm(form)
            self.canvas.restoreState()

    def paint(self, element: Element, inherited: Style) -> None:
        long_work.step(min(next(self.painted), self.elements), self.elements)
        own = element.attrib
        style = inherited | {key: value for key, value in own.items() if _INHERITED.match(key)}
        self.canvas.saveState()
        for verb, figures in re.findall(r"(\w+)\(([^)]*)\)", own.get("transform", "")):
            numbers = [float(figure) for figure in figures.split()]
            getattr(self.canvas, verb)(*numbers * (2 if verb == "scale" else 1))
        if "clip-path" in own:
            self._clip(self.traced(self._linked(own["clip-path"])[0].attrib["d"])[0])
        match element.tag:
            case "svg" | "g":
                for child in element:
                    self.paint(child, style)
            case "use":
                self.canvas.translate(_number(own, "x"), _number(own, "y"))
                self.paint(self._linked(own["href"]), style)
            case "path" if own["d"]:
                self._shape(*self.traced(own["d"]), style)
            case "circle":
                circle = PDFPathObject()
                circle.circle(_number(own, "cx"), _number(own, "cy"), _number(own, "r"))
                self._shape(circle, [], style)
            case "image" if own["href"].startswith("data:"):
                self._image(own)
            case "text":
                self._text(printable(element.text or ""), own, style)
        self.canvas.restoreState()

    def _linked(self, link: str) -> Element:
        return self.named[link.partition("#")[2].rstrip(")")]

    def _clip(self, path: PDFPathObject) -> None:
        self.canvas.clipPath(path, stroke=0, fill=0, fillMode=_NON_ZERO)

    def _set_colour(self, style: Style, part: str) -> bool:
        """Sets the fill or stroke colour, if the element has one."""
        code = style.get(part, "none")
        if code == "none":
            return False
        colour = _colour(style["color"] if code == "currentColor" else code)
        alpha = _number(style, f"{part}-opacity", 1)
        if part == "fill":
            self.canvas.setFillColor(colour, alpha)
            return True
        self.canvas.setStrokeColor(colour, alpha)
        self.canvas.setLineWidth(_number(style, "stroke-width", 1))
        self.canvas.setLineCap(_ROUND.get(style["stroke-linecap"], 0))
        self.canvas.setLineJoin(_ROUND.get(style["stroke-linejoin"], 0))
        self.canvas.setDash([float(dash) for dash in style.get("stroke-dasharray", "").split()])
        return True

    def _shape(self, path: PDFPathObject, corners: list[complex], style: Style) -> None:
        # The whole drawing has paint-order="stroke".
        if self._set_colour(style, "stroke"):
            self.canvas.drawPath(path, stroke=1, fill=0)
        if style["fill"].startswith("url"):
            self._clip(path)
            self._tile(self._linked(style["fill"]).attrib["id"], corners, style)
        elif self._set_colour(style, "fill"):
            rule = _EVEN_ODD if style.get("fill-rule") == "evenodd" else _NON_ZERO
            self.canvas.drawPath(path, stroke=0, fill=1, fillMode=rule)

    def _tile(self, pattern: str, corners: list[complex], style: Style) -> None:
        def covering(figures: list[float], size: float) -> range:
            return range(floor(min(figures) / size), ceil(max(figures) / size))

        self.canvas.setFillAlpha(_number(style, "fill-opacity", 1))
        self.canvas.setStrokeAlpha(_number(style, "fill-opacity", 1))
        width, height = self.blocks[pattern]
        columns = covering([corner.real for corner in corners], width)
        rows = covering([corner.imag for corner in corners], height)
        self._repeat(pattern, columns, rows, width, height)

    def _image(self, place: Style) -> None:
        """Scales an embedded picture to cover its box. A clip must cut off what is left over."""
        picture = ImageReader(BytesIO(b64decode(place["href"].partition(",")[2])))
        across, down = picture.getSize()
        width, height = _number(place, "width"), _number(place, "height")
        scale = max(width / across, height / down)
        self.canvas.translate(_number(place, "x") + width / 2, _number(place, "y") + height / 2)
        self.canvas.scale(scale, -scale)
        self.canvas.setFillAlpha(1)
        self.canvas.drawImage(picture, -across / 2, -down / 2)

    def _text(self, words: str, place: Style, style: Style) -> None:
        font, size = font_for(words, bold=True), _number(style, "font-size")
        spacing = _number(style, "letter-spacing")
        width = self.canvas.stringWidth(words, font, size) + spacing * len(words)
        self.canvas.translate(_number(place, "x"), _number(place, "y"))
        self.canvas.scale(1, -1)
        self.canvas.setFont(font, size)
        left = -width * _ANCHORS[style["text-anchor"]]
        for part in ("stroke", "fill"):
            self.canvas.saveState()
            if self._set_colour(style, part):
                self.canvas.drawString(
                    left, 0, words, mode=1 if part == "stroke" else 0, charSpace=spacing
                )
            self.canvas.restoreState()


def _trace(d: str) -> tuple[PDFPathObject, list[complex]]:
    """A path, and the points that it passes through."""
    path, corners = PDFPathObject(), []
    for step in svg_path.parse_path(d):
        long_work.step()
        start, end = step.start, step.end
        corners.append(end)
        match step:
            case svg_path.Move():
                path.moveTo(end.real, end.imag)
            case svg_path.Close():
                path.close()
            case svg_path.CubicBezier():
                _curve(path, step.control1, step.control2, end)
            case svg_path.QuadraticBezier():
                _curve(path, (start + 2 * step.control) / 3, (end + 2 * step.control) / 3, end)
            case svg_path.Arc():
                for point in (step.point(part / 32) for part in range(1, 33)):
                    path.lineTo(point.real, point.imag)
            case _:
                path.lineTo(end.real, end.imag)
    return path, corners


def _curve(path: PDFPathObject, one: complex, two: complex, end: complex) -> None:
    path.curveTo(one.real, one.imag, two.real, two.imag, end.real, end.imag)
