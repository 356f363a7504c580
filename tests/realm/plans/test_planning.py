"""Making a plan through its pages, and what it says."""

from datetime import date

import pytest

from club.models import JournalEntry, Notice, User
from realm.casebook.scene import hide
from realm.declarations.planning import step_forms
from realm.models import LedgerEntry, Plan
from realm.rules.overrides import OverrideCoffers
from realm.selectors.map import drawn
from realm.storage import store
from tests.realm.country.pages import words
from tests.realm.terms.pages import CHANGED, Open

WON_AND_BUILT = "[event: {results: {C1: Avalon}}, event: {times: 2}]"


def test_a_plan_writes_nothing_to_the_realm(avalon):
    def records():
        return store.load(), [
            model.objects.count() for model in (JournalEntry, LedgerEntry, Notice)
        ]

    before = records()
    assert "Added to the plan: Build a Village at B2." in avalon.add(
        1, "build", asset="village", at="B2"
    )
    avalon.search(1, "C1")
    avalon.add(4, "declare_war", at="F1")
    avalon.edit("assume", turn=1, at="C1", result="lose")
    assert len(avalon.report().steps) == 3
    assert records() == before


def test_a_plan_covers_a_year_and_estimates_the_dates_that_the_calendar_lacks(avalon):
    events = avalon.report().events
    assert [event.on_calendar for event in events] == [True] * 20 + [False] * 6
    assert "about 9 Mar 2031" in avalon.read(avalon.page)


def test_the_first_refused_step_is_named_with_its_reason(avalon):
    avalon.add(1, "build", asset="fort", at="B2")
    avalon.add(2, "build", asset="village", at="B2")
    page = avalon.read(avalon.page)
    assert "The first step that would be refused is Build a Village at B2" in page
    assert "without it. A country builds one thing" in page

    avalon.edit("move", step_id=avalon.report().steps[1].id, turn=12)
    assert avalon.report().first_refused is None


def test_a_later_step_depends_on_the_assumed_result_of_a_search(avalon):
    avalon.search(1, "C1")
    avalon.add(2, "build", asset="village", at="C1")
    assert avalon.report().first_refused is None

    avalon.edit("assume", turn=1, at="C1", result="escape")
    assert avalon.report().first_refused.title == "Build a Village at C1"
    assert "Invade monsters" in avalon.read(avalon.page, event=2)
    assert avalon.report().changed == []


def test_a_war_is_planned_with_its_later_choices(avalon):
    avalon.add(1, "declare_war", at="F1")
    battle = avalon.report().steps[0].done
    assert "Press on" in avalon.read(avalon.page, event=battle + 1)
    avalon.add(battle + 1, "press_on", at="F2")
    avalon.add(battle + 2, "cease", war=avalon.report().steps[0].id)
    report = avalon.report()
    assert (report.first_refused, report.end.hexes) == (None, 6)

    avalon.edit("assume", turn=battle, at="F1", result="lose")
    report = avalon.report()
    assert (report.first_refused.title, report.end.hexes) == ("Press on to F2", 4)


def test_a_sale_is_assumed_to_be_accepted(avalon, scene):
    avalon.add(2, "offer_hex", at="B2", to=scene.id("Borea"), price=7_000)
    second = avalon.report().events[1]
    assert (second.hexes, second.coffers) == (3, 207_000)


def test_each_asset_says_when_it_has_paid_for_itself(avalon, scene):
    village = scene.realm.assets["village"]
    avalon.add(1, "build", asset="village", at="B2")
    avalon.add(8, "build", asset="tower", at="B2")
    paid, never = avalon.report().paybacks
    seasons = [date(year, month, 25) for year in range(2030, 2060) for month in (5, 11)]
    earned = seasons.index(paid.season) * village.income
    assert earned < village.cost <= earned + village.income
    assert (never.what, never.season) == ("Tower at B2", None)


def test_a_plan_says_what_has_broken_until_that_is_accepted(avalon, scene):
    avalon.add(1, "build", asset="village", at="B2")
    avalon.add(5, "build", asset="castle", at="B2")
    assert "have changed" not in avalon.read(avalon.page)

    scene.run(OverrideCoffers(country=avalon.country, stones=20_000, reason="A fine"))
    scene.then("[lock: {}]")
    avalon.add(9, "sail", ship=scene.ship("A3"), at="C3")
    page = avalon.read(avalon.page)
    assert "Build a Village at B2 : It was not declared in time" in page
    assert "which is later than planned" in page
    assert "Build a Castle at B2 : It would now be refused. That costs" in page
    assert "have changed" not in avalon.edit("accept")


def test_a_page_left_open_accepts_only_the_changes_that_it_showed(avalon, scene):
    avalon.add(1, "build", asset="village", at="B2")
    avalon.add(9, "build", asset="castle", at="B2")
    scene.then("[lock: {}]")
    page = Open(avalon.client, avalon.page)
    scene.run(OverrideCoffers(country=avalon.country, stones=20_000, reason="A fine"))
    told = page.press("Accept these changes")
    assert CHANGED in told.words and "It would now be refused" in told.words
    assert len(avalon.report().changed) == 2
    for _ in "12":
        assert "have changed" not in told.press("Confirm").words


