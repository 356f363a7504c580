"""Corrections that reach across the rest of the game."""

from dataclasses import replace

import pytest
from django.urls import reverse

from club.models import Notice
from club.refusals import Refusal
from realm.casebook.scene import grid_of
from realm.rules.atlas import SetMap
from realm.rules.corrections import Correct
from realm.rules.docket import ReportResult
from realm.rules.leaders import MergePlayers
from realm.rules.overrides import OverrideCoffers, OverrideSeason
from realm.rules.records import Outcome
from realm.rules.reference import RULEBOOK
from realm.rules.season_dates import season_after
from realm.rules.war.standing_orders import LeaveStandingOrder
from realm.selectors import audit, corrections, past_events
from realm.storage import store
from tests.realm.test_corrections import CONQUEST, entry_of, won_by

FIRST_BATTLE = """
map: h h h h
countries: {Avalon: {land: [A1]}, Borea: {land: [D1, C1, B1]}}
hexes: {%s}
steps: [{declare_war: {by: Avalon, at: B1}}, {event: {results: {B1: %s}}}]
"""
LOST_SEARCH = """
map: |
  h h h h h h h
  h h h h h h h
  h h h h h h h
countries: {Avalon: {land: [A1]}}
contents: {G3: {monsters: true}, B1: {monsters: true}}
steps:
  - search: {by: Avalon, at: %(at)s}
  - event: {results: {%(at)s: {}}}
"""


def correct(scene, correction):
    """Makes the correction, checks the books, and gives what its preview said."""
    changed = corrections.preview(correction, scene.actor())
    scene.run(correction)
    assert audit.faults() == []
    return changed


def result(scene, at, turn=1, **outcome):
    return replace(won_by(scene, "Avalon", turn=turn), results={at: Outcome(**outcome)})


def fights(changed):
    return [(fight.title, fight.turn, fight.before, fight.after) for fight in changed.battles]


def report(scene, at, winner):
    scene.run(ReportResult(at=at, outcome=Outcome(bouts=scene.ids([winner, winner]))))


def test_a_reported_siege_is_not_taken_for_the_field_battle_that_replaces_it(realm_case):
    scene = realm_case(FIRST_BATTLE % ("B1: {structure: tower}", "Avalon")).then("- lock: {}")
    report(scene, "B1", "Borea")

    assert fights(correct(scene, result(scene, "B1", postponed=True)))[1:] == [
        ("Siege at B1", 2, "Borea won 2–0", "not on the list of battles"),
        ("Field battle at B1", 2, "not on the list of battles", "to be fought"),
    ]
    assert scene.realm.battles["B1"].outcome is None
    report(scene, "B1", "Avalon")
    assert not correct(scene, result(scene, "B1", postponed=True))

    correct(scene, won_by(scene, "Avalon"))
    assert scene.realm.battles["B1"].outcome.winner == scene.id("Borea")


def test_a_new_battle_in_the_past_is_postponed_until_it_is_given_a_result(realm_case):
    scene = realm_case(FIRST_BATTLE % ("B1: {structure: tower}", "Borea")).then("- event: {}")
    changed = correct(scene, won_by(scene, "Avalon"))
    assert fights(changed)[1:] == [("Siege at B1", 2, "not on the list of battles", "postponed")]
    correct(scene, won_by(scene, "Avalon", turn=2))
    scene.then("- expect: {owner: {B1: Avalon}}")


def test_one_countrys_lost_search_is_not_taken_for_anothers(realm_case):
    scene = realm_case("""
        map: h h h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [D1]}}
        contents: {B1: {monsters: true}}
        steps:
          - search: {by: Borea, at: B1}
          - search: {by: Avalon, at: B1}
          - event: {results: {B1: {}}}
    """)
    avalons = corrections.declarations(scene.actor()).filter(kind="realm.search").last()
    changed = correct(scene, Correct(entry=avalons.uid, strike=True, reason="Never filed"))
    assert [fight.after for fight in changed.battles] == ["not on the list of battles", "postponed"]


def test_a_standing_order_is_filed_when_its_battle_turns_out_won(realm_case):
    scene = realm_case(FIRST_BATTLE.split("hexes")[0]).then("- declare_war: {by: Avalon, at: B1}")
    scene.file(LeaveStandingOrder, "Avalon", war=scene.realm.live_wars()[0].id, targets=("C1",))
    scene.then("- event: {results: {B1: Borea}}")
    correct(scene, won_by(scene, "Avalon"))
    scene.then("[{expect: {coffers: {Avalon: 57500}}}, {event: {results: {C1: Avalon}}}]")


def test_a_lapse_stands_and_takes_the_corrected_land_with_it(realm_case):
    scene = realm_case(FIRST_BATTLE % ("", "Borea")).then("""
        - event: {times: 6, present: {Avalon: 0}}
        - confirm_lapse: {country: Avalon}
    """)
    changed = correct(scene, won_by(scene, "Avalon"))
    assert [(c.what, c.before, c.after) for c in changed.hexes] == [("B1", "Borea", "empty")]
    assert (changed.balances, changed.countries) == ([], [])


