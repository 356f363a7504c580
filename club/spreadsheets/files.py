"""Limiting an imported file's size, and decoding its bytes as text."""

import codecs
import re
import unicodedata
from pathlib import Path

import charset_normalizer

from club.refusals import Refusal

MAX_BYTES = 50 * 2**20
_SAMPLE = 100_000

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_OTHER_ALPHABET = re.compile(rb"[\xc0-\xff]{4}")
# Accented letters on an old Mac; in Windows-1252 these are signs, or capitals amid small letters.
_MAC_ACCENT = re.compile(
    rb"[a-z][\x87-\x8e\x9f]|[A-Z][\x87-\x8e\x9f][a-z]|[a-z]\x91(?![A-Za-z])"
    rb"|[A-Za-z][\x81-\x83\x8d\x8f\x90\x9d]"
)
_WINDOWS_ACCENT = re.compile(rb"[a-z][\xe0-\xff]")


class Unreadable(Refusal):
    """A file, or one cell of it, that cannot be read."""

    def __init__(self, message: str) -> None:
        super().__init__("unreadable_file", message)


def quoted(text: str, most: int = 40) -> str:
    """Text from a file, shortened and quoted for a one-line message."""
    line = " ".join(text[: most * 4].split())
    return f"“{line[:most]}…”" if len(line) > most else f"“{line}”"


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(f"The file is too large: the limit is {MAX_BYTES // 2**20} MB unpacked.")


def read_limited(path: str | Path) -> bytes:
    """A file named on the command line."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"Cannot read {path}: {error.strerror}.") from error
    check_size(len(data))
    return data


def decode_text(data: bytes) -> str:
    """Text in any usual encoding, with no byte-order mark and with `\\n` between lines."""
    check_size(len(data))
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Unreadable(f"The file is damaged: it is not whole {encoding} text.") from error
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    if (control := _CONTROL.search(text)) and _is_damaged(text):
        line = text.count("\n", 0, control.start()) + 1
        raise Unreadable(f"The file is damaged, or is not text: line {line} has a control code.")
    text = _CONTROL.sub("", text)
    if not text.strip():
        raise Unreadable("The file is empty.")
    return unicodedata.normalize("NFC", re.sub(r"\r\r\n|\r\n?", "\n", text))


def _is_damaged(text: str) -> bool:
    """A few control codes come from pasting text into a cell. A zero byte or an escape does not."""
    sample = text[:_SAMPLE]
    return (
        "\x00" in text
        or "\x1b" in text
        or len(_CONTROL.findall(sample)) > max(2, len(sample) // 100)
    )


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:2000]
    for half, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if half.count(0) > len(half) / 2:
            return encoding
    if _decodes(data, "utf-8"):
        return "utf-8"
    if len(_MAC_ACCENT.findall(data, 0, _SAMPLE)) > len(_WINDOWS_ACCENT.findall(data, 0, _SAMPLE)):
        return "mac-roman"
    # Detectors misjudge a few accents in a short file, so they get only what is plainly foreign.
    if _decodes(data, "cp1252") and not _OTHER_ALPHABET.search(data):
        return "cp1252"
    guess = charset_normalizer.from_bytes(data[:_SAMPLE]).best()
    return guess.encoding if guess else "latin-1"


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True
