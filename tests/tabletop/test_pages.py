import re
from html import unescape

import pytest
from django.urls import reverse

from club.models import Club
from tabletop import selectors
from tabletop.rules.play.index import LOOKUPS, STARTS, offered
from tabletop.services import play, sheets
from tests.factories import UserFactory


def url(name, *args):
    return reverse(f"tabletop:{name}", args=args)


def test_armour_and_look_ups_need_no_account(club, client):
    pages = [url(name) for name in ("home", "armour", "armour_card", "suits", "lookups")]
    for page in pages + [url("lookup", name) for name in LOOKUPS]:
        assert client.get(page).status_code == 200, page
    assert client.get(url("fights")).status_code == 302


def test_the_switch_takes_away_the_menu_entry_and_every_route(marshall, client_for, fight):
    marshall.is_staff = marshall.is_superuser = True
    client = client_for(marshall)
    routes = [
        url("home"),
        url("armour"),
        url("fights"),
        "/api/v1/tabletop/suits/",
        "/api/v1/tabletop/sheets/",
        "/admin/tabletop/sheet/",
    ]
    assert {client.get(route).status_code for route in routes} == {200}
    assert url("home") in client.get("/more/").text
    Club.objects.update(tabletop=False)
    assert {client.get(route).status_code for route in routes} == {404}
    assert url("home") not in client.get("/more/").text + client.get("/admin/").text


def test_anothers_sheet_answers_as_one_that_does_not_exist(fight, client_for):
    other = client_for(UserFactory())
    for page in (url("sheet", fight.uid), url("log", fight.uid), url("fighter", fight.uid, 1)):
        assert other.get(page).status_code == 404
    for page in (
        url("act", fight.uid, "end-turn"),
        url("undo", fight.uid),
        url("delete", fight.uid),
    ):
        assert other.post(page, {"step": 1}).status_code == 404
    assert fight.steps.get().status == "done"


@pytest.mark.parametrize("game", ["harnmaster", "two-dice", "character"])
def test_every_action_on_offer_is_linked_and_opens(gm, browser, game):
    sheet = kay = sheets.start_character(gm, "convert-knight", {"name": "Kay"})
    if game != "character":
        sheet = sheets.create(gm, "Fight", game)
        sheets.enlist(gm, sheet.uid, [kay.uid, kay.uid])
    scene = selectors.sheet(gm, sheet.uid).scene()
    page = browser.get(
        url("sheet", sheet.uid) if sheet is kay else url("fighter", sheet.uid, 1)
    ).text
    for action in (a for group in offered(scene, scene.people[0]).values() for a in group):
        link = url("act", sheet.uid, 1, action.key)
        assert link in page
        assert action.about in unescape(browser.get(link).text)


def test_each_way_to_start_a_character_keeps_what_was_typed(browser):
    for action in STARTS:
        page = browser.post(
            url("new_character", action.key), {"name": "Odo <b>", "strength": "9" * 30}
        )
        if action.key != "roll-up":
            assert 'value="Odo &lt;b&gt;"' in page.text
    assert "Odo &lt;b&gt;" in browser.get(url("characters")).text


def test_a_roll_shows_its_odds_first_and_an_impossible_one_is_explained(gm, fight, browser):
    browser.post(url("act", fight.uid, 1, "wound"), {"code": "S2", "aspect": "edge"})
    assert "35 in 36" in browser.get(fight.get_absolute_url()).text
    page = browser.post(url("answer", fight.uid), {"step": 2, "position": 0, "answer": "13"})
    assert "from 2 to 12" in page.text
    assert 'value="13"' in page.text
    assert selectors.open_step(fight).answers == []


@pytest.mark.parametrize("answer", ["\0", "9" * 5000, "", "²"])
def test_rubbish_for_an_answer_is_no_server_error(gm, fight, browser, answer):
    play.begin(gm, fight.uid, "fall", 1)
    sent = {"step": 2, "position": 0, "answer": answer}
    assert 'role="alert"' in browser.post(url("answer", fight.uid), sent).text
    assert (
        browser.get(url("lookup", "falling"), {"answer": answer, "luck": answer}).status_code == 200
    )


def test_a_look_up_with_a_seed_rolls_the_same_again(club, client):
    def result(seed):
        page = client.get(url("lookup", "dice"), {"dice": "9d100", "seed": seed, "answer": "roll"})
        return re.search(r"The total is \d+", page.text)[0]

    assert result("a") == result("a") != result("b")


def test_a_look_up_refuses_too_many_dice_and_draws_the_most(club, client):
    assert "at most 100 dice" in client.get(url("lookup", "dice"), {"dice": "101d6"}).text
    assert "mean 5,050.0" in client.get(url("lookup", "dice"), {"dice": "100d100"}).text


def test_a_suits_link_rebuilds_it(club, client):
    page = client.get(
        url("armour"), {"suit": "Medium/7a", "frame": "heavy", "endurance": 7, "move": 14}
    )
    link = unescape(re.search(r'id="link" value="([^"]+)"', page.text)[1])
    for shared in (client.get(link), client.get(link.replace("armour/", "armour/card/"))):
        assert "1,742d" in shared.text
        assert "Endurance 7 should be above" in shared.text


def test_an_unknown_piece_is_named(club, client):
    page = client.get(url("armour"), {"piece": "mithril<", "height": "x", "endurance": "0"})
    assert "no piece called “mithril&lt;”" in page.text


def test_a_built_suit_can_be_put_on_a_fighter(gm, fight, browser):
    browser.post(url("wear") + "?piece=mail-coif&inferior=mail-coif", {"wearer": f"{fight.uid}/2"})
    assert selectors.sheet(gm, fight.uid).scene().find(2).suit.at("Sk") == (1, 7, 4, 1)


@pytest.mark.parametrize("model", ["sheet", "step", "price", "purchase"])
def test_the_admin_searches_without_showing_a_sheets_contents(marshall, client_for, fight, model):
    client = client_for(marshall)
    found = client.get(f"/admin/tabletop/{model}/", {"q": "ford"}).context["cl"].result_list
    assert len(found) == (model in ("sheet", "step"))
    for record in found:
        page = client.get(f"/admin/tabletop/{model}/{record.pk}/change/")
        assert (page.status_code, "Guard" in page.text) == (200, False)


@pytest.mark.parametrize("name", LOOKUPS)
def test_a_look_ups_figures_and_dice_are_in_one_form(club, client, name):
    page = client.get(url("lookup", name))
    assert page.text.partition("<main")[2].partition("</main>")[0].count("<form") == 1
    question = page.context.get("question")
    assert not question or question.dice


def test_a_look_up_starts_again_if_its_figures_change_between_rolls(club, client):
    carried = dict(client.get(url("lookup", "falling"), {"real": "10"}).context["carried"])
    same = client.get(url("lookup", "falling"), carried | {"real": "4"})
    assert "Blunt impact 10, then 5." in same.text
    changed = client.get(url("lookup", "falling"), carried | {"real": "4", "feet": 12})
    assert changed.context["question"].label == "A fall of 12 ft"
    assert "the rolls start again" in changed.text
