from django.urls import reverse
from playwright.sync_api import expect

from club import pickers
from tests.factories import CharacterFactory


def test_a_download_waits_its_turn_and_a_picker_searches(visit, marshall, monkeypatch):
    monkeypatch.setattr(pickers, "LONGEST_MENU", 1)
    wren, *_ = (CharacterFactory(player__name=name).player for name in ("Wren", "Zoë", "Moss"))
    page = visit(marshall, reverse("print_cards"))
    busy = {"status": 429, "headers": {"Retry-After": "0"}}
    page.route("**/cards.pdf*", lambda route: route.fulfill(**busy), times=1)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download for A4").click()
    assert saved.value.suggested_filename == "cards.pdf"
    assert saved.value.path().read_bytes().startswith(b"%PDF")
    expect(page.get_by_role("link", name="Save cards.pdf")).to_be_visible()

    page.goto(reverse("merge_players", args=[wren.pk]))
    page.get_by_label("The other record").fill("zoe")
    expect(page.get_by_role("radio")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.get_by_role("radio", name="Zoë")).to_be_checked()
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert "duplicate=" in page.url
