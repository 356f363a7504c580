"""Events, seasons and corrections."""

from datetime import datetime, time, timedelta
from typing import Any

from club.models import Event, JournalEntry
from club.refusals import not_found
from club.viewer import SYSTEM
from realm.casebook.steps.registry import verb
from realm.casebook.table import EVENT_GAP, CaseError, Table
from realm.models import Snapshot, Sweep
from realm.rules.corrections import Correct
from realm.rules.docket import ReportResult
from realm.rules.grid import Hex
from realm.rules.records import Outcome
from realm.selectors import calendar
from realm.selectors.replay import history
from realm.services import land_events
from realm.services.schedule import settle_due_seasons, sweep
from realm.storage import snapshots

Results = dict[Hex, str | dict[str, Any] | None]


def outcome(
    table: Table,
    /,
    winner: str | None = None,
    postponed: bool = False,
    prize_at: Hex | None = None,
    bouts: list[str] | None = None,
    absent: list[str] | None = None,
    escaped: list[str] | None = None,
    killed: list[str] | None = None,
    sunk: list[str] | None = None,
    relics: list[str] | None = None,
) -> Outcome:
    return Outcome(
        winner=table.id(winner) if winner else None,
        postponed=postponed,
        prize_at=prize_at,
        bouts=table.ids(bouts),
        absent=table.ids(absent),
        escaped=table.ids(escaped),
        killed=table.ids(killed),
        sunk=table.ids(sunk),
        relics_claimed=tuple(map(table.relic, relics or ())),
    )


def outcomes(table: Table, results: Results, of_wars: set[Hex]) -> dict[Hex, Outcome]:
    """A name alone is that country's win, 2–0 in a war. With none, nobody won."""

    def spelt_out(at: Hex, winner: str | None) -> dict[str, Any]:
        return {"bouts": [winner, winner]} if winner and at in of_wars else {"winner": winner}

    return {
        at: outcome(table, **(result if isinstance(result, dict) else spelt_out(at, result)))
        for at, result in results.items()
    }


@verb
def lock(table: Table) -> None:
    """An event that has taken over a rained-out one's docket is locked already."""
    table.next_event()
    clock = table.realm.clock
    if not clock.locked:
        land_events.lock(SYSTEM, clock.current, now=table.now)


@verb
def report(table: Table, results: Results) -> None:
    """The results are recorded, and a later `event` closes with them."""
    lock(table)
    of_wars = {at for at, battle in table.realm.battles.items() if battle.war}
    for at, result in outcomes(table, results, of_wars).items():
        table.run(ReportResult(at=at, outcome=result))


@verb
def event(
    table: Table,
    results: Results | None = None,
    present: dict[str, int] | None = None,
    times: int = 1,
    attendance: bool = True,
) -> None:
    for _ in range(times):
        lock(table)
        held, realm = table.next_event(), table.realm
        if attendance:
            table.check_in(held, present or {})
        of_wars = {at for at, battle in realm.battles.items() if battle.war}
        closed_at = max(table.now, held.starts_at)
        land_events.close(
            table.actor(),
            realm.clock.current,
            outcomes(table, results or {}, of_wars),
            now=closed_at,
        )
        table.now = closed_at


@verb
def cancel_event(table: Table) -> None:
    rained_out = table.next_event()
    Event.objects.filter(pk=rained_out.pk).update(cancelled=True)
    table.now = max(table.now, rained_out.starts_at)


@verb
def event_without_land_play(table: Table) -> None:
    Event.objects.create(starts_at=table.now + EVENT_GAP, land_play=False)
    wait(table, hours=EVENT_GAP // timedelta(hours=1))


@verb
def schedule(table: Table, days: int) -> None:
    Event.objects.filter(pk=table.next_event().pk).update(starts_at=table.now + timedelta(days))


@verb
def wait(table: Table, days: int = 0, hours: int = 0, site_down: bool = False) -> None:
    """Time passes, and then the scheduled work runs."""
    sweep(table.now)
    table.now += timedelta(days=days, hours=hours)
    if not site_down:
        Sweep.objects.update(at=table.now)  # In place of a sweep for each minute between.
    sweep(table.now)


@verb
def settle(table: Table, event_first: bool = False) -> None:
    """An event that is still open falls after the season, unless `event_first` says otherwise."""
    season = table.realm.clock.next_season
    if season is None:
        raise CaseError("the realm has no next season")
    if event_first:
        table.next_event()
    elif pending := calendar.current_event():
        pending.starts_at = datetime.combine(season, time.min, table.club.zone) + EVENT_GAP
        pending.save()
    table.pass_to(season)
    settle_due_seasons(table.now)


@verb
def correct(table: Table, event: int, results: Results) -> None:
    entry = history.close_of(event)
    locked = Snapshot.objects.standing().get(moment=Snapshot.Moment.LOCK, turn=event)
    of_wars = {at for at, battle in snapshots.read(locked).battles.items() if battle.war}
    table.run(
        Correct(entry=entry.uid, results=outcomes(table, results, of_wars), reason="Mistaken")
    )


@verb
def strike(table: Table, country: str, what: str) -> None:
    """The country's first command of that kind, such as `search`, is struck from the past."""
    filed = JournalEntry.objects.filter(kind=history.PREFIX + what, country=table.id(country))
    entry = filed.order_by("pk").first()
    if entry is None:
        raise not_found("journal entry")
    table.run(Correct(entry=entry.uid, strike=True, reason="Mistaken"))
