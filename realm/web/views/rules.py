"""The Rules page: the rulings, their cases, and the figures that this club plays by."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

from club.web import Request
from realm.casebook import rulings, runner, scene, telling
from realm.rules.catalogue import RULEBOOK_ASSETS
from realm.rules.grid import position
from realm.rules.reference import AssetKind
from realm.selectors import figures, sight

_MARKUP = (
    (r"\*\*\[S\]\*\*|\[S\]", '<span class="badge">Club setting</span>'),
    (r"\*\*House\*\*|House:", '<span class="badge warn">House rule</span>'),
    (r"\*\*Departs\*\*|Departs:", '<span class="badge">Departs</span>'),
    (r"\*\*(.+?)\*\*", r"<strong>\1</strong>"),
    (r"\*(.+?)\*", r"<em>\1</em>"),
    (r"\b[TFMBVSWXHG]\d+\b", r'<a href="#\g<0>">\g<0></a>'),
)


def _markdown_to_html(markdown: str) -> SafeString:
    text: str = escape(markdown)
    for pattern, markup in _MARKUP:
        text = re.sub(pattern, markup, text)
    return mark_safe(
        re.sub(
            r"`(\w+)`", lambda code: f'<span class="refusal">{_code_as_words(code[1])}</span>', text
        )
    )


def _code_as_words(code: str) -> str:
    return code.replace("_", " ")


@cache
def _cases() -> dict[str, runner.Case]:
    return {case["case"]: case for case in runner.own_cases()}


@cache
def _rulings_html() -> SafeString:
    """The same for every club and viewer, so it is drawn once."""
    preface, *rest = rulings.chapters()
    chapters = [
        {
            "title": chapter.title,
            "rulings": [
                {
                    "id": ruling.id,
                    "text": _markdown_to_html(ruling.text),
                    "points": list(map(_markdown_to_html, ruling.points)),
                    "cases": [c for c in _cases().values() if ruling.id in c.get("rulings", ())],
                }
                for ruling in chapter.rulings
            ],
            "table": [list(map(_markdown_to_html, row)) for row in chapter.table],
            "paragraphs": list(map(_markdown_to_html, chapter.paragraphs)),
        }
        for chapter in rest
    ]
    context = {"preface": list(map(_markdown_to_html, preface.paragraphs)), "chapters": chapters}
    return mark_safe(render_to_string("realm/rules/_rulings.html", context))


@require_safe
def rules(request: Request) -> HttpResponse:
    realm = sight.of(request)
    assets = sorted(realm.assets.values(), key=lambda a: (list(AssetKind).index(a.kind), a.cost))
    context = {
        "chapters": [chapter.title for chapter in rulings.chapters()[1:]],
        "rulings": _rulings_html(),
        "figure_groups": figures.listed(realm.settings, request.viewer),
        "assets": [(asset, asset not in RULEBOOK_ASSETS) for asset in assets],
    }
    return render(request, "realm/rules/rules.html", context)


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
def case(request: Request, name: str) -> HttpResponse:
    found = _cases().get(name)
    if found is None:
        raise Http404
    tiles = _tiles(found)
    context = {
        "case": found,
        "tiles": tiles,
        "width": max(tile.x for tile in tiles) + 42,
        "height": max(tile.y for tile in tiles) + 37,
        "setting": list(telling.setting(found)),
        "steps": [
            (telling.step(step), "expect" in step, _code_as_words(step.get("refused", "")))
            for step in found["steps"]
        ],
    }
    return render(request, "realm/rules/case.html", context)
