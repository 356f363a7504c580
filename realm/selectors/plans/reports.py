"""A plan that has been worked out, arranged for its pages and the API."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.utils import timezone

from club.models import Club
from club.submissions import Terms
from realm.models import Plan
from realm.rules import docket, seasons
from realm.rules.look_ahead import EventOutlook, SeasonOutlook
from realm.rules.plans import payback, wording
from realm.rules.plans.outlook import BattleResult, StepOutlook, possible_results
from realm.rules.records import Battle, Turn
from realm.rules.reference import Stones
from realm.rules.searches import Search
from realm.rules.state import Realm
from realm.selectors.plans import scenarios

_SHOWN_ELSEWHERE = ("battle", "season", "offer")
"""The topics of news that the timeline's own lines already cover."""


@dataclass(frozen=True)
class StepLine:
    id: str
    kind: str
    title: str
    turn: Turn
    cost: Stones
    done: Turn | None
    done_when: str
    problem: str
    """Why it would be refused or not be finished."""
    changes: list[str]
    outlook: StepOutlook

    @property
    def borrows_leader(self) -> bool:
        """Then its date may be too early, as a plan cannot see what else that leader does."""
        command = self.outlook.step.command
        return isinstance(command, Search) and command.leader.country != command.country


@dataclass(frozen=True)
class BattleLine:
    at: str
    title: str
    words: str
    result: BattleResult | None
    """None if a result has been reported."""
    choices: list[BattleResult]


@dataclass(frozen=True)
class SeasonLine:
    day: date
    income: Stones
    upkeep: Stones
    coffers: Stones
    vanished: list[str]


@dataclass(frozen=True)
class EventLine:
    turn: Turn
    day: date
    on_calendar: bool
    locked: bool
    steps: list[StepLine]
    battles: list[BattleLine]
    seasons: list[SeasonLine]
    news: list[str]
    coffers: Stones
    """After the close."""
    hexes: int
    outlook: EventOutlook


class PlanReport:
    def __init__(self, plan: Plan, club: Club) -> None:
        self.plan, self.country = plan, plan.country_id
        self.today = club.date_of(timezone.now())
        self.outlook = scenarios.outlook_of(plan, club)
        self.seen = self.outlook.scenario.seen

    @cached_property
    def steps(self) -> list[StepLine]:
        expected = {step.id: step.expected for step in self.plan.steps}
        return [self._step(step, expected[step.step.id]) for step in self.outlook.steps]

    @cached_property
    def events(self) -> list[EventLine]:
        return [self._event(event) for event in self.outlook.events]

    @property
    def first_refused(self) -> StepLine | None:
        return next((line for line in self.steps if line.outlook.refusal), None)

    @property
    def changed(self) -> list[StepLine]:
        return [line for line in self.steps if line.changes]

    @property
    def change_terms(self) -> Terms:
        """What a liaison agrees to by accepting the changes."""
        return {
            f"{line.title}, at campaign event {line.turn}": " ".join(line.changes)
            for line in self.changed
        }

    @property
    def seasons(self) -> list[SeasonLine]:
        return [season for event in self.events for season in event.seasons]

    @cached_property
    def paybacks(self) -> list[payback.Payback]:
        return list(payback.paybacks(self.outlook))

    @property
    def end(self) -> EventLine:
        return self.events[-1]

    @cached_property
    def net_income(self) -> Stones:
        """A season's income less its upkeep, for what the country holds at the end."""
        realm = self.end.outlook.closed
        return seasons.season_accounts(realm, realm.countries[self.country]).net

    @cached_property
    def balances(self) -> list[tuple[date, Stones]]:
        """The coffers now, and after each event's steps, each season and each close."""
        day = min(self.today, self.events[0].day)
        found = [(day, self._coffers(self.seen))]
        for event in self.events:
            found.append((day, self._coffers(event.outlook.opening)))
            found += ((season.day, season.coffers) for season in event.seasons)
            found.append((day := event.day, event.coffers))
        return found

    @property
    def lowest(self) -> Stones:
        return min(balance for _, balance in self.balances)

    def event(self, turn: Turn | None) -> EventLine | None:
        return next((event for event in self.events if event.turn == turn), None)

    def _coffers(self, realm: Realm) -> Stones:
        return realm.countries[self.country].coffers

    def _step(self, step: StepOutlook, expected: wording.Expectation) -> StepLine:
        abandoned = "It would be abandoned before it is finished." if step.abandoned else ""
        return StepLine(
            id=step.step.id,
            kind=step.step.command.kind,
            title=wording.title(self.seen, step.step.command),
            turn=step.turn,
            cost=step.cost,
            done=step.done,
            done_when=self.outlook.scenario.when(step.done) if step.done else "",
            problem=step.refusal.message if step.refusal else abandoned,
            changes=list(wording.changes(self.outlook.scenario, step, expected)),
            outlook=step,
        )

    def _event(self, event: EventOutlook) -> EventLine:
        turn = event.event.turn
        return EventLine(
            turn=turn,
            day=event.event.day or self.today,
            on_calendar=turn in self.seen.dates,
            locked=event.opening.clock.locked,
            steps=[step for step in self.steps if step.turn == turn],
            battles=[self._battle(turn, b) for b in event.battles if self.country in b.sides],
            seasons=[self._season(season) for season in event.seasons],
            news=self._news(event),
            coffers=self._coffers(event.closed),
            hexes=sum(1 for _ in event.closed.land_of(self.country)),
            outlook=event,
        )

    def _battle(self, turn: Turn, battle: Battle) -> BattleLine:
        result = self.outlook.results.get((turn, battle.at))
        words = docket.describe(self.seen, battle.outcome, battle) if battle.outcome else ""
        return BattleLine(battle.at, docket.title(battle), words, result, possible_results(battle))

    def _season(self, season: SeasonOutlook) -> SeasonLine:
        before, after = season.before, season.after
        income = sum(p.stones for p in after.postings if p.sink == self.country)
        upkeep = sum(p.stones for p in after.postings if p.source == self.country)
        vanished = [
            f"{before.assets[held.structure].name} at {held.at}"
            for held in before.land_of(self.country)
            if held.structure and not after.holdings[held.at].structure
        ]
        return SeasonLine(season.day, income, upkeep, self._coffers(after), vanished)

    def _news(self, event: EventOutlook) -> list[str]:
        """The country is often told privately what is also proclaimed. One of the two is enough."""
        wars = event.closed.wars.values()
        own = {None, *(war.id for war in wars if self.country in (war.attacker, war.defender))}
        news = [n for n in event.news if n.topic not in _SHOWN_ELSEWHERE and n.war in own]
        proclaimed = {(item.topic, item.at) for item in news if item.public}
        return [
            item.text
            for item in news
            if item.public
            or (item.country == self.country and (item.topic, item.at) not in proclaimed)
        ]
