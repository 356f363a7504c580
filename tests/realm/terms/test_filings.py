"""A liaison's forms and buttons, sent after the realm has moved on."""

from dataclasses import replace

import pytest

from club.submissions import unseal
from realm.rules.catalogue import SaveAsset, SaveSettings
from realm.rules.passage import AskPassage, GrantPassage
from realm.rules.records import Way
from tests.realm.terms.pages import CHANGED

TOWER = {"asset": "tower", "at": "B1"}


def build_form(avalon, way):
    if way == "opened filled in":
        return avalon("build", "?asset=tower&at=B1")
    page = avalon("build")
    return page.swap_in(page.address, **TOWER) if way == "quoted live" else page


def reprice(scene, asset, cost):
    scene.run(SaveAsset(asset=replace(scene.realm.assets[asset], cost=cost)))


every_way = pytest.mark.parametrize("way", ["opened filled in", "quoted live", "never quoted"])


@every_way
def test_a_build_sent_after_the_lock_is_quoted_again(scene, avalon, way):
    page = build_form(avalon, way)
    scene.then("[{lock: {}}]")
    told = page.press("Declare it", **TOWER)
    assert CHANGED in told.words and not scene.realm.works
    assert (
        "Declared for: was “campaign event 1" in told.words
        and "is now “campaign event 2" in told.words
    )
    assert "If you go ahead" in told.words
    told.press("Declare it")
    assert [(work.at, work.turn) for work in scene.realm.works.values()] == [("B1", 2)]


@every_way
def test_only_the_price_of_what_is_being_built_interrupts(scene, avalon, way):
    page = build_form(avalon, way)
    reprice(scene, "tower", 13_000)
    told = page.press("Declare it", **TOWER)
    assert "Cost: was “12,500 stones”, and is now “13,000 stones”" in told.words

    page = build_form(avalon, way)
    reprice(scene, "fort", 1)
    scene.then("[{send_money: {by: Borea, to: Avalon, stones: 10}}]")
    assert "13,000 stones paid" in page.press("Declare it", **TOWER).words


def test_a_quote_that_was_refreshed_after_the_lock_stands(scene, avalon):
    page = avalon("build")
    scene.then("[{lock: {}}]")
    page.swap_in(page.address, **TOWER).press("Declare it", **TOWER)
    assert [work.turn for work in scene.realm.works.values()] == [2]


def test_a_typing_slip_does_not_hide_the_lock(scene, avalon):
    page = avalon("build")
    scene.then("[{lock: {}}]")
    slipped = page.press("Declare it", asset="tower", at="Z99")
    assert CHANGED in slipped.press("Declare it", at="B1").words


def test_a_lock_does_not_interrupt_sending_stones(scene, avalon):
    page = avalon("send_money")
    scene.then("[{lock: {}}]")
    assert "sent 100 stones" in page.press("Send them", to=scene.id("Borea"), stones=100).words


def test_a_new_fee_interrupts_a_declaration_of_war(scene, avalon):
    page = avalon("declare_war")
    scene.run(SaveSettings(settings=replace(scene.realm.settings, declare_war=9_999)))
    assert "is now “9,999 stones”" in page.press("Declare", at="C1").words
    assert not scene.realm.wars


def test_a_second_tap_after_the_lock_is_given_the_first_answer(scene, avalon):
    page = build_form(avalon, "opened filled in")
    page.press("Declare it")
    scene.then("[{lock: {}}]")
    again = page.press("Declare it")
    assert "12,500 stones paid" in again.words and len(scene.realm.works) == 1


def test_taking_out_a_fort_that_has_since_been_paid_for_asks_first(scene, avalon):
    scene.then("[{queue_build: {by: Avalon, asset: fort, at: B1}}]")
    page = avalon("country")
    scene.then("[{event: {}}, {lock: {}}]")
    told = page.press("Take out")
    assert "with no refund" in told.words and "50,000 stones" in told.words
    assert len(scene.realm.works) == 1
    for _ in "12":
        assert CHANGED not in told.press("Confirm").words
    assert not scene.realm.works


def test_a_lock_does_not_interrupt_taking_out_what_is_still_queued(scene, avalon):
    scene.then("[{queue_build: {by: Avalon, asset: fort, at: B1}}]")
    page = avalon("country")
    scene.then("[{lock: {}}]")
    page.press("Take out")
    assert not scene.realm.works


@pytest.mark.parametrize(
    ("filed", "button", "meanwhile", "now"),
    [
        ("search: {by: Avalon, at: F1}", "Call it home", "lock: {}", "with no refund"),
        (
            "sail: {by: Avalon, ship: A2, to: C2}",
            "Drop anchor",
            "withdraw: {by: Avalon, what: voyage}}, {sail: {by: Avalon, ship: A2, to: E2}",
            "is now “E2”",
        ),
        (
            "offer_hex: {by: Avalon, to: Borea, at: B1}",
            "Withdraw",
            "accept: {by: Borea, at: B1}",
            "is now “accepted”",
        ),
    ],
)
def test_a_button_stops_when_what_it_would_do_has_changed(
    scene, avalon, filed, button, meanwhile, now
):
    scene.then(f"[{{grant_passage: {{by: Borea, to: Avalon}}}}, {{{filed}}}]")
    page = avalon("country")
    before = scene.then(f"[{{{meanwhile}}}]").realm
    assert now in page.press(button).words
    assert scene.realm == before


def test_a_token_is_the_same_whatever_a_rival_files(scene, avalon):
    def read():
        return avalon("build", "?asset=tower&at=B1").value("Declare it", "terms_token")

    before = read()
    scene.then("[{build: {by: Borea, asset: fort, at: C1}}, {search: {by: Borea, at: E1}}]")
    assert read() == before and unseal(before)["Cost"] == "12,500 stones"


def test_an_offer_of_passage_does_not_become_an_agreement_unseen(scene, avalon):
    deal = {"other": scene.id("Borea"), "deal": "sea"}
    page = avalon("passage")
    page.swap_in(page.address, **deal)
    scene.run(GrantPassage(country=scene.id("Borea"), to=scene.id("Avalon"), over=Way.SEA))

    told = page.press("Send it", **deal)
    assert CHANGED in told.words and "may pass each other" in told.words
    assert [passage.open for passage in scene.realm.passages.values()] == [False]
    told.press("Send it", **deal)
    assert [passage.open for passage in scene.realm.passages.values()] == [True]


def test_a_request_for_passage_does_not_interrupt_granting_it(scene, avalon):
    deal = {"other": scene.id("Borea"), "deal": "land"}
    page = avalon("passage")
    page.swap_in(page.address, **deal)
    scene.run(AskPassage(country=scene.id("Borea"), of=scene.id("Avalon")))
    assert "Avalon grants Borea passage" in page.press("Send it", **deal).words
    assert [passage.open for passage in scene.realm.passages.values()] == [True]
