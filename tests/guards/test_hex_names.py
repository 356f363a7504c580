"""Wherever a person reads of a hex that has a name, they are shown that name."""

import re
from dataclasses import replace
from html import unescape

import pytest

from realm.rules.atlas import SetMap
from realm.storage import store
from tests.guards.access import let_in
from tests.guards.reading import text_of
from tests.guards.routes import Addresses, routes
from tests.guards.watching import send

pytestmark = pytest.mark.sqlite  # Slow, and the same on either database.

NAME = "Old <Wood>"
OF_NO_REALM = ("admin:", "api_", "tabletop:", "magic:", "realm:rules", "guide", "export_")
"""The rules and guides give examples, and the rest are records or have no hexes."""
NOT_SENTENCES = ("moving_in", "realm:poster")
"""These give an example of a hex, a size of paper, or the map itself."""
DRAWN_OR_TYPED = re.compile(r"<(svg|script|textarea)\b.*?</\1>", re.DOTALL)


def words_shown(response):
    text = text_of(response)
    if "html" in response["Content-Type"]:
        text = DRAWN_OR_TYPED.sub(" ", text)
        labels = re.findall(r'(?:aria-label|data-confirm)="([^"]*)"', text)
        text = unescape(" ".join([re.sub(r"<[^>]*>", " ", text), *labels]))
    return " ".join(text.split())


def test_every_page_and_printout_names_the_hexes_that_it_mentions(world):
    scene = world.scene
    grid = replace(scene.realm.grid, labels=dict.fromkeys(scene.realm.grid.terrain, NAME))
    scene.run(SetMap(version=store.save_map(grid)))
    world.play()
    bare = re.compile(rf"(?<!{NAME} \()(?<![Rr]uling )(?<![\w/=-])({'|'.join(grid.terrain)})\b")
    addresses, found, shown = Addresses(world), set(), ""
    for route in routes():
        if route.is_api or route.name.startswith(OF_NO_REALM + NOT_SENTENCES):
            continue
        for role in [r for r in ("liaison", "marshall") if r in let_in(route, "GET")][:1]:
            for path in addresses.of(route)[:3]:
                response = send(world.clients[role], "GET", path, {"at": "C2"})
                if response.status_code == 200 and re.search("html|pdf", response["Content-Type"]):
                    shown += (text := words_shown(response))
                    found |= {
                        f"{route.name}: {text[max(0, hit.start() - 30) : hit.end() + 20]}"
                        for hit in bare.finditer(text)
                    }
    assert not found, "\n".join(sorted(found))
    assert f"{NAME} (C2)" in shown
    assert f"{NAME} ({NAME}" not in shown
