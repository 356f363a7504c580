"""Decompression and XML parsing, with limits on the size of the result."""

import gzip
import io
import re
import zlib
from xml.etree.ElementTree import Element, ParseError

import zstandard
from defusedxml import DefusedXmlException, ElementTree

from club.spreadsheets import MAX_BYTES, Unreadable
from club.spreadsheets.files import check_size, quoted

GZIP = b"\x1f\x8b"
_MAX_ELEMENTS = 1_500_000

# XML 1.1 differs from what the parser knows only in allowing references to control characters.
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_CONTROL = re.compile(r"&#(?:x0{0,4}[01]?[0-9a-f]|0{0,4}(?:[12]?[0-9]|3[01]));", re.IGNORECASE)


def unpack(data: bytes, method: str) -> bytes:
    check_size(len(data))
    try:
        unpacked = _unpack(data, method, MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error, zstandard.ZstdError) as error:
        raise Unreadable(f"The file is damaged: its {method} data does not unpack.") from error
    check_size(len(unpacked))
    return unpacked


def _unpack(data: bytes, method: str, most: int) -> bytes:
    match method:
        case "gzip":
            return gzip.GzipFile(fileobj=io.BytesIO(data)).read(most)
        case "zstd":
            return zstandard.ZstdDecompressor().stream_reader(data).read(most)
        case "zlib":
            stream = zlib.decompressobj()
            unpacked = stream.decompress(data, most)
            if len(unpacked) < most and not stream.eof:
                raise EOFError
            return unpacked
    raise Unreadable(f"The map is packed with {quoted(method)}. Save it with zlib, or as CSV.")


def parse_xml(text: str) -> Element:
    if text.count("<") > _MAX_ELEMENTS:
        raise Unreadable(f"The file is too large: the limit is {_MAX_ELEMENTS:,} XML tags.")
    try:
        return ElementTree.fromstring(_CONTROL.sub(" ", _DECLARATION.sub("", text)))
    except DefusedXmlException as error:
        raise Unreadable("The file declares XML entities, which no map needs.") from error
    except ParseError as error:
        raise Unreadable(f"The file is damaged: {error}.") from error
