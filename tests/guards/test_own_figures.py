"""A club that has changed every figure and word is never shown the rulebook's."""

import re
from dataclasses import replace
from datetime import timedelta
from html import unescape

import msgspec
import pytest

from club.models import Club
from realm.models import Head
from realm.rules.atlas import SetMap
from realm.rules.figures import FIGURES, require_playable
from realm.rules.grid import HARCHAON_HILL, Grid
from realm.rules.season_dates import season_after
from realm.storage import store
from tests.guards.access import let_in
from tests.guards.reading import text_of
from tests.guards.routes import Addresses, routes
from tests.guards.watching import send

pytestmark = pytest.mark.sqlite  # Slow, and the same on either database.

WORDS = {"money_singular": "ducat", "money_plural": "ducats", "forbidden_region": "The Blight"}
OTHER_VALUES = WORDS | {
    "season_dates": ("02-01", "06-01", "10-01"),
    "terrain_points": {"hills": 4, "wasteland": 5, "forest": 7, "mountains": 8},
    "leader_ranks": {"mage": 1, "monk": 2},
    "swift_classes": ("mage", "monk"),
    "borrowed_leaders": True,
}
RULEBOOK_SAYS = re.compile(
    r"""\bstones?\b | Harchaon\ Hill | 12\ (sea\ |more\ )?hexes | (takes|choose|of)\ 13\b
    | within\ 3 | (two|2)\ members | after\ 6\b | \b[69]\ points | a\ quarter | a\ tenth\ of
    | \b(25|10)% | (?<!about\ )25\ (May|November) | party\ of\ three | Three\ cost
    | Rangers | Scouts | Ranger\ (or|of\ rank)
    | One\ ally\ for | (two|2)\ bouts\b | \b(100|10|3)\ feet | AC\ 3
    | 3\ (planks|blows|Lightning) | five\ steps | 3\ for\ each\ rank | From\ rank\ 6""",
    re.IGNORECASE | re.VERBOSE,
)
QUOTE_THE_RULEBOOK = ("realm:rules_case", "realm:rules_examples", "realm:settings")
BEFORE_THE_CHANGE = "from 0 stones to 100,000 stones"
"""An amendment keeps the words of its day, and the world begins with this one."""


def use(settings):
    """Skips the amendment, whose public record would rightly give the old values."""
    require_playable(settings)
    clock = store.load().clock
    clock = replace(clock, next_season=season_after(clock.next_season - timedelta(1), settings))
    Head.objects.update(
        settings=msgspec.to_builtins(settings),
        clock=msgspec.to_builtins(clock),
        revision=str(hash(settings)),
    )


def every_figure_changed(settings):
    numbers = {
        name: value + 1
        for name, value in vars(settings).items()
        if name not in OTHER_VALUES and not FIGURES[name].house
    }
    return settings.changed(**numbers, **OTHER_VALUES)


def words_shown(response):
    text = text_of(response)
    if "html" in response["Content-Type"] or "xml" in response["Content-Type"]:
        labels = re.findall(r'(?:aria-label|title|placeholder|data-confirm)="([^"]*)"', text)
        text = " ".join([re.sub(r"<[^>]*>", " ", text), *labels])
    return " ".join(unescape(text).split()).replace(BEFORE_THE_CHANGE, "")


def test_no_page_or_file_states_a_figure_or_word_of_the_rulebook(world):
    scene = world.scene
    Club.objects.update(name="Our Shire")
    use(scene.realm.settings.changed(**WORDS))
    grid = scene.realm.grid
    marked = Grid(grid.terrain, grid.stagger, {"C2": HARCHAON_HILL})
    scene.run(SetMap(version=store.save_map(marked), approval="The Council"))
    world.play()
    use(every_figure_changed(scene.realm.settings))
    addresses, found, shown = Addresses(world), set(), ""
    for route in routes():
        if route.is_api or route.name.startswith(
            ("admin:", "api_", "tabletop:", *QUOTE_THE_RULEBOOK)
        ):
            continue
        for role in [r for r in ("liaison", "marshall") if r in let_in(route, "GET")][:1]:
            for path in addresses.of(route)[:3]:
                query = {"at": "C2"} if "/map/" in path else None
                response = send(world.clients[role], "GET", path, query)
                if response.status_code == 200 and "zip" not in response["Content-Type"]:
                    shown += (text := words_shown(response))
                    found |= {
                        f"{route.name}: {text[max(0, hit.start() - 30) : hit.end() + 20]}"
                        for hit in RULEBOOK_SAYS.finditer(text)
                    }
    assert not found, "\n".join(sorted(found))
    assert all(own in shown for own in ("ducats", "THE BLIGHT", "13 hexes an event", "Mages"))
