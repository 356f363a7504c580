"""A correction's preview has words for every part of the state, and keeps each secret."""

import re
from dataclasses import fields, replace
from datetime import date
from itertools import pairwise
from random import Random

import pytest

from club.refusals import Refusal
from club.viewer import Viewer
from realm.casebook.scene import grid_of
from realm.rules import engine
from realm.rules import records as r
from realm.rules.amendments.record import Amendment, ChangedValue
from realm.rules.catalogue import RULEBOOK_ASSETS
from realm.rules.corrections import difference, record_changes, summaries
from realm.rules.corrections.record_changes import RecordChange
from realm.rules.corrections.record_wording import WORDS
from realm.rules.reference import Asset, ChartRow, PrizeKind, Reward, Settings
from realm.rules.state import KEYS, TABLES, Stamp, State
from realm.selectors import corrections, sight
from tests.realm.rules import random_play

PYTHON = re.compile(r"None|True|False|[_\[\]{}<>=']|\(\)|, ,|  |^$|^,|, $")
GUY = r.Person(player=7, character=7, name="Guy", country=1, calling="ranger", rank=3)
PRIZE = Reward(PrizeKind.STONES, 5_000)
WAR = {"attacker": 1, "defender": 2, "seniority": 1, "declared": 1, "target": "C1", "turn": 1}
TRIP = {"country": 1, "at": "B1", "route": ("E2",), "turn": 1}
SAMPLES = [
    r.Proposal(country=9, land=("H5",)),
    r.Contents(at="E2", monsters="Trolls", known_by=(1,)),
    r.Work(id="w", country=1, asset="fort", at="B2"),
    r.Prize(id="p", country=1, reward=PRIZE, source="ruins at E2"),
    r.CoinRequest(id="c", country=1, stones=500),
    r.Ship(id="s", owner=1, asset="caravel", at="G3"),
    r.Voyage(ship="s", country=1, to="H3", route=("H3",), turn=1),
    r.Passage(id="p", over=r.Way.LAND, grantor=1, grantee=2, open=False),
    r.Party(id="p", purpose=r.Purpose.SEARCH, target="E2", **TRIP),
    r.QueuedSearch(id="q", country=1, at="E2", leader=replace(GUY, name="Robin")),
    r.Rest(player=7, name="Guy", until=3),
    r.Escape(id="e", country=1, at="E2", turn=2),
    r.War(id="w", stage=r.WarStage.MARCH, **WAR),
    r.StandingOrder(id="o", war="w", country=1, targets=("C2",)),
    r.Offer(id="o", giver=1, taker=2, at="B2"),
    r.Move(seat=r.Seat.TREASURY, origin="A2", **TRIP),
    Amendment(id="a", number=1, turn=1, after_event=2, passed_by="The Council"),
    r.Relic(id="r", name="The Horn"),
    r.Battle(at="C1", kind=r.BattleKind.FIELD, sides=(1, 2), war="w"),
]
OTHER_BY_NAME = {
    **dict.fromkeys(("asset", "replaces", "structure", "upgrades_from"), "tower"),
    **dict.fromkeys(("at", "target", "capitol", "treasury", "to", "origin"), "H4"),
    **dict.fromkeys(("country", "owner", "giver", "taker", "grantor", "grantee"), 3),
    **dict.fromkeys(("attacker", "defender", "claimed_by", "peace_offered_by"), 3),
    **dict.fromkeys(("last_season", "next_season"), date(2031, 1, 2)),
    **dict.fromkeys(("sides", "known_by", "confirmed_by"), (1, 3)),
    **dict.fromkeys(("old_settings", "new_settings"), Settings(search=1)),
    **dict.fromkeys(("old_assets", "new_assets"), RULEBOOK_ASSETS[:1]),
    "other_changes": (ChangedValue("The charts", "", "replaced"),),
    "settlement": "village",
    "ships": ("s",),
    "leader": GUY,
    "terrain_points": {"hills": 2, "wasteland": 2, "forest": 2, "mountains": 2},
    "leader_ranks": {"monk": 2},
    "season_dates": ("01-02",),
    "dice": (3, 19),
    "reward": Reward(PrizeKind.HEX),
    "musters": (r.Muster(country=1, surcoats=4, fighters=(GUY,)),),
    "relics": (r.Wielded(relic="r", wielder="Guy", country=1),),
    "outcome": r.Outcome(bouts=(1, 2, 1), winner=1),
}
NUMBERING = {
    (r.Clock, "filings"),
    (r.Work, "order"),
    (r.Voyage, "order"),
    (r.War, "seniority"),
    (r.QueuedSearch, "order"),
}
"""Alone, these say nothing. They are told when they put things in another order."""
FOLLOWING = {(r.Battle, "war"), (r.Clock, "lock_changed_something")}
"""These change only with something else that is told, such as a war that comes or goes."""


def full_realm():
    realm = random_play.new_realm()
    realm.clock = replace(realm.clock, locked=True)
    for record in SAMPLES:
        realm.put(record)
    return realm


def sample(realm, kind):
    if kind not in TABLES:
        return {r.Clock: realm.clock, Settings: realm.settings}[kind]
    kept = (record for record in SAMPLES if type(record) is kind)
    return next(kept, None) or next(iter(getattr(realm, TABLES[kind]).values()))