@pytest.mark.parametrize("since", ["[]", WON_AND_BUILT], ids=["under way", "finished"])
def test_steps_that_were_filed_by_hand_leave_the_plan_once_accepted(avalon, scene, since):
    avalon.add(1, "build", asset="village", at="B2")
    avalon.search(1, "C1")
    avalon.add(9, "build", asset="tower", at="B2")
    scene.then("[build: {by: Avalon, asset: village, at: B2}, search: {by: Avalon, at: C1}]")
    scene.then(since)
    assert avalon.read(avalon.page).count("You have already declared this") == 2
    avalon.edit("accept")
    assert [step.title for step in avalon.report().steps] == ["Build a Tower at B2"]


def test_a_war_that_was_declared_by_hand_is_recognised(avalon, scene):
    avalon.add(1, "declare_war", at="F1")
    scene.then("[declare_war: {by: Avalon, at: F1}]")
    assert "Declare war for F1 : You have already declared this" in avalon.read(avalon.page)


def test_a_search_breaks_when_its_leader_retires(avalon, scene):
    avalon.search(2, "C1")
    scene.people["Robin"].retired = True
    scene.people["Robin"].save()
    assert "Its leader" in avalon.report().changed[0].changes[0]


def test_a_plan_is_the_same_whatever_is_hidden_and_whoever_opens_it(
    avalon, scene, client_for, marshall
):
    avalon.search(1, "D1")
    avalon.add(4, "declare_war", at="F1")

    def as_read_by(user):
        client = client_for(user)
        page = words(client.get(avalon.page, {"event": 7}))
        report = avalon.report()
        maps = [drawn(event.outlook.closed) for event in report.events]
        answer = client.get(f"/api/v1/realm/plans/{avalon.plan.pk}/").json()
        return page[page.index("The plans of") :], maps, answer

    before = as_read_by(scene.liaisons["Avalon"])
    assert before[2]["events"][0]["steps"][0]["title"] == "Search D1"
    hide(scene, "D1", mine=9_000)
    scene.then("""
        - build: {by: Borea, asset: tower, at: F1}
        - search: {by: Borea, at: D1}
        - grant_passage: {by: Borea, to: Avalon, over: sea}
    """)
    scene.run(OverrideCoffers(country=scene.id("Borea"), stones=0, reason="A fine"))
    fellow = User.objects.create(username="fellow", liaison_for_id=avalon.country)
    for user in (scene.liaisons["Avalon"], fellow, marshall):
        assert as_read_by(user) == before


def test_a_rival_finds_no_plan(avalon, scene, client_for):
    rival = client_for(scene.liaisons["Borea"])
    under_own_name = f"/realm/countries/{scene.id('Borea')}/plans/{avalon.plan.pk}/"
    assert [rival.get(path).status_code for path in (avalon.page, under_own_name)] == [404, 404]
    rival.post(f"{under_own_name}delete/")
    assert rival.get("/api/v1/realm/plans/").json()["results"] == []
    assert Plan.objects.count() == 1


def test_a_double_tap_makes_one_plan_and_one_step(avalon):
    for _ in range(2):
        avalon.add(1, "build", asset="village", at="B2", once="step")
        avalon.file("plans", name="Copy", copy_of=avalon.plan.pk, once="plan")
    assert [(plan.name, len(plan.steps)) for plan in Plan.objects.all()] == [
        ("Grow", 1),
        ("Copy", 1),
    ]


def test_two_plans_are_compared_on_one_page(avalon):
    avalon.file("plans", name="Save")
    avalon.add(1, "build", asset="village", at="B2")
    page = avalon.read("compare_plans", plan=[plan.pk for plan in Plan.objects.all()])
    assert "Grow Save" in page and "Build a Village at B2" in page
    one = avalon.client.get(avalon.url("compare_plans"), {"plan": avalon.plan.pk}, follow=True)
    assert "Choose two different plans" in words(one)


def test_each_form_opens_on_the_planned_state(avalon):
    avalon.add(1, "build", asset="frigate", at="B3")
    for route in step_forms():
        avalon.read(f"{avalon.page}at/20/add/{route}/")
    assert "Frigate at B3" in avalon.read(f"{avalon.page}at/20/add/sail/")
    assert "Sail the Frigate here" in avalon.read(f"{avalon.page}hex/", event=20, at="E3")
    quote = avalon.quote(
        f"{avalon.page}at/20/add/search/", at="C1", size=3, leader=avalon.scene.people["Robin"].pk
    )
    assert "15 Dec 2030" in words(quote)


@pytest.mark.parametrize(
    ("edit", "fields", "why"),
    [
        ("move", {"step_id": "gone", "turn": 2}, "step in this plan"),
        ("move", {"step_id": "gone", "turn": 99}, "not within the coming year"),
        ("assume", {"turn": 1, "at": "C1", "result": "lose"}, "battle in this plan"),
        ("assume", {"turn": 1, "at": "C1", "result": "draw"}, "valid choice"),
    ],
)
def test_a_bad_edit_says_why(avalon, edit, fields, why):
    assert why in avalon.edit(edit, **fields)