def test_a_price_in_escrow_comes_back_when_the_seller_never_had_the_hex(realm_case):
    scene = realm_case("""
        map: h h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [C1]}}
        contents: {B1: {monsters: true}}
        steps:
          - search: {by: Avalon, at: B1}
          - event: {results: {B1: Avalon}}
          - give_hex: {by: Avalon, to: Borea, at: B1, price: 9000}
    """)
    correct(scene, result(scene, "B1"))
    scene.then("- expect: {coffers: {Borea: 75000}}")
    correct(scene, result(scene, "B1", winner=scene.id("Avalon")))
    scene.then("[{event: {}}, {expect: {coffers: {Avalon: 79000, Borea: 66000}}}]")


def test_a_founding_that_no_longer_stands_is_spelt_out_and_can_come_back(realm_case, client_for):
    scene = realm_case(LOST_SEARCH % {"at": "G3"}).then("""
        - found: {country: Borea, land: [E2, C2, C3, D1, D2, D3, E1, E3, F1, F2, F3, G2, G3]}
        - send_money: {by: Borea, to: Avalon, stones: 1000}
        - event: {}
    """)
    changed = correct(scene, result(scene, "G3", winner=scene.id("Avalon")))
    assert [(c.what, c.after) for c in changed.countries] == [("Borea", "never founded")]
    scene.then("- expect: {coffers: {Avalon: 70000}}")
    for page in ("/", reverse("realm:history"), reverse("realm:standings")):
        assert client_for(scene.liaisons["Borea"]).get(page).status_code == 200
    listed = client_for(scene.marshall).get(reverse("realm:past_event", args=[2])).text
    assert listed.count("No longer stands") == 2
    correct(scene, result(scene, "G3"))
    scene.then("- expect: {coffers: {Avalon: 71000, Borea: 74000}}")


def test_a_map_that_would_now_drown_owned_land_no_longer_stands(realm_case):
    scene = realm_case(LOST_SEARCH % {"at": "B1"})
    scene.run(SetMap(version=store.save_map(grid_of("h ~ h"))))
    changed = correct(scene, result(scene, "B1", winner=scene.id("Avalon")))
    assert ["drown" in filed.why_not for filed in changed.declarations] == [True]
    assert scene.realm.grid.is_land("B1")


def test_a_merged_player_rests_as_the_corrected_result_says(realm_case):
    scene = realm_case(LOST_SEARCH % {"at": "B1"})
    merged, kept = (scene.person(f"Avalon {title}").player for title in ("Ranger", "Mage"))
    scene.run(MergePlayers(kept=kept, merged=merged))
    correct(scene, result(scene, "B1", killed=scene.ids(["Avalon"])))
    assert [(rest.player, rest.until) for rest in scene.realm.rests.values()] == [(kept, 4)]


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_two_corrections_come_to_the_same_in_either_order(realm_case, order):
    scene = realm_case("""
        map: h h h h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [E1]}}
        contents: {B1: {monsters: true, mine: 2500}, D1: {monsters: true}}
        steps:
          - search: {by: Avalon, at: B1}
          - event: {results: {B1: {}}}
          - search: {by: Borea, at: D1}
          - event: {results: {D1: Borea}}
          - settle: {}
    """)
    both = {1: result(scene, "B1", winner=scene.id("Avalon")), 2: result(scene, "D1", turn=2)}
    for turn in order:
        correct(scene, both[turn])
    scene.then("- expect: {coffers: {Avalon: 82500, Borea: 75000}, owner: {B1: Avalon, D1: null}}")
    assert [row.past for row in past_events.standings(scene.realm)] == [[2, 2], [1, 1]]


def test_the_preview_says_when_an_override_swallows_the_difference(realm_case, client_for):
    scene = realm_case(CONQUEST)
    borea = scene.id("Borea")
    scene.run(OverrideCoffers(country=borea, stones=81_000, reason="Counted"))
    page = reverse("realm:change_result", args=[1, "B1"])
    sent = {"bout_1": borea, "bout_2": borea, "reason": "Misheard"}
    assert "the 10,000 more" in client_for(scene.marshall).post(page, sent).text
    correct(scene, won_by(scene, "Borea"))
    scene.then("- expect: {coffers: {Borea: 81000}}")
    assert "the 10,000 more" in Notice.objects.get(topic="correction", country=borea).text


def test_moving_the_season_cannot_be_struck(realm_case):
    scene = realm_case(CONQUEST)
    scene.run(
        OverrideSeason(day=season_after(scene.realm.clock.next_season, RULEBOOK), reason="A break")
    )
    with pytest.raises(Refusal, match="strike out a declaration"):
        scene.run(Correct(entry=entry_of("override_season"), strike=True, reason="No break"))


def test_each_map_that_a_correction_replaced_can_still_be_seen(realm_case, client_for):
    scene = realm_case(CONQUEST)
    scene.run(won_by(scene, "Borea"))
    scene.run(won_by(scene, "Avalon"))
    first, second = past_events.corrections_of(2)
    owners = [past_events.map_after(2, before).owner("C1") for before in (first, second, None)]
    assert tuple(owners) == scene.ids(["Avalon", "Borea", "Avalon"])

    client, page = client_for(scene.liaisons["Borea"]), reverse("realm:chronicle", args=[2])
    now, then = client.get(page), client.get(page, {"before": second.uid})
    assert f"?before={second.uid}" in now.text
    assert then.context["svg"] != now.context["svg"]
