"""The rulings, read from `rulings.md`, which is their one copy.

A ruling is written `- **T5: Title** Its text`, with its finer points in a list below it.
`{founding_hexes}` stands for the club's own figure, from `figure_words`. A refusal code goes in
backticks and round brackets after the words that explain it. Tests read the codes, and pages
leave them out.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

PATH = Path(__file__).with_name("rulings.md")
_RULING = re.compile(r"^- \*\*(\w+): (.+?)\*\* (.+)((?:\n  - .+)*)", re.MULTILINE)


@dataclass(frozen=True)
class Ruling:
    id: str
    title: str
    text: str
    points: tuple[str, ...]
    """Finer points, which its own words leave open."""

    def explains(self, code: str) -> bool:
        return any(f"`{code}`" in part for part in (self.text, *self.points))


@dataclass(frozen=True)
class Chapter:
    title: str
    rulings: tuple[Ruling, ...]
    table: tuple[tuple[str, ...], ...]
    """Its heading row first."""
    paragraphs: tuple[str, ...]


def parse(text: str) -> list[Chapter]:
    """The preface comes first, as a chapter with no rulings."""
    return [_chapter(*part.split("\n", 1)) for part in re.split(r"^##? ", text, flags=re.M)[1:]]


def _chapter(title: str, body: str) -> Chapter:
    rows = re.findall(r"^\| (.+) \|$", body, re.MULTILINE)
    prose = re.sub(r"^(\||\s*- ).*$", "", body, flags=re.MULTILINE)
    return Chapter(
        title,
        tuple(
            Ruling(name, heading, text, tuple(points.split("\n  - ")[1:]))
            for name, heading, text, points in _RULING.findall(body)
        ),
        tuple(tuple(row.split(" | ")) for row in rows),
        tuple(" ".join(part.split()) for part in prose.split("\n\n") if part.strip()),
    )


@cache
def chapters() -> list[Chapter]:
    return parse(PATH.read_text(encoding="utf-8"))


@cache
def by_id() -> dict[str, Ruling]:
    return {ruling.id: ruling for chapter in chapters() for ruling in chapter.rulings}
