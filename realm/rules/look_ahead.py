"""Playing the coming events with the real rules, on a copy of what one viewer may see.

Every plan, forecast and quoted date comes from `play`. What the viewer cannot know is assumed:
other countries file nothing and can pay their upkeep, and an unexplored hex holds monsters and
nothing else. A result that has already been reported stands.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from club.refusals import Refusal
from realm.rules import docket, editions, engine, ledger, searches
from realm.rules.command import Command, Receipt
from realm.rules.records import Battle, Contents, CountryId, Outcome, PartyStage, Purpose, Turn
from realm.rules.seasons import SettleSeason
from realm.rules.state import News, Posting, Realm, Stamp
from realm.rules.turn import CloseEvent, LockEvent

Assumption = Callable[[Turn, Battle], Outcome]
"""Says how a battle at an event is assumed to go."""


@dataclass(frozen=True)
class ComingEvent:
    """Past the end of the calendar an event has no dates, and no season is settled before it."""

    turn: Turn
    day: date | None = None
    locks_on: date | None = None


@dataclass(frozen=True)
class PlannedStep:
    """A command that is given as soon as the event before `turn` has closed."""

    id: str
    """In hexadecimal. It is also the id of any record that it makes, for a later step to name."""
    turn: Turn
    command: Command


@dataclass(frozen=True)
class StepResult:
    step: PlannedStep
    receipt: Receipt | None = None
    refusal: Refusal | None = None


@dataclass(frozen=True)
class SeasonOutlook:
    day: date
    before: Realm
    after: Realm


@dataclass
class EventOutlook:
    """All that happens from the close of the event before to the close of this one."""

    event: ComingEvent
    opening: Realm
    """The state once this event's steps have been given, before any season or the lock."""
    closed: Realm
    steps: list[StepResult] = field(default_factory=list)
    seasons: list[SeasonOutlook] = field(default_factory=list)
    battles: list[Battle] = field(default_factory=list)
    """Each has the outcome that was reported or assumed."""
    postings: list[Posting] = field(default_factory=list)
    news: list[News] = field(default_factory=list)


def defenders_win(turn: Turn, battle: Battle) -> Outcome:
    """Every attack is beaten off, and every search succeeds."""
    return Outcome(winner=battle.sides[-1])


def wins_for(country: CountryId) -> Assumption:
    """The country wins its own battles, and defenders win the others."""
    return lambda turn, battle: Outcome(
        winner=country if country in battle.sides else battle.sides[-1]
    )


def play(
    seen: Realm,
    events: Iterable[ComingEvent],
    steps: Sequence[PlannedStep] = (),
    assume: Assumption = defenders_win,
) -> Iterator[EventOutlook]:
    """Plays one event each time that it is asked for the next. `seen` is not changed.

    `events` starts with the current one. A step that is refused changes nothing, and play goes
    on. A step for an event that is already locked is given for the first one that is not.
    """
    realm, waiting = with_assumptions(seen), sorted(steps, key=lambda step: step.turn)
    for event in events:
        outlook = EventOutlook(event, opening=realm, closed=realm)
        while waiting and waiting[0].turn <= event.turn and not realm.clock.locked:
            outlook.steps.append(_try_step(outlook, waiting.pop(0)))
        outlook.opening = outlook.closed
        if not realm.clock.locked:
            _settle_seasons(outlook, event.locks_on)
            _give(outlook, LockEvent(turn=event.turn), f"lock-{event.turn}")
        _settle_seasons(outlook, event.day)
        _close(outlook, assume)
        yield outlook
        realm = outlook.closed


def next_season(seen: Realm, events: Iterable[ComingEvent]) -> SeasonOutlook | None:
    """The coming season, after every event that the calendar has before it."""
    realm, day = with_assumptions(seen), seen.clock.next_season
    if day is None:
        return None
    for outlook in play(seen, (event for event in events if event.day)):
        if outlook.seasons:
            return outlook.seasons[0]
        realm = outlook.closed
    after = realm.draft()
    engine.play(after, SettleSeason(day=day))
    return SeasonOutlook(day, realm, after)


def with_assumptions(seen: Realm) -> Realm:
    """A copy with what the viewer cannot know filled in, so that the rules can be played on it."""
    realm = seen.draft(clock=replace(seen.clock, edition=editions.NEWEST))
    for country in realm.living():
        if not country.treasury:  # Its secrets are hidden, so its coffers would look empty.
            realm.change(country, coffers=ledger.MOST_STONES)
    _assume_monsters(realm)
    for at, parties in searches.searching(realm).items():
        if at in realm.battles:
            realm.put(_between(realm.battles[at], tuple(party.country for party in parties)))
    docket.refresh(realm)  # The viewer's docket lacks the battles of other countries' wars.
    return realm


def _assume_monsters(realm: Realm) -> None:
    """Without the secret seed, a roll for an unexplored hex would invent what it holds."""
    for party in realm.parties.values():
        if realm.seed or party.purpose is Purpose.WAR or party.target in realm.contents:
            continue
        unopposed = realm.clock.locked and party.stage is PartyStage.SEARCHING
        if not unopposed or party.target in realm.battles:
            realm.put(Contents(at=party.target, monsters="whatever lies there"))


def _give(outlook: EventOutlook, command: Command, stamp: str) -> Receipt:
    """Plays on a draft, so the states that were handed out earlier stay as they were."""
    realm = outlook.closed.draft(stamp=Stamp(stamp))
    receipt = engine.play(realm, command)
    _assume_monsters(realm)
    realm.stamp = Stamp()
    outlook.closed = realm
    outlook.postings += realm.postings
    outlook.news += realm.news
    return receipt


def _try_step(outlook: EventOutlook, step: PlannedStep) -> StepResult:
    try:
        return StepResult(step, receipt=_give(outlook, step.command, step.id))
    except Refusal as refusal:
        return StepResult(step, refusal=refusal)


def _settle_seasons(outlook: EventOutlook, until: date | None) -> None:
    while until and (day := outlook.closed.clock.next_season) and day <= until:
        before = outlook.closed
        _give(outlook, SettleSeason(day=day), f"season-{day}")
        outlook.seasons.append(SeasonOutlook(day, before, outlook.closed))


def _close(outlook: EventOutlook, assume: Assumption) -> None:
    turn, results = outlook.event.turn, {}
    for battle in docket.battles(outlook.closed):
        outcome = battle.outcome or assume(turn, battle)
        if battle.war and outcome.winner and not battle.outcome:
            bouts = (outcome.winner,) * outlook.closed.settings.bouts_to_win
            outcome = replace(outcome, bouts=bouts)
        results[battle.at] = outcome
        outlook.battles.append(replace(battle, outcome=outcome))
    close = CloseEvent(turn=turn, event=0, day=outlook.event.day or date.min, results=results)
    _give(outlook, close, f"close-{turn}")


def _between(battle: Battle, sides: tuple[CountryId, ...]) -> Battle:
    """A search's battle and its reported result, without the parties that the viewer cannot see."""
    if outcome := battle.outcome:
        outcome = replace(
            outcome,
            winner=outcome.winner if outcome.winner in sides else None,
            escaped=tuple(side for side in outcome.escaped if side in sides),
            killed=tuple(side for side in outcome.killed if side in sides),
        )
    return replace(battle, sides=sides, outcome=outcome)
