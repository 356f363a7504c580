"""Look-ups, the armour builder and shopping, as a game master uses them."""

import re

from playwright.sync_api import expect

from club.viewer import Viewer
from tabletop import selectors
from tabletop.models import Price
from tabletop.rules.pieces import PIECES
from tabletop.services import sheets
from tests.browser.tabletop_steps import fits_a_phone, shows, tap
from tests.factories import UserFactory


def test_a_look_up_rolls_for_the_figures_in_sight(club, visit):
    page = visit(None, "/tabletop/look-ups/craft/")
    page.get_by_label("Real dice").fill("85")
    page.get_by_label("ML, with any specialty").fill("92")  # Last, so that its answer is the last.
    page.get_by_label("Real dice").focus()
    shows(page, "Needs 92 or less")
    expect(page.get_by_label("Real dice")).to_be_focused()
    tap(page, "Enter")
    shows(page, "Critical success: excellent.")

    page.goto("/tabletop/look-ups/dice/")
    page.get_by_label("Dice", exact=True).fill("1d1+40")
    tap(page, "Roll")
    shows(page, "The total is 41.")


def test_the_armour_builder_keeps_its_wearer_and_never_shows_old_figures(club, visit):
    user = UserFactory()
    gm = Viewer(user)
    for name in ("Ada", "Bo"):
        sheets.start_character(gm, "convert-knight", {"name": name})
    page = visit(user, "/tabletop/armour/")
    page.get_by_label("Put it on").select_option(label="Bo")
    page.locator(".material > summary", has_text="Mail").click()
    page.locator("[name=piece][value=mail-byrnie]").check()
    expect(page.locator("#totals")).to_contain_text("22.0")
    tap(page, "Copy")
    expect(page.locator("[data-copy]")).not_to_have_text("Copy")

    page.context.set_offline(True)
    page.locator("[name=piece][value=mail-coif]").check()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.locator("#totals")).to_be_hidden()
    expect(page.locator("[data-copy]")).to_have_text("Copy")
    expect(page.locator("#link")).to_have_value(re.compile("mail-coif"))
    expect(page.locator("#card")).to_have_attribute("href", re.compile("mail-coif"))
    page.context.set_offline(False)
    expect(page.locator("#totals")).to_be_visible()
    expect(page.locator("#totals")).to_contain_text("26.4")
    tap(page, "Wear it")
    shows(page, "Bo wears 26.4 lb")
    worn = [sheet.scene().people[0].suit.pieces for sheet in selectors.characters(gm)]
    assert worn == [(), ("mail-coif", "mail-byrnie")]

    page.get_by_role("link", name="Open in the armour builder").click()
    expect(page.locator("#id_wearer :checked")).to_have_text("Bo")
    tap(page, "Compare with another suit")
    page.get_by_label("Second suit").select_option(label="Super Heavy/16")
    tap(page, "Compare")
    expect(page.locator(".comparison thead th")).to_have_text(
        ["Suit", "Your suit", "Super Heavy/16"]
    )
    expect(page.get_by_role("row", name="Head, point").locator("td")).to_have_text(["4", "12"])
    assert fits_a_phone(page)

    pieces = "&".join(f"piece={key}" for key in PIECES if key != "plate-backplate")
    for suit in ("suit=Light/4", f"{pieces}&endurance=5&move=5"):
        page.goto(f"/tabletop/armour/card/?{suit}")
        for paper in ("A4", "Letter"):
            pdf = page.pdf(format=paper, margin=dict.fromkeys(("top", "bottom"), "15mm"))
            assert len(re.findall(rb"/Type /Page\b", pdf)) == 1


def test_shopping_shows_units_and_vendors_and_goes_back_to_the_starter_list(club, visit):
    user = UserFactory()
    for item in ("Hârnic ale", "Rope"):
        Price.objects.create(owner=user, item=item, pence=2, unit="quart", vendor="Innkeeper")
    page = visit(user, "/tabletop/shopping/")
    page.get_by_label("Item or vendor").fill("harnic")
    tap(page, "Find")
    expect(page.locator(".wares li")).to_have_count(1)
    tap(page, "Add Hârnic ale")
    expect(page.locator("tbody")).to_contain_text("1 × 2d/quart · Innkeeper")
    page.once("dialog", lambda dialog: dialog.accept())
    tap(page, "Go back to the starter list")
    shows(page, "A few prices to start with", "Tallow candle", "Hârnic ale")
