from playwright.sync_api import expect

from tests.browser.tabletop_steps import answer, tap
from tests.factories import UserFactory


def test_a_game_master_builds_a_suit_and_fights_a_round_in_it(club, visit):
    page = visit(UserFactory(), "/tabletop/fights/")
    page.get_by_label("Name").fill("The ford")
    tap(page, "Start")
    for name, initiative in (("Bandit", "90"), ("Guard", "50")):
        page.get_by_role("link", name="Add a quick fighter").click()
        page.get_by_label("Name").fill(name)
        page.get_by_label("Initiative").fill(initiative)
        page.get_by_label("Weapon", exact=True).select_option("Broadsword")
        tap(page, "Go")

    page.get_by_role("link", name="Armour", exact=True).click()
    for material, piece in (("Quilt", "quilt-gambeson"), ("Mail", "mail-byrnie")):
        page.locator(".material > summary", has_text=material).click()
        page.locator(f"[name=piece][value={piece}]").check()
    expect(page.locator("#totals")).to_contain_text("41.8")
    expect(page.locator(".body g", has_text="Thorax")).to_contain_text("11")
    assert "piece=mail-byrnie" in page.get_by_label("A link to this suit").input_value()
    page.get_by_label("Put it on").select_option(label="Guard, in The ford")
    tap(page, "Wear it")

    page.get_by_role("article", name="Bandit").get_by_role("link", name="Attack").click()
    tap(page, "Go")
    page.get_by_role("button", name="Dodge").click()
    odds = page.get_by_role("list", name="The odds").get_by_role("listitem")
    expect(odds).to_contain_text(["Critical success", "Marginal success", "Critical failure"])
    answer(page, "11", "99")
    tap(page, "Attacker strikes, 1d6")
    answer(page, "50", "6")
    tap(page, "Roll")
    guard = page.get_by_role("article", name="Guard")
    expect(page.locator(".play")).to_contain_text("The armour stops the edge")
    expect(guard).to_contain_text("M1 bruise, torso")

    tap(page, "End turn")
    expect(guard).to_contain_text("Their turn")
    expect(page.locator(".play").get_by_role("link", name="More for Guard")).to_be_in_viewport()
    expect(page.locator(".tabs [aria-current]")).to_have_text("Fights")
    tap(page, "End turn")
    expect(page.locator(".turn-bar")).to_contain_text("Round 2")
    tap(page, "Undo")
    expect(page.locator(".turn-bar")).to_contain_text("Round 1")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
