"""Every route and method against every role, as access.txt has it."""

import re

import pytest
from django.contrib.auth import SESSION_KEY

from club.field.selectors import account_id
from club.models import User
from realm.rules.records import Escape, Proposal
from realm.storage import store
from tests.factories import CountryFactory
from tests.guards import filings
from tests.guards.access import let_in, row_name, table
from tests.guards.reading import Page, text_of
from tests.guards.routes import ADMIN_PAGE, Addresses, routes
from tests.guards.watching import send
from tests.guards.world import ROLES

pytestmark = pytest.mark.sqlite  # Slow, and the same on either database.

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
POLICY = {
    "default-src 'self'",
    "img-src 'self' data: blob:",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
    "object-src 'none'",
}
QUIET = ("setup", "setup_restore", "club:hand_over", "club:answer_request", "admin:logout")
"""These send whoever has no business there to another page, since a second tap lands here too."""
WHOLE_ADMIN = (("liaison", "changelist"), ("liaison", "change"), ("marshall", "add"))
FIELD_COMMANDS = (
    *("stand_in", "record_muster", "wield_relic", "report_result"),
    *("assign_referee", "override_muster", "confirm_result"),
)


class Caller:
    def __init__(self, world):
        self.world = world.play()
        with store.locked() as before:  # Neither would outlast the lock, or fit this small map.
            after = before.draft()
            after.put(Escape(id="escape", country=world.id("Cymru"), at="C1", turn=3))
            after.put(Proposal(country=CountryFactory().pk, land=("B2",)))
            store.save(before, after, entry=None)
        self.addresses = Addresses(world)
        self.values = filings.typed(world, "Cymru", "E2")

    def __call__(self, client, method, route):
        path = self.addresses.of(route)[0]
        data = self.values if "realm" in route.name else filings.for_the_club(self.world)
        if method == "GET":
            data = {"at": "E2"} if route.name == "realm:hex" else None
        elif route.name == "field_taps":
            sender = User.objects.filter(pk=client.session.get(SESSION_KEY)).first()
            data = {"account": account_id(sender)}
        elif route.name == "realm:battle":
            data = data | {"do": "result"}
        elif route.name == "realm_api:arms-detail":
            data = {"colour": "teal"}
        elif route.name in ("club:set_country", "club_api:character-country"):
            data = {"country": ""}
        elif kind := route.command:
            at = {"at": "L2"} if kind in FIELD_COMMANDS else {}
            data = filings.body(self.world, kind, data | at)
        return send(client, method, path, data, as_json=route.is_api)


@pytest.fixture
def call(world):
    return Caller(world)


def turned_away(response, method):
    """At the door. One who is let in may still be told that what they sent will not do."""
    to_sign_in = re.match(r"/(sign-in|admin/login)/\?next=", response.get("Location", ""))
    denied = {"not_allowed", "no_such_battle"} & set(response.refusals) and method != "GET"
    missing = response.status_code == 404 and "/commands/" not in response.request["PATH_INFO"]
    return bool(response.status_code in (401, 403) or missing or to_sign_in or denied)


def breaches_of_policy(response):
    if set(response.get("Content-Security-Policy", "").split("; ")) != POLICY:
        yield "lacks the strict policy"
    if "private" not in response["Cache-Control"] and "no-store" not in response["Cache-Control"]:
        yield "may be kept by a shared cache"
    if response.get("Content-Type", "").startswith("text/html"):
        for tag, attributes in Page(response.text).tags:
            script = (
                tag == "script"
                and "src" not in attributes
                and "json" not in attributes.get("type", "")
            )
            if script or tag == "style" or any(a == "style" or a[:2] == "on" for a in attributes):
                yield f"has an inline script or style in <{tag}>"


def test_each_route_has_a_row_and_each_row_a_route():
    names = set(map(row_name, routes()))
    unlisted, gone = sorted(names - table().keys()), sorted(table().keys() - names)
    assert not unlisted, f"Add these to access.txt: {unlisted}"
    assert not gone, f"Take these out of access.txt: {gone}"


@pytest.mark.parametrize("role", ROLES)
def test_a_role_is_let_in_only_where_the_table_says_and_finds_no_rivals_balance(world, call, role):
    client, faults = world.clients[role], []
    own = {"liaison": "Cymru", "rival": "Avalon", "playing_deputy": "Avalon"}.get(role)
    balances = {c.name: c.coffers for c in world.scene.realm.living() if c.name != own}
    balance = re.compile("|".join(f"{n // 1000},?{n % 1000:03}" for n in balances.values()))
    shown = False
    for route in routes():
        page = ADMIN_PAGE.fullmatch(route.name)
        # One gate guards the whole admin, and each model decides what more an officer may do.
        if page and page[1] != "realm_countrystate" and (role, page[2]) not in WHOLE_ADMIN:
            continue
        for method in table().get(row_name(route), ()):
            response, where = call(client, method, route), f"{method} {route.name}"
            away, welcome = turned_away(response, method), role in let_in(route, method)
            narrower = route.is_admin and response.status_code in (403, 404)
            away |= not welcome and route.name in QUIET and response.status_code == 302
            if away == welcome and not (welcome and narrower):
                faults.append(f"{where} gave {response.status_code} {response.refusals}")
            if response.status_code == 405 and not route.is_admin:
                faults.append(f"{where} is not offered")
            if response.writes and (method == "GET" or not welcome):
                faults.append(f"{where} wrote {response.writes}")
            if balance.search(text_of(response)):
                shown = True
                if role not in ("deputy", "marshall"):
                    faults.append(f"{where} shows a rival's balance")
            if role in ("visitor", "player", "marshall"):
                faults += (f"{where} {breach}" for breach in set(breaches_of_policy(response)))
    assert not faults, "\n".join(faults)
    assert shown == (role in ("deputy", "marshall"))


def test_somebody_who_is_not_yet_approved_is_let_in_only_where_a_visitor_is(world, call):
    applicant, password = world.client(None), "a long way to walk"
    claim = {"name": world.character.player.name, "has_played": "on", "username": "claimant"}
    applicant.post(world.join_link.path, claim | {"password1": password, "password2": password})
    answer = applicant.post("/sign-in/", {"username": "claimant", "password": password})
    assert "still waiting" in answer.text
    opened = [
        f"{method} {route.name}"
        for route in routes()
        for method in table().get(row_name(route), ())
        if "visitor" not in let_in(route, method)
        and route.name not in QUIET
        and not turned_away(call(applicant, method, route), method)
    ]
    assert opened == []


def test_other_methods_are_refused_and_every_change_needs_the_csrf_token(world, call):
    forged = {role: world.client(world.users[role], enforce_csrf_checks=True) for role in ROLES}
    faults = []
    for route in routes():
        offered = table().get(row_name(route), {})
        if not offered or (ADMIN_PAGE.fullmatch(route.name) and "club_event" not in route.name):
            continue
        role = max(set().union(*offered.values()) or ROLES, key=ROLES.index)
        for method in METHODS:
            if method not in offered and not route.is_admin:
                if method in ("GET", "POST") or not route.command:
                    status = call(world.clients[role], method, route).status_code
                    if status != 405:
                        faults.append(f"{method} {route.name} has no row, and gave {status}")
            elif method != "GET" and method in offered:
                response = call(forged[role], method, route)
                if not re.search("CSRF|form was out of date", response.text) or response.writes:
                    faults.append(f"{method} {route.name} needs no token")
    assert not faults, "\n".join(faults)
