"""A correction changes only what it shows: the rest of the journal replays to what is stored."""

from dataclasses import dataclass, replace

import pytest
from django.urls import reverse

from club.models import Office
from club.refusals import Refusal
from club.viewer import SYSTEM, Viewer
from realm.models import EntryDigest, Holding
from realm.rules import building, money, records, turn
from realm.rules.charts import DropChartRows, EnterDice, RollContents, SaveChartRow, SetContents
from realm.rules.corrections import Correct, digests
from realm.rules.reference import Chart, ChartRow
from realm.rules.state import Realm
from realm.selectors import audit, corrections
from realm.selectors.replay import history
from realm.storage import store
from tests.databases import unsound
from tests.factories import UserFactory
from tests.realm.test_corrections import entry_of
from tests.realm.test_stored_campaigns import state_of

TOWER = """
map: h h h h h
countries: {Avalon: {land: [A1]}, Borea: {land: [E1, D1]}}
steps:
  - build: {by: Borea, asset: tower, at: D1}
  - send_money: {by: Borea, to: Avalon, stones: 4321}
  - event: {}
"""


@pytest.fixture
def scene(realm_case):
    return realm_case(TOWER)


def unchanged():
    return Correct(entry=entry_of("build"), reason="No change")


def refusal_of(viewer=SYSTEM):
    with pytest.raises(Refusal) as refused:
        corrections.preview(unchanged(), viewer)
    assert refused.value.code == "replay_differs"
    return refused.value.message


def tax_gifts(monkeypatch):
    untaxed = money.SendMoney.apply
    monkeypatch.setattr(
        money.SendMoney, "apply", lambda self, realm: untaxed(replace(self, stones=1), realm)
    )


@pytest.mark.parametrize(
    "first", [EnterDice(at="C1", finds=20, monsters=20), SetContents(at="C1", monsters="Bees")]
)
@pytest.mark.parametrize("rerolls", range(3))
def test_a_correction_leaves_a_hex_filled_by_hand_as_it_is(scene, first, rerolls):
    scene.run(first)
    for _ in range(rerolls):
        scene.run(RollContents(at="C1", reason="The die was cocked"))
    before = state_of(scene.realm)
    for _ in range(2):
        scene.run(unchanged())
        assert state_of(store.read_afresh()) == before


def test_a_roll_that_only_a_struck_search_made_outlasts_a_change_of_charts(scene):
    hills = scene.realm.grid.terrain["B1"]
    wolves = ChartRow(id="", chart=Chart.MONSTERS, terrain=hills, low=1, high=20, name="Wolves")
    scene.run(SaveChartRow(row=wolves))
    scene.then("[{search: {by: Avalon, at: B1}}, {lock: {}}]")
    dice = scene.realm.contents["B1"].dice
    scene.run(Correct(entry=entry_of("search"), strike=True, reason="Never filed"))
    scene.run(DropChartRows(rows=tuple(scene.realm.chart_rows)))
    scene.run(unchanged())
    scene.then("[{event: {}}, {search: {by: Avalon, at: B1}}, {lock: {}}]")

    assert (scene.realm.contents["B1"].dice, audit.faults()) == (dice, [])
    assert scene.realm.battles["B1"].sides == scene.ids(["Avalon"])
    assert scene.realm.contents["B1"].monsters == "Wolves"


@pytest.mark.parametrize("has_digests", [True, False], ids=["new entries", "released entries"])
def test_a_rule_that_changed_with_no_edition_stops_corrections_and_fails_verify(
    scene, monkeypatch, has_digests
):
    if not has_digests:
        EntryDigest.objects.all().delete()
    before, entries = state_of(scene.realm), history.entries().count()
    tax_gifts(monkeypatch)

    message = refusal_of()
    assert f"entry {entry_of('send_money')} of campaign event 1" in message
    assert "4,321" in message
    assert unsound()[0] == f"FAULT {message}"
    with pytest.raises(Refusal, match="no longer replays"):
        scene.run(unchanged())
    assert (state_of(store.read_afresh()), history.entries().count()) == (before, entries)


@pytest.mark.parametrize(("has_digests", "named"), [(True, "build"), (False, "lock_event")])
def test_a_change_that_moves_no_stones_is_found_at_its_digest_or_the_next_snapshot(
    scene, monkeypatch, has_digests, named
):
    if not has_digests:
        EntryDigest.objects.all().delete()
    build = building.Build.apply

    def number_it_twice(self, realm):
        realm.next_order()
        return build(self, realm)

    monkeypatch.setattr(building.Build, "apply", number_it_twice)
    assert entry_of(named) in refusal_of()


def test_a_lock_that_the_rules_now_refuse_is_named(scene, monkeypatch):
    def refuse(self, realm):
        raise Refusal("event_locked", "Not today.")

    monkeypatch.setattr(turn.LockEvent, "apply", refuse)
    assert entry_of("lock_event") in refusal_of()


def test_an_officer_who_plays_is_told_nothing_of_a_rivals_entry(scene, monkeypatch):
    deputy = UserFactory(office=Office.DEPUTY, liaison_for_id=scene.id("Avalon"))
    tax_gifts(monkeypatch)
    with pytest.raises(Refusal) as refused:
        corrections.preview(Correct(entry=entry_of("lock_event"), reason="Trying"), Viewer(deputy))

    assert entry_of("send_money") in refused.value.message
    assert [word for word in ("4,321", "Borea", "sent") if word in refused.value.message] == []


def test_the_page_shows_why_no_correction_is_made(scene, monkeypatch, client_for):
    tax_gifts(monkeypatch)
    page = client_for(scene.marshall).post(
        reverse("realm:strike", args=[entry_of("build")]), {"reason": "Never filed"}
    )
    assert "no longer replays" in page.text


def test_verify_finds_a_row_that_was_changed_by_hand(scene):
    Holding.objects.filter(at="D1").update(mine=500)
    (fault,) = audit.faults()
    assert "other holdings than the realm has now" in fault


def test_a_digest_is_the_same_once_a_record_gains_a_field_with_a_default():
    @dataclass(frozen=True, kw_only=True)
    class Later(records.Holding):
        flooded: bool = False

    def digest(holding):
        return digests.of(Realm(), Realm(holdings={"A1": holding}))

    assert digest(Later(at="A1", owner=1)) == digest(records.Holding(at="A1", owner=1))
    assert digest(Later(at="A1", owner=1)) != digest(Later(at="A1", owner=1, flooded=True))
