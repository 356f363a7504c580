"""The rulings, read from `rulings.md`, which is their one copy."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Ruling:
    id: str
    text: str


@cache
def chapters() -> dict[str, list[Ruling]]:
    text = Path(__file__).with_name("rulings.md").read_text(encoding="utf-8")
    found = {}
    for chapter in text.split("\n## ")[1:]:
        title, _, body = chapter.partition("\n")
        found[title] = [Ruling(*m) for m in re.findall(r"^- \*\*(\w+)\*\* (.+)$", body, re.M)]
    return {title: rulings for title, rulings in found.items() if rulings}
