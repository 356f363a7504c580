"""Two realms that differ only in secrets look the same to whoever has no right to them."""

import re
from difflib import unified_diff
from urllib.parse import urlencode

import pytest
from django.urls import reverse

from club.models import Club, MapAudience
from realm.declarations.base import forms_by_route
from tests.guards import filings
from tests.guards.access import let_in
from tests.guards.reading import all_of
from tests.guards.routes import ADMIN_PAGE, Addresses, routes
from tests.guards.world import same_ids, undone

pytestmark = pytest.mark.sqlite  # Slow, and the same on either database.

HEXES = ("B2", "C1", "C2", "J2", "D2", "E1", "B3")
"""Each is the scene of a secret."""
SEARCHES = ("Cymru", "Wyverns", "C2")
NOT_OF_THE_REALM = (
    "tabletop",
    "api_schema",
    "api_docs",
    "admin:axes",
    "admin:jsi18n",
    "realm:map_generate",
    "realm:rules_case",
)
WITNESSES = {
    **dict.fromkeys(("contents", "failed search"), "/api/v1/realm/contents/"),
    **dict.fromkeys(("balance", "certificate", "coin"), "/realm/countries/{}/coffers/"),
    **dict.fromkeys(("treasury", "search", "voyage"), "/realm/map/"),
    **dict.fromkeys(("build", "prize", "offer"), "/realm/countries/{}/"),
    **dict.fromkeys(("move", "ship sale", "docket"), "/realm/desk/"),
    "passage": "/realm/countries/{}/passage/",
    "upkeep": "/realm/countries/{}/coffers/upkeep/",
    "standing order": "/api/v1/realm/standing-orders/",
    "peace offer": "/api/v1/realm/wars/",
}
"""A page on which each secret shows, to one who may see it."""


@pytest.fixture
def world(world):
    Club.objects.update(map_audience=MapAudience.EVERYONE)
    return world


def is_worth_asking(route, role):
    """A route with no arguments can hardly refuse in two ways, and test_access.py has the rest."""
    if route.name.startswith(NOT_OF_THE_REALM) or not let_in(route, "GET"):
        return False
    if page := ADMIN_PAGE.fullmatch(route.name):
        kept = page[1].startswith(("realm", "club_notice", "club_journal", "club_delivery"))
        return role == "playing_deputy" and kept and page[2] in ("changelist", "change")
    names_a_record = "realm" in route.name and route.arguments
    if role in ("visitor", "player"):  # With the map public, they are let in where a rival is.
        return bool({role, "rival"} & let_in(route, "GET"))
    return bool({role, "rival"} & let_in(route, "GET") or names_a_record)


def readings(world, role):
    """Each address, with the searches and choices that its page offers."""
    addresses, avalon = Addresses(world), world.id("Avalon")
    for route in routes():
        for path in addresses.of(route) if is_worth_asking(route, role) else ():
            yield path
            if route.name.startswith("admin:realm") and not route.arguments:
                yield f"{path}?q=Cymru&_facets=1"
    leader = world.scene.people["Cymru Ranger"]  # Who rests after the failed search.
    yield reverse("player_card", args=[leader.player.card])
    for words in SEARCHES:
        yield from (f"{path}?q={words}" for path in ("/admin/club/notice/", "/players/"))
        yield f"/admin/club/journalentry/?q={words}&_facets=1"
        yield f"/journal/?words={words}"
    for country in (avalon, world.id("Cymru")):
        yield f"/realm/map/?country={country}&shade=ordinary"
        yield f"/realm/map/table/?country={country}&show=all"


def attempts(world):
    """Avalon's quotes, previews and filings, aimed at what others keep secret."""
    avalon = world.id("Avalon")
    for at in HEXES:
        yield "HTMX", f"/realm/map/hex/?at={at}&country={avalon}", None
    yield "HTMX", "/realm/desk/closing/", None
    for number, name in enumerate(forms_by_route()):
        path = f"/realm/countries/{avalon}/{name.replace('_', '-')}/"
        for at in (
            HEXES
            if name in ("search", "invade_monsters", "declare_war")
            else HEXES[number % 7 :][:1]
        ):
            values = filings.typed(world, "Avalon", at)
            yield "HTMX", f"{path}?{urlencode(values)}", None
            yield "FORM", path, values
    values = filings.typed(world, "Avalon", "C2")
    for route in routes():
        if route.command:
            yield "JSON", route.template, filings.body(world, route.command, values)


def answer(client, way, path, data):
    client.cookies.pop("messages", None)
    if way in ("GET", "HTMX"):
        return all_of(client.get(path, headers={"HX-Request": "true"} if way == "HTMX" else {}))
    with undone(), same_ids(path):
        options = {"content_type": "application/json"} if way == "JSON" else {}
        return all_of(client.post(path, data, **options))


def differences(requests, one, other):
    def changed(a, b):
        lines = unified_diff(
            re.split(r"\n|(?<=>)(?=<)|,", a), re.split(r"\n|(?<=>)(?=<)|,", b), n=0
        )
        return [line.strip()[:200] for line in lines if line[0] in "+-"][2:10]

    return "\n".join(
        f"{way} {path}: {changed(a, b)}"
        for (way, path, _), a, b in zip(requests, one, other, strict=True)
        if a != b
    )


@pytest.mark.parametrize(
    ("role", "lock"),
    [
        *((role, True) for role in ("visitor", "player", "referee", "rival", "playing_deputy")),
        ("playing_deputy", False),
    ],
)
def test_secrets_change_nothing_that_an_outsider_can_fetch(world, role, lock):
    client = world.clients[role]
    with undone():
        world.play(lock=lock)
        requests = [("GET", path, None) for path in readings(world, role)]
        if not lock:
            requests = [r for r in requests if r[1] == "/" or r[1].startswith("/realm/desk/")]
            requests.append(("JSON", "/api/v1/realm/commands/lock_event/preview/", {"turn": 2}))
            requests.append(("FORM", "/realm/desk/2/lock/", {}))
        elif role in ("rival", "playing_deputy"):
            requests += attempts(world)
        with_secrets = [answer(client, *request) for request in requests]
    world.play(secrets=(), lock=lock)
    without = [answer(client, *request) for request in requests]

    leaks = differences(requests, without, with_secrets)
    assert not leaks, leaks
    assert sum(page.startswith("200") for page in without) > (25 if lock else 2)


def test_each_secret_alone_shows_to_one_with_the_right(world):
    assert WITNESSES.keys() == set(world.secrets)

    def seen(secrets, paths):
        with undone():
            world.play(secrets)
            client, cymru = world.clients["marshall"], world.id("Cymru")
            return {path: answer(client, "GET", path.format(cymru), None) for path in paths}

    plain = seen((), set(WITNESSES.values()))
    assert seen((), plain) == plain
    unseen = [s for s, path in WITNESSES.items() if seen([s], [path])[path] == plain[path]]
    assert not unseen
