"""Events, seasons and corrections."""

from datetime import datetime, time, timedelta
from typing import Any

from club.models import Event, JournalEntry
from club.refusals import not_found
from club.viewer import SYSTEM
from realm.casebook.game import EVENT_GAP, CaseError, CaseGame
from realm.casebook.steps.registry import verb
from realm.models import Snapshot, Sweep
from realm.rules.corrections import Correct
from realm.rules.docket import ReportResult
from realm.rules.grid import Hex
from realm.rules.records import Outcome
from realm.rules.state import Realm
from realm.selectors import calendar
from realm.selectors.replay import history
from realm.services import land_events
from realm.services.schedule import settle_due_seasons, sweep
from realm.storage import snapshots

Results = dict[Hex, str | dict[str, Any] | None]

_LISTS_OF_COUNTRIES = ("bouts", "absent", "escaped", "killed", "sunk")


def outcome(
    game: CaseGame, /, winner: str | None = None, relics: list[str] | None = None, **rest: Any
) -> Outcome:
    rest |= {name: game.ids(rest[name]) for name in _LISTS_OF_COUNTRIES if name in rest}
    claimed = tuple(map(game.relic, relics or ()))
    return Outcome(winner=game.id(winner) if winner else None, relics_claimed=claimed, **rest)


def outcomes(game: CaseGame, results: Results, locked: Realm) -> dict[Hex, Outcome]:
    """A name alone is that country's win, with no bout lost in a war. With none, nobody won."""
    of_wars = {at for at, battle in locked.battles.items() if battle.war}

    def spelt_out(at: Hex, winner: str | None) -> dict[str, Any]:
        bouts = [winner] * game.realm.settings.bouts_to_win
        return {"bouts": bouts} if winner and at in of_wars else {"winner": winner}

    return {
        at: outcome(game, **(result if isinstance(result, dict) else spelt_out(at, result)))
        for at, result in results.items()
    }


@verb
def lock(game: CaseGame) -> None:
    """An event that has taken over a rained-out one's docket is locked already."""
    game.next_event()
    clock = game.realm.clock
    if not clock.locked:
        land_events.lock(SYSTEM, clock.current, now=game.now)


@verb
def report(game: CaseGame, results: Results) -> None:
    """The results are recorded, and a later `event` closes with them."""
    lock(game)
    for at, result in outcomes(game, results, game.realm).items():
        game.run(ReportResult(at=at, outcome=result))


@verb
def event(
    game: CaseGame,
    results: Results | None = None,
    present: dict[str, int] | None = None,
    times: int = 1,
    attendance: bool = True,
) -> None:
    for _ in range(times):
        lock(game)
        held, realm = game.next_event(), game.realm
        if attendance:
            game.check_in(held, present or {})
        closed_at, reported = max(game.now, held.starts_at), outcomes(game, results or {}, realm)
        land_events.close(game.actor(), realm.clock.current, reported, now=closed_at)
        game.now = closed_at


@verb
def cancel_event(game: CaseGame) -> None:
    rained_out = game.next_event()
    Event.objects.filter(pk=rained_out.pk).update(cancelled=True)
    game.now = max(game.now, rained_out.starts_at)


@verb
def event_without_land_play(game: CaseGame) -> None:
    Event.objects.create(starts_at=game.now + EVENT_GAP, land_play=False)
    wait(game, hours=EVENT_GAP // timedelta(hours=1))


@verb
def schedule(game: CaseGame, days: int) -> None:
    Event.objects.filter(pk=game.next_event().pk).update(starts_at=game.now + timedelta(days))


@verb
def wait(game: CaseGame, days: int = 0, hours: int = 0, site_down: bool = False) -> None:
    """Time passes, and then the scheduled work runs."""
    sweep(game.now)
    game.now += timedelta(days=days, hours=hours)
    if not site_down:
        Sweep.objects.update(at=game.now)  # In place of a sweep for each minute between.
    sweep(game.now)


@verb
def settle(game: CaseGame, event_first: bool = False) -> None:
    """An event that is still open falls after the season, unless `event_first` says otherwise."""
    season = game.realm.clock.next_season
    if season is None:
        raise CaseError("the realm has no next season")
    if event_first:
        game.next_event()
    elif pending := calendar.current_event():
        pending.starts_at = datetime.combine(season, time.min, game.club.zone) + EVENT_GAP
        pending.save()
    game.pass_to(season)
    settle_due_seasons(game.now)


@verb
def correct(game: CaseGame, event: int, results: Results) -> None:
    entry = history.close_of(event)
    locked = Snapshot.objects.current().get(moment=Snapshot.Moment.LOCK, turn=event)
    corrected = outcomes(game, results, snapshots.read(locked))
    game.run(Correct(entry=entry.uid, results=corrected, reason="Mistaken"))


@verb
def strike(game: CaseGame, country: str, what: str) -> None:
    """The country's first command of that kind, such as `search`, is struck from the past."""
    filed = JournalEntry.objects.filter(kind=history.PREFIX + what, country=game.id(country))
    entry = filed.order_by("pk").first()
    if entry is None:
        raise not_found("journal entry")
    game.run(Correct(entry=entry.uid, strike=True, reason="Mistaken"))
