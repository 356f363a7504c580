"""What would happen if a country followed its plan."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from club.refusals import Refusal
from realm.rules import look_ahead, sites
from realm.rules.building import Build
from realm.rules.command import Command, Receipt
from realm.rules.grid import Hex
from realm.rules.look_ahead import ComingEvent, EventOutlook, PlannedStep, StepResult
from realm.rules.records import Battle, BattleKind, CountryId, Outcome, Turn
from realm.rules.reference import AssetKind, Stones
from realm.rules.search_queue import QueueSearch
from realm.rules.searches import Search
from realm.rules.state import Realm
from realm.rules.transfers import AcceptOffer, OfferHex, OfferShip


class BattleResult(StrEnum):
    WIN = "win"
    LOSE = "lose"
    ESCAPE = "escape"
    """A search party is beaten, but its leader gets away (S4)."""

    @property
    def words(self) -> str:
        return "The leader escapes" if self is BattleResult.ESCAPE else f"We {self}"


@dataclass(frozen=True)
class AssumedResult:
    """For the first battle at that hex from that event on, so that it follows a delayed battle."""

    turn: Turn
    at: Hex
    result: BattleResult


@dataclass(frozen=True)
class Scenario:
    """A plan, with all that is needed to work it out. A battle is won unless it is in `assumed`."""

    country: CountryId
    seen: Realm
    events: Sequence[ComingEvent]
    steps: Sequence[PlannedStep] = ()
    assumed: Sequence[AssumedResult] = ()

    def when(self, turn: Turn) -> str:
        """Like `Realm.when`, but with an estimate for an event that is not on the calendar."""
        day = next((event.day for event in self.events if event.turn == turn), None)
        if day is None or turn in self.seen.dates:
            return self.seen.when(turn)
        return f"the event of about {day.day} {day:%b %Y}"


@dataclass(frozen=True)
class StepOutlook:
    step: PlannedStep
    turn: Turn
    """The event that it is filed for, which is later than planned if that event has locked."""
    receipt: Receipt | None
    refusal: Refusal | None
    cost: Stones = 0
    """What it pays when it is filed or, if it is queued, when it begins."""
    done: Turn | None = None
    """The event at which it is finished, if that is within the plan."""
    abandoned: bool = False
    """It is accepted, but is then dropped from its queue, lost or sent home."""


@dataclass
class PlanOutlook:
    scenario: Scenario
    events: list[EventOutlook] = field(default_factory=list)
    steps: list[StepOutlook] = field(default_factory=list)
    results: dict[tuple[Turn, Hex], BattleResult] = field(default_factory=dict)
    """What was assumed for each of the country's battles that has no reported result."""


def work_out(scenario: Scenario) -> PlanOutlook:
    outlook, unused = PlanOutlook(scenario), sorted(scenario.assumed, key=lambda a: a.turn)

    def assume(turn: Turn, battle: Battle) -> Outcome:
        if scenario.country not in battle.sides:
            return look_ahead.defenders_win(turn, battle)
        since = scenario.seen.clock.current
        found = next((a for a in unused if a.at == battle.at and since <= a.turn <= turn), None)
        if found:
            unused.remove(found)
        fits = found and found.result in possible_results(battle)
        result = found.result if found and fits else BattleResult.WIN
        outlook.results[turn, battle.at] = result
        return _outcome(battle, scenario.country, result)

    steps = _with_offers_accepted(scenario)
    outlook.events = list(look_ahead.play(scenario.seen, scenario.events, steps, assume))
    own = {step.id for step in scenario.steps}
    for place, event in enumerate(outlook.events):
        later = outlook.events[place:]
        outlook.steps += (_follow(given, later) for given in event.steps if given.step.id in own)
    return outlook


def possible_results(battle: Battle) -> list[BattleResult]:
    has_leader = battle.kind is BattleKind.SEARCH
    return [result for result in BattleResult if has_leader or result is not BattleResult.ESCAPE]


def _outcome(battle: Battle, country: CountryId, result: BattleResult) -> Outcome:
    if result is BattleResult.ESCAPE:
        return Outcome(escaped=(country,))
    # With no enemy, the monsters beat the search party and its leader lives.
    enemy = next((side for side in battle.sides if side != country), None)
    return Outcome(winner=country if result is BattleResult.WIN else enemy)


def _with_offers_accepted(scenario: Scenario) -> list[PlannedStep]:
    """Whoever is offered a hex or a ship by the country is assumed to accept at once."""

    def acceptance(offer: str, taker: CountryId, turn: Turn) -> PlannedStep:
        return PlannedStep(f"accept-{offer}", turn, AcceptOffer(country=taker, offer=offer))

    steps = [
        acceptance(offer.id, offer.taker, 0)
        for offer in scenario.seen.offers.values()
        if offer.giver == scenario.country and offer.turn is None
    ]
    for step in scenario.steps:
        steps.append(step)
        if isinstance(step.command, OfferHex | OfferShip):
            steps.append(acceptance(step.id, step.command.to, step.turn))
    return steps


def _follow(given: StepResult, events: Sequence[EventOutlook]) -> StepOutlook:
    """Follows the record that a step made, since a war or a queue can delay it past its receipt."""
    step, receipt, first = given.step, given.receipt, events[0]
    if receipt is None:
        return StepOutlook(step, first.event.turn, None, given.refusal)
    cost, done, abandoned = receipt.cost, receipt.due, False
    if is_queued(step.command):
        cost = _paid_on_beginning(receipt.id, events)
    if _under_way(first.opening, receipt.id):
        last = next((event for event in events if not _under_way(event.closed, receipt.id)), None)
        abandoned = last is not None and not _came_about(step, last)
        done = last.event.turn if last and not abandoned else None
    return StepOutlook(step, first.event.turn, receipt, None, cost, done, abandoned)


def is_queued(command: Command) -> bool:
    return isinstance(command, QueueSearch) or (isinstance(command, Build) and command.queue)


def _paid_on_beginning(record: str, events: Sequence[EventOutlook]) -> Stones:
    for event in events:
        if (work := event.closed.works.get(record)) and not work.queued:
            return work.paid
        if party := event.closed.parties.get(record):
            return party.refundable
    return 0


def _under_way(realm: Realm, record: str) -> bool:
    tables = (realm.works, realm.parties, realm.queued_searches, realm.voyages, realm.offers)
    return any(record in table for table in tables)


def _came_about(step: PlannedStep, event: EventOutlook) -> bool:
    match step.command:
        case Build(asset=asset, at=at):
            return stands(event.closed, step.id, asset, at)
        case Search(at=at):
            return any(battle.at == at for battle in event.battles)
    return True


def stands(realm: Realm, work: str, asset: str, at: Hex) -> bool:
    """Whether what a building work made is on the map. A ship keeps its work's id."""
    kind = realm.assets[asset].kind
    return (
        work in realm.ships if kind is AssetKind.SHIP else sites.built_on(realm, at, kind) == asset
    )
