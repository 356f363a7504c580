"""The parts of a Tiled map that matter here. TMX is read into the same shapes as JSON."""

from typing import Any
from xml.etree.ElementTree import Element

import msgspec

from club.spreadsheets import Unreadable


class Property(msgspec.Struct):
    name: str = ""
    value: object = ""


class TiledElement(msgspec.Struct):
    type: str = ""
    class_: str = msgspec.field(default="", name="class")  # what Tiled 1.9 called the type
    properties: list[Property] | dict[str, object] = []

    @property
    def kind(self) -> str:
        return self.type or self.class_

    def custom(self, name: str) -> object:
        if isinstance(self.properties, dict):  # before Tiled 1.2
            return self.properties.get(name)
        return next((found.value for found in self.properties if found.name.lower() == name), None)


class Tile(TiledElement):
    id: int = 0
    image: str = ""


class Tileset(msgspec.Struct):
    firstgid: int = 1
    tiles: list[Tile] | dict[str, object] = []


class Marker(TiledElement):
    name: str = ""
    x: float = 0
    y: float = 0


class Chunk(msgspec.Struct):
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0
    data: list[int] | str | None = None


class Layer(Chunk):
    name: str = ""
    visible: bool = True
    encoding: str = "csv"
    compression: str = ""
    chunks: list[Chunk] = []
    layers: list["Layer"] = []
    objects: list[Marker] = []


class Document(TiledElement):
    orientation: str = ""
    staggeraxis: str = ""
    staggerindex: str = ""
    tilewidth: float = 0
    tileheight: float = 0
    hexsidelength: float = 0
    layers: list[Layer] = []
    tilesets: list[Tileset] = []


def from_json(text: str) -> Document:
    try:
        return msgspec.json.decode(text, type=Document, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(f"The Tiled map is damaged: {error}.") from error


def from_xml(root: Element) -> Document:
    try:
        tilesets = [
            tileset.attrib | {"tiles": [_tile(tile) for tile in tileset.findall("tile")]}
            for tileset in root.findall("tileset")
        ]
        fields = _described(root) | {"layers": _layers(root), "tilesets": tilesets}
        return msgspec.convert(fields, Document, strict=False)
    except (msgspec.ValidationError, RecursionError) as error:
        raise Unreadable(f"The Tiled map is damaged: {error}.") from error


def _described(element: Element) -> dict[str, Any]:
    properties = [found.attrib for found in element.findall("properties/property")]
    return element.attrib | {"properties": properties}


def _tile(tile: Element) -> dict[str, Any]:
    image = tile.find("image")
    return _described(tile) | {"image": "" if image is None else image.get("source", "")}


def _layers(parent: Element) -> list[dict[str, Any]]:
    layers = []
    for element in parent:
        layer: dict[str, Any] = dict(element.attrib)
        if element.tag == "group":
            layer["layers"] = _layers(element)
        elif element.tag == "objectgroup":
            layer["objects"] = [marker.attrib for marker in element.findall("object")]
        elif element.tag == "layer" and (data := element.find("data")) is not None:
            layer |= data.attrib
            layer["chunks"] = [c.attrib | {"data": _cells(c)} for c in data.findall("chunk")]
            layer["data"] = None if layer["chunks"] else _cells(data)
        else:
            continue
        layers.append(layer)
    return layers


def _cells(data: Element) -> list[str] | str | None:
    return [tile.get("gid", "0") for tile in data.findall("tile")] or (
        (data.text or "").strip() or None
    )
