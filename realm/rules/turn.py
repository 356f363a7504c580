"""A land event, from its lock to its close."""

from collections.abc import Mapping
from dataclasses import field, replace
from datetime import date

from club.refusals import Refusal
from realm.rules import (
    building,
    docket,
    lapse,
    leaders,
    money,
    relics,
    sea_battles,
    search_queue,
    searches,
    seasons,
    seats,
    ships,
    transfers,
)
from realm.rules.amendments import enacting
from realm.rules.command import Command, Receipt
from realm.rules.editions import Edition
from realm.rules.frozen import differing
from realm.rules.grid import Hex
from realm.rules.records import BattleKind, CountryId, Outcome, Turn
from realm.rules.state import TABLES, Realm
from realm.rules.war import campaign, standing_orders

Attendance = Mapping[CountryId, int] | None


def lock_event(realm: Realm) -> None:
    """T3. Wars march before searches, since a war's first battle holds a search up (S7)."""
    before = realm.draft()
    were_at_war = {country.id for country in realm.living() if realm.at_war(country.id)}
    campaign.expire_choices(realm)
    ships.sail_all(realm)
    campaign.march(realm)
    searches.march(realm)
    searches.settle_rivals(realm)
    searches.expire_escapes(realm, were_at_war)
    seats.clear_the_way(realm)
    changed = realm.edition >= Edition.SECOND and any(
        differing(getattr(before, table), getattr(realm, table)) for table in TABLES.values()
    )
    realm.clock = replace(realm.clock, locked=True, lock_changed_something=changed)
    docket.refresh(realm)


def close_event(realm: Realm, results: Mapping[Hex, Outcome], attendance: Attendance) -> None:
    """T4. Wars come before building, so a tower finished today defends nothing today."""
    results = _judge_docket(realm, results)
    relics.record_claims(realm, results)
    sea_battles.settle(realm, results)
    campaign.settle_battles(realm, results)
    searches.settle(realm, results)
    transfers.carry_out(realm)
    seats.advance(realm)
    building.advance(realm)
    lapse.count_absences(realm, attendance)
    leaders.end_rests(realm)
    money.reset_caps(realm)
    standing_orders.stop_after_battles(realm, results)
    docket.clear(realm, results)
    realm.clock = replace(
        realm.clock, closed=realm.clock.current, locked=False, lock_changed_something=False
    )
    search_queue.file_next(realm)


def _judge_docket(realm: Realm, results: Mapping[Hex, Outcome]) -> dict[Hex, Outcome]:
    if realm.battles.keys() - results.keys():
        # It names no hex, because an officer who plays may not be allowed to know of it.
        message = "Each battle at this event needs a result. Enter it, or postpone the battle."
        raise Refusal("results_missing", message, "T4")
    return {at: docket.judged(realm, docket.battle_at(realm, at), results[at]) for at in results}


def _require_current(realm: Realm, turn: Turn) -> None:
    if turn != realm.clock.current:
        done = (
            "is closed already"
            if turn < realm.clock.current
            else "must wait until the one before it is closed"
        )
        raise Refusal("wrong_event", f"That event {done}.", "T2")


class LockEvent(Command, kind="lock_event"):
    turn: Turn

    def apply(self, realm: Realm) -> Receipt:
        _require_current(realm, self.turn)
        if realm.clock.locked:
            raise Refusal("event_locked", "That event is locked already.", "T2")
        lock_event(realm)
        when = realm.when(self.turn)
        for battle in docket.battles(realm):
            for side in battle.sides:
                text = f"You have a battle to fight at {when}: {docket.title(battle)}."
                realm.tell(side, "battle", text, war=battle.war, at=battle.at)
        realm.tell_officers(
            "event", f"The deadline for {when} has passed, so its declarations are locked."
        )
        return Receipt(f"Declarations for {when} were locked.")


class CloseEvent(Command, kind="close_event"):
    turn: Turn
    event: int
    """The calendar's event, which a rain-out may have changed since the lock."""
    day: date
    results: dict[Hex, Outcome] = field(default_factory=dict)
    kinds: dict[Hex, BattleKind] = field(default_factory=dict)
    sides: dict[Hex, tuple[CountryId, ...]] = field(default_factory=dict)
    """With `kinds`, identifies each battle, so that a replay gives its result to no other."""
    attendance: dict[CountryId, int] | None = None
    """How many members of each country checked in. None if nobody recorded it."""

    def apply(self, realm: Realm) -> Receipt:
        _require_current(realm, self.turn)
        if not realm.clock.locked:
            raise Refusal("not_locked", "Lock the event before you close it.", "T2")
        season = realm.clock.next_season
        if season and season <= self.day:
            message = (
                f"The season of {seasons.season_name(season)} must be paid before this event is "
                "closed."
            )
            raise Refusal("season_first", message, "M2")
        close_event(realm, self.results, self.attendance)
        # A forecast that runs past the end of the calendar has no day to give.
        enacting.enact_due(realm, None if self.day == date.min else self.day)
        return Receipt(
            f"Campaign event {self.turn}, of {seasons.season_name(self.day)}, was closed."
        )