def other(part, value):
    if part.name in OTHER_BY_NAME:
        return OTHER_BY_NAME[part.name]
    if hasattr(type(value), "__members__"):
        return next(member for member in type(value) if member != value)
    if isinstance(value, bool):
        return not value
    if isinstance(value, tuple):
        return (*value, "H4")
    return "Other" if "str" in str(part.type) else (value or 0) + 1


def lines(old, new):
    return summaries.terms(difference.Comparison().between(old, new))


def assert_plain(told):
    assert told
    assert [text for text in (*told, *told.values()) if PYTHON.search(text)] == []
    assert not any("numbering" in what for what in told)


def test_every_table_and_field_of_the_state_has_words():
    kinds = {*TABLES, *(part.type for part in fields(State) if part.type in WORDS)}
    assert set(WORDS) == {*kinds, State}
    for kind, words in WORDS.items():
        parts = fields(kind)
        if kind is State:
            parts = [p for p in parts if p.name not in TABLES.values() and p.type not in kinds]
        worded = [*words.named_by, *words.worded, *words.told_apart]
        assert sorted(worded) == sorted(part.name for part in parts), kind


@pytest.mark.parametrize("kind", [*TABLES, r.Clock, Settings], ids=lambda kind: kind.__name__)
def test_a_change_to_any_field_is_told_in_plain_words(kind):
    old = full_realm()
    record = sample(old, kind)
    for part in fields(kind):
        if (kind, part.name) in NUMBERING | FOLLOWING or part.name == KEYS.get(kind):
            continue
        changed = replace(record, **{part.name: other(part, getattr(record, part.name))})
        new = old.draft()
        if kind in TABLES:
            new.put(changed)
        else:
            setattr(new, kind.__name__.lower(), changed)
        assert_plain(lines(old, new))


@pytest.mark.parametrize("kind", TABLES, ids=lambda k: k.__name__)
def test_a_record_that_comes_or_goes_is_told_in_plain_words(kind):
    old = full_realm()
    record = sample(old, kind)
    if kind in (
        r.CountryState,
        Asset,
        ChartRow,
    ):  # Other records name these, so add a new one.
        record = old.put(replace(record, **{KEYS[kind]: 9 if kind is r.CountryState else "new"}))
    new = old.draft()
    new.drop(record)
    assert_plain(lines(old, new))
    assert_plain(lines(new, old))


def test_another_map_or_seed_is_told_but_the_seed_is_not_shown():
    old = full_realm()
    new = old.draft(map_version=2, maps={2: grid_of("h h")})
    assert lines(old, new) == {"Effect on the realm": "was a map of 40 hexes, now a map of 2 hexes"}
    assert lines(old, old.draft(seed="abc123")) == {
        "Effect on the realm": "was with secret dice, now with secret dice (but not the same)"
    }


def test_the_preview_is_empty_only_if_the_states_are_equal():
    old = full_realm()
    assert not difference.Comparison().between(old, old.draft())
    assert difference.Comparison().between(old, old.draft(clock=replace(old.clock, filings=9)))


def test_a_queue_in_another_order_is_told_to_its_country_without_numbers():
    old = full_realm()
    tower = old.put(r.Work(id="t", country=1, asset="tower", at="A1", order=17))
    new = old.draft()
    new.change(tower, order=-1)
    assert record_changes.between(old, new, {}) == [
        RecordChange(
            "Building",
            "The order of Country 1’s queue",
            "Country 1’s Fort at B2 then Country 1’s Tower at A1",
            "Country 1’s Tower at A1 then Country 1’s Fort at B2",
            frozenset({1}),
        )
    ]


def test_long_terms_stay_short_enough_for_a_header_and_still_tell_a_change():
    old = full_realm()
    new = old.draft()
    for number in range(500):
        request = new.put(r.CoinRequest(id=f"{number}", country=1, stones=number + 1))
    new.change(new.countries[2], coffers=1)
    before = lines(old, new)
    new.change(request, stones=7)
    assert list(before) == ["Requests for coin", "Effect on Country 2’s coffers"]
    assert lines(old, new)["Requests for coin"] != before["Requests for coin"]


def states(seed, steps=400):
    dice, realm = Random(seed), random_play.new_realm()
    for step in range(steps):
        make = random_play.next_step if dice.random() < 0.12 else random_play.filing
        draft = realm.draft(stamp=Stamp(f"e{step}"))
        try:
            engine.play(draft, make(dice, realm))
            realm = draft
        except Refusal:
            pass
        if step % 15 == 0:
            yield realm


def member_of(country, *, officer):
    viewer = Viewer(None)
    viewer.is_officer, viewer.liaison_for, viewer.countries = officer, country, {country}
    return viewer


def test_nobody_is_told_more_than_their_own_view_of_the_two_states_holds(club):
    def words(found):
        return {(detail.what, detail.before, detail.after) for detail in found}

    topics = set()
    for old, new in (pair for seed in range(3) for pair in pairwise(states(seed))):
        whole = difference.Comparison().between(old, new)
        topics |= {detail.topic for detail in whole.details}
        for country in random_play.REALMS:
            noticed = [detail for detail in whole.details if country in detail.countries]
            officer = member_of(country, officer=True)
            previewed = corrections.as_seen(whole, officer).details
            for viewer, told in (member_of(country, officer=False), noticed), (officer, previewed):
                knowable = record_changes.between(
                    *(sight.visible(viewer, x) for x in (old, new)), {}
                )
                assert words(told) <= words(knowable)
    assert {"Building", "Parties", "Countries", "What hexes hold", "Ships"} <= topics
