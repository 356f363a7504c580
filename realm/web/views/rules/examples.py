"""The casebook's cases, told as worked examples of the rulings."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.web import Request, or_404
from realm.casebook import rulings, runner, scene, telling
from realm.rules.figures import FIGURES, FigureGroup, say
from realm.rules.grid import position
from realm.rules.reference import RULEBOOK, Settings
from realm.selectors import figures

_SET_BY_EACH_CASE = ("coinage", "founding_criteria")


@cache
def _cases() -> dict[str, runner.Case]:
    return {case["case"]: case for case in runner.own_cases()}


@cache
def cases_by_ruling() -> dict[str, list[runner.Case]]:
    found: dict[str, list[runner.Case]] = {}
    for case in _cases().values():
        for ruling in case.get("rulings", ()):
            found.setdefault(ruling, []).append(case)
    return found


def _in_own_words(text: str, settings: Settings) -> str:
    """The cases are written with the rulebook's names for the money and the forbidden region."""
    names = ("money_plural", "money_singular", "forbidden_region")
    own = {getattr(RULEBOOK, name): getattr(settings, name) for name in names}
    return re.sub(rf"\b({'|'.join(own)})\b", lambda word: own[word[0]], text)


def _assumed(cited: list[str], settings: Settings) -> list[tuple[str, str, str]]:
    """The figures of the cited rulings, and any that the club has changed.

    Each is its label, the value that an example starts with, and the club's value if that differs.
    """
    rows = []
    for name, figure in FIGURES.items():
        if figure.group in (FigureGroup.WORDS, FigureGroup.EVENTS) or name in _SET_BY_EACH_CASE:
            continue
        usual, own = figure.words(settings, getattr(RULEBOOK, name)), say(settings, name)
        if figure.ruling in cited or usual != own:
            rows.append((figure.label, usual, "" if usual == own else own))
    return rows


def _explanation(code: str, cited: list[str]) -> str:
    """The anchor on the Rules page of the words that explain a refusal."""
    known = rulings.by_id()
    explaining = (name for name in (*cited, *known) if known[name].explains(code))
    return next(explaining, "rules-that-apply-everywhere")


@dataclass(frozen=True)
class _Tile:
    at: str
    terrain: str
    owner: str
    x: int
    y: int


def _tiles(case: dict[str, Any]) -> list[_Tile]:
    owners = {
        at: name
        for name, country in case.get("countries", {}).items()
        for at in (*country["land"], *country.get("gained", ()))
    }
    tiles = []
    for at, terrain in scene.grid_of(case["map"]).terrain.items():
        column, row = position(at)
        x, y = 60 * column - 18, 70 * row - 33 + (0 if column % 2 else 35)
        tiles.append(_Tile(at, terrain, owners.get(at, ""), x, y))
    return tiles


@require_safe
def examples(request: Request, ruling: str) -> HttpResponse:
    cases, settings = or_404(cases_by_ruling().get(ruling)), figures.current()
    context = {
        "ruling": rulings.by_id()[ruling],
        "cases": [(case["case"], _in_own_words(case["about"], settings)) for case in cases],
        "assumed": _assumed([ruling], settings),
    }
    return render(request, "realm/rules/examples.html", context)


@require_safe
def case(request: Request, name: str) -> HttpResponse:
    found = or_404(_cases().get(name))
    tiles, settings, cited = _tiles(found), figures.current(), found.get("rulings", [])
    context = {
        "about": _in_own_words(found["about"], settings),
        "rulings": [rulings.by_id()[ruling] for ruling in cited],
        "assumed": _assumed(cited, settings),
        "tiles": tiles,
        "width": max(tile.x for tile in tiles) + 42,
        "height": max(tile.y for tile in tiles) + 37,
        "setting": [_in_own_words(sentence, settings) for sentence in telling.setting(found)],
        "steps": [
            (
                _in_own_words(telling.step(step), settings),
                "expect" in step,
                _explanation(step["refused"], cited) if "refused" in step else "",
            )
            for step in found["steps"]
        ],
    }
    return render(request, "realm/rules/case.html", context)
