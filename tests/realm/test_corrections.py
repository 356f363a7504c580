import pytest

from club.models import Notice
from club.refusals import Refusal
from realm.models import ChronicleLine, LedgerEntry, Snapshot
from realm.rules.charts import DropChartRows
from realm.rules.corrections import Correct
from realm.rules.records import Outcome
from realm.selectors import audit, corrections
from realm.selectors.replay import history

CONQUEST = """
map: h h h h
countries: {Avalon: {land: [A1]}, Borea: {land: [D1, C1, B1]}}
steps:
  - declare_war: {by: Avalon, at: B1}
  - event: {results: {B1: Avalon}}
  - press_on: {by: Avalon, at: C1}
  - event: {results: {C1: Avalon}}
  - settle: {}
"""


def won_by(scene, country, at="B1", turn=1):
    outcome = Outcome(bouts=scene.ids([country, country]))
    return Correct(entry=history.close_of(turn).uid, results={at: outcome}, reason="Misheard")


def entry_of(kind):
    return history.entries().get(kind=f"realm.{kind}").uid


def test_the_preview_lists_all_that_would_change_and_changes_none_of_it(realm_case):
    scene = realm_case(CONQUEST)
    before = scene.realm
    changed = corrections.preview(won_by(scene, "Borea"), scene.actor())

    assert [(c.what, c.before, c.after) for c in changed.hexes] == [
        ("B1", "Avalon", "Borea"),
        ("C1", "Avalon", "Borea"),
    ]
    # Avalon: 75,000 − 10,000 − 7,500 + 15,000, against 75,000 − 10,000 + 5,000.
    assert [(s.before, s.after) for s in changed.balances] == [(72_500, 70_000), (80_000, 90_000)]
    assert [(s.before, s.after) for s in changed.seasons] == [(15_000, 5_000), (5_000, 15_000)]
    assert [(d.turn, d.stands) for d in changed.declarations] == [(2, False)]
    assert [(f.battle.at, f.after) for f in changed.battles] == [
        ("B1", "Borea won 2–0"),
        ("C1", "not on the list of battles"),
    ]
    assert scene.realm is before


def test_a_correction_posts_the_difference_and_keeps_the_old_history(realm_case):
    scene = realm_case(CONQUEST)
    ledger = list(LedgerEntry.objects.values_list())
    scene.run(won_by(scene, "Borea"))

    assert list(LedgerEntry.objects.values_list())[: len(ledger)] == ledger
    assert [entry.stones for entry in LedgerEntry.objects.all()[len(ledger) :]] == [2_500, 10_000]
    took = ChronicleLine.objects.filter(text="Avalon took C1 from Borea.")
    assert (took.count(), took.current().count()) == (1, 0)
    assert Snapshot.objects.exclude(replaced_by=None).count() == 3
    told = Notice.objects.get(topic="correction", country=scene.id("Borea")).text
    assert "from 80,000 to 90,000" in told
    assert "72,500" not in told
    assert audit.faults() == []


def test_a_correction_can_be_corrected(realm_case):
    scene = realm_case(CONQUEST)
    scene.run(won_by(scene, "Borea"))
    scene.run(won_by(scene, "Avalon"))
    scene.then("- expect: {coffers: {Avalon: 72500, Borea: 80000}, owner: {C1: Avalon}}")


def test_a_battle_that_was_not_on_the_docket_takes_no_result(realm_case):
    scene = realm_case(CONQUEST)
    with pytest.raises(Refusal) as refusal:
        scene.run(won_by(scene, "Borea", at="C1"))
    assert refusal.value.code == "no_such_battle"


def test_coin_stays_handed_over_and_the_club_bears_the_shortfall(realm_case):
    scene = realm_case("""
        map: h h
        countries: {Avalon: {land: [A1], coffers: 1000}, Borea: {land: [B1]}}
        club_coinage: 100000
        steps:
          - send_money: {by: Borea, to: Avalon, stones: 15000}
          - withdraw_coin: {by: Avalon, stones: 4000}
    """)
    strike = Correct(entry=entry_of("send_money"), strike=True, reason="Never agreed")
    assert corrections.preview(strike, scene.actor()).written_off == 3_000
    scene.run(strike)
    scene.then("- expect: {coffers: {Avalon: 0, Borea: 75000}}")
    assert LedgerEntry.objects.get(source="written_off").stones == 3_000

    with pytest.raises(Refusal) as refusal:
        scene.run(Correct(entry=entry_of("hand_over_coin"), strike=True, reason="Give it back"))
    assert refusal.value.code == "not_correctable"


def test_dice_are_not_rolled_again_though_the_charts_have_changed(realm_case):
    scene = realm_case("""
        map: h m
        countries: {Avalon: {land: [A1]}}
        house_charts: true
        steps: [{search: {by: Avalon, at: B1}}, {lock: {}}]
    """)
    rolled = scene.realm.contents["B1"]
    scene.run(DropChartRows(rows=tuple(scene.realm.chart_rows)))
    scene.run(Correct(entry=entry_of("search"), strike=True, reason="Filed in error"))
    assert (scene.realm.parties, scene.realm.contents["B1"]) == ({}, rolled)
