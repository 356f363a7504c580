"""Each role's main pages, in Chromium at the width of a phone."""

from pathlib import Path

import pytest
import time_machine
from playwright.sync_api import expect

from club.models import Club, Country
from realm.models import Plan, Sweep
from tests.guards.world import NOW, World

AXE = Path(__file__).parent / "vendor/axe-core/axe.min.js"
SERIOUS = """async (options) => (await axe.run(options)).violations
    .filter((fault) => ["serious", "critical"].includes(fault.impact))
    .map((fault) => `${fault.id}: ${fault.nodes.slice(0, 3).map((node) => node.target)}`)"""
PAGES = {
    "visitor": ("/", "/sign-in/"),
    "player": ("/me/", "/me/lands/", "/calendar/", "/magic/casters/{caster}/", "/tabletop/"),
    "referee": ("/realm/battles/L2/", "/events/{event}/check-in/"),
    "liaison": (
        *("/", "/realm/map/?at=C1", "/inbox/", "/realm/wars/{war}/"),
        *(f"/realm/countries/{{country}}/{page}" for page in ("", "about/", "coffers/", "search/")),
        "/realm/countries/{country}/plans/a1/",
        "/realm/countries/{country}/plans/compare/?plan=a1&plan=a2",
    ),
    "marshall": (
        *("/", "/realm/desk/", "/roles/", "/players/", "/realm/history/", "/realm/desk/clock/"),
        "/realm/countries/{newcomer}/found/",
        *("/admin/", "/admin/club/player/", "/admin/club/club/1/change/"),
    ),
}
LONG = "Wolfeschlegelsteinhausenbergerdorffshire"
UPLOADS = {
    "/realm/map/source/": f"Hex,Terrain\nA1,{LONG}\nA2,forest",
    "/moving-in/": f"Player,Character,Class,Credits\n{LONG},Vex,Rangr,2\nLou,Grim,Mage,{LONG}",
}


@pytest.fixture
def world(live_server, settings, tmp_path):
    """The clock runs, since the browser's driver waits by it."""
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    with time_machine.travel(NOW):
        yield World().play()


def faults_of(page):
    for scheme, only in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
        page.emulate_media(color_scheme=scheme)
        page.wait_for_function("() => !document.getAnimations().length")  # The admin's links fade.
        found = page.evaluate(SERIOUS, {"resultTypes": ["violations"], "preload": False, **only})
        yield from (f"{page.url} {scheme}: {fault}" for fault in found)
    if (width := page.evaluate("document.documentElement.scrollWidth")) > 390:
        yield f"{page.url} is {width} px wide"


def test_no_main_page_fails_axe_or_scrolls_sideways(world, visit):
    Club.objects.update(name=LONG)
    Plan.objects.create(id="a2", country_id=world.id("Cymru"), name=LONG)
    Sweep.objects.update_or_create(defaults={"at": NOW, "leapt_to": NOW})
    ids = {
        "newcomer": Country.objects.create(name=LONG).pk,
        "country": world.id("Cymru"),
        "event": world.event.pk,
        "caster": world.character.pk,
        "war": next(iter(world.scene.realm.wars)),
    }
    faults = []
    for role, paths in PAGES.items():
        page = visit(world.users[role], "about:blank", reduced_motion="reduce")
        page.add_init_script(path=AXE)
        for path in paths:
            assert page.goto(path.format_map(ids)).ok, path
            faults += (f"{role} {fault}" for fault in faults_of(page))
        page.close()
    assert not faults, "\n".join(faults)


def test_no_preview_of_an_import_fails_axe_or_scrolls_sideways(marshall, visit, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    page = visit(marshall, "about:blank", reduced_motion="reduce")
    page.add_init_script(path=AXE)
    for path, rows in UPLOADS.items():
        page.goto(path)
        file = {"name": f"{LONG}.csv", "mimeType": "text/csv", "buffer": rows.encode()}
        page.locator("input[type=file]").first.set_input_files(file)
        with page.expect_navigation():
            page.get_by_role("button", name="preview").click()
        expect(page.get_by_role("heading", level=1)).to_contain_text("import", ignore_case=True)
        assert list(faults_of(page)) == []


def tab_to(page, target):
    for _ in range(80):
        page.keyboard.press("Tab")
        if target.evaluate("(element) => element === document.activeElement"):
            outline = target.evaluate("(element) => getComputedStyle(element).outlineStyle")
            assert outline != "none", "The focus cannot be seen."
            return
    raise AssertionError(f"Tab never reaches {target}.")


def test_a_liaison_files_a_search_by_keyboard_alone(world, visit):
    page = visit(world.users["rival"])
    for link in ("Country", "Search a hex"):
        tab_to(page, page.get_by_role("link", name=link).first)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    tab_to(page, page.locator("input[name=at]"))
    page.keyboard.type("b2")
    tab_to(page, page.locator("form.filing button.primary"))
    page.keyboard.press("Enter")

    expect(page.get_by_role("status").first).to_contain_text("5,000 stones paid")
    parties = world.scene.realm.parties.values()
    assert [party.target for party in parties if party.country == world.id("Avalon")] == ["B2"]
