"""Junk in a field, a path or a query never ends in a server error.

HARCHAON_FUZZ=1 tries every kind of junk in every field, and not only the kinds that suit it.
"""

import os
from urllib.parse import parse_qsl, quote, urlsplit

import pytest

from tests.guards import filings
from tests.guards.access import let_in
from tests.guards.reading import Page
from tests.guards.routes import ADMIN_PAGE, Addresses, routes
from tests.guards.watching import send

pytestmark = pytest.mark.sqlite  # Slow, and the same on either database.

THOROUGH = "HARCHAON_FUZZ" in os.environ
HUGE, NUL = "9" * 30, "a\0b"
JUNK = (HUGE, NUL, "987654", "-1", "²", "9" * 5000, "9999-12-31", "0001-01-01", "nan", "A" + HUGE)
SUITED = {
    "number": (HUGE,),
    "date": ("9999-12-31", "0001-01-01"),
    "datetime-local": ("9999-12-31T23:59", "0001-01-01T00:00"),
    "hidden": (HUGE,),
}
ADMIN_SAMPLE = ("admin:club_character_", "admin:realm_work_", "admin:realm_asset_")
PARAMETERS = (
    *("page", "page_size", "q", "at", "country", "show", "shade", "terrain", "way", "kind"),
    *("player", "liaison_for", "columns", "rows", "seed", "once", "seen", "luck", "answer", "next"),
)
"""Read by views without a form. Those of forms and links are found on the pages."""


class Prober:
    def __init__(self, world):
        self.world, self.addresses = world.play(), Addresses(world)
        self.plausible = filings.for_the_club(world) | filings.typed(world, "Cymru", "E2")
        self.faults, self.tried = {}, 0

    def each(self, method):
        """Each route that takes the method, with a real address and one who is let in."""
        for route in routes():
            roles, page = let_in(route, method), ADMIN_PAGE.fullmatch(route.name)
            dull = page and page[2] in ("delete", "history") and page[1] != "club_event"
            if roles and not (dull or route.command or route.name == "api_schema"):
                client = self.world.clients["marshall" if "marshall" in roles else min(roles)]
                yield route, self.addresses.of(route)[0], client

    def send(self, client, method, path, data=None, **options):
        self.tried += 1
        try:
            response = send(client, method, path, data, **options)
        except Exception as fault:
            junk = {name: value[:32] for name, value in (data or {}).items() if value in JUNK}
            self.faults[f"{method} {path[:90]}: {fault!r:.150}"] = junk
        else:
            assert response.status_code < 500, path
            return response

    def spoil(self, client, path, form, quoted):
        values = {
            name: value or self.plausible.get(name, "") for name, value in form.values.items()
        }
        for name, kind in form.kinds.items():
            if kind in ("text", "textarea") and not values[name] and form.method == "POST":
                values[name] = "" if name in ("via", "landing") else "Something"
        names = [name for name in form.kinds if name not in ("csrfmiddlewaretoken", "once")]
        trials = [values | dict.fromkeys((*names, "once"), NUL)]
        trials.append(values | dict.fromkeys(names, HUGE))
        suited = [name for name in names if form.kinds[name] in SUITED]
        for name in names if THOROUGH else suited[:3]:
            kinds = JUNK if THOROUGH else SUITED[form.kinds[name]]
            trials += (values | {name: junk} for junk in kinds)
        for data in trials:
            self.send(client, form.method, path, data)
        for data in trials if THOROUGH else trials[:2]:
            if quoted:
                self.send(client, "GET", path, data, headers={"HX-Request": "true"})

    def report(self):
        return "\n".join(f"{where} from {junk}" for where, junk in self.faults.items())


@pytest.fixture
def prober(world):
    return Prober(world)


def test_junk_in_a_path(prober):
    for method in ("GET", "POST"):
        for route, _, client in prober.each(method):
            if method == "POST" and let_in(route, "GET"):
                continue
            for name in route.arguments:
                for junk in JUNK if THOROUGH else (HUGE, "0"):
                    path = prober.addresses.of(route, **{name: quote(junk)})[0]
                    prober.send(client, method, path, as_json=route.is_api)
    assert not prober.faults, prober.report()
    assert prober.tried


@pytest.mark.parametrize("part", ["realm", "admin", "the rest"])
def test_junk_in_a_query_or_a_form(prober, part):
    spoilt = set()
    for route, path, client in prober.each("GET"):
        if part != {"realm": "realm", "admin": "admin"}.get(route.name.split(":")[0], "the rest"):
            continue
        if route.is_admin and not THOROUGH and not route.name.startswith(ADMIN_SAMPLE):
            continue
        response = prober.send(client, "GET", path)
        is_page = response and response.get("Content-Type", "").startswith("text/html")
        page = Page(response.text if is_page else "")
        links = (urlsplit(attributes.get("href") or "") for _, attributes in page.tags)
        offered = {name for link in links if not link.path for name, _ in parse_qsl(link.query)}
        if route.is_admin:
            for name in sorted(offered):
                for junk in JUNK[:5] if THOROUGH else (HUGE, NUL):
                    prober.send(client, "GET", path, {name: junk})
        else:
            for junk in JUNK[:6] if THOROUGH else (HUGE, NUL):
                prober.send(client, "GET", path, dict.fromkeys((*PARAMETERS, *offered), junk))
        quoted = any(attributes.get("id") == "quote" for _, attributes in page.tags)
        for form in page.forms:
            action = form.action or path
            shape = (form.method, action.split("?")[0], *form.kinds)
            if route.is_admin and (form.method == "GET" or "action" in form.kinds):
                shape = tuple(form.kinds)  # Django's own search box and list of actions.
            if shape not in spoilt:
                spoilt.add(shape)
                prober.spoil(client, action, form, quoted)
    assert not prober.faults, prober.report()
    assert spoilt
