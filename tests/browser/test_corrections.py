import re

from django.urls import reverse
from playwright.sync_api import expect

from realm.selectors.replay import history
from tests.hub.field.conftest import Phone
from tests.hub.field.test_taps import result
from tests.realm.test_correction_previews import CAMPAIGN, FORT


def test_a_fort_filed_while_the_preview_is_open_is_shown_before_it_is_struck(realm_case, visit):
    scene = realm_case(CAMPAIGN)
    page = visit(scene.marshall, "/realm/corrections/1/B1/")
    for bout in "12":
        page.get_by_role("group", name=f"Who won bout {bout}").get_by_label("Avalon").check()
    page.get_by_label("Reason").fill("The sheets were swapped")
    page.get_by_role("button", name="See what would change").click()
    expect(page.locator("#difference")).to_contain_text("B1: Borea → Avalon")

    scene.then(FORT)
    page.get_by_role("button", name="Make the correction").click()
    expect(page.get_by_role("alert")).to_contain_text(re.compile("Nothing was done.*Fort at B1"))
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.locator("#difference")).to_contain_text("Removed: Borea’s Fort at B1")
    expect(page.get_by_label("Reason")).to_have_value("The sheets were swapped")
    assert not history.corrections().exists()

    page.get_by_role("button", name="Make the correction").click()
    expect(page.get_by_role("status")).to_contain_text("Campaign event 1 was corrected")
    assert scene.realm.works == {}


def test_a_late_result_is_previewed_on_the_conflicts_page(realm_case, visit, client_for):
    scene = realm_case(CAMPAIGN).then(FORT)
    phone = Phone(client_for(scene.marshall), scene.marshall)
    assert result(phone, scene, "Avalon") == "conflict"

    page = visit(scene.marshall, reverse("conflicts"))
    page.on("dialog", lambda dialog: dialog.accept())
    expect(page.locator(".difference")).to_contain_text("Removed: Borea’s Fort at B1")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="Keep this version").click()
    expect(page.get_by_text("No two devices disagree")).to_be_visible()
    assert scene.realm.owner("B1") == scene.id("Avalon")
