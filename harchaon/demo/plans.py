"""Plans for the demo's liaison, and the year-long plan that the benchmark opens."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from club.models import Character, Club
from club.models.journal import new_uid
from club.refusals import Refusal
from club.viewer import Viewer
from realm.models import Plan
from realm.models.plans import SavedStep
from realm.rules import look_ahead, marching
from realm.rules.building import Build
from realm.rules.command import Command
from realm.rules.grid import in_order
from realm.rules.records import CountryId
from realm.rules.searches import Search
from realm.rules.state import Realm
from realm.rules.war.declarations import DeclareWar, PressOn
from realm.selectors import facts
from realm.selectors.plans import scenarios
from realm.services import plans

Aim = Callable[[Realm], Iterable[Command]]
"""Gives the commands that would further it, the best first."""


class PlanWriter:
    def __init__(self, liaison: Viewer, country: CountryId) -> None:
        self.liaison, self.country, self.club = liaison, country, Club.current()
        self.members = facts.people(Character.objects.filter(country=country), self.club)

    def write(self, name: str, aims: Iterable[Aim], events: int) -> Plan:
        """At each of the first events, takes the first step of each aim that is allowed."""
        plan = plans.create(self.liaison, self.country, name)
        scenario, wins = scenarios.scenario_of(plan, self.club), look_ahead.wins_for(self.country)
        realm = scenario.seen
        for event in scenario.events[:events]:
            found = () if realm.clock.locked else (_first_allowed(realm, aim) for aim in aims)
            steps = [look_ahead.PlannedStep(new_uid(), event.turn, c) for c in found if c]
            outlook = next(look_ahead.play(realm, [event], steps, wins))
            plan.steps += [SavedStep.of(given.step) for given in outlook.steps if given.receipt]
            realm = outlook.closed
        plan.save()
        plans.accept_changes(self.liaison, plan)
        return plan

    def searching(self, realm: Realm) -> Iterator[Command]:
        grid = realm.grid
        beside = {at for held in realm.land_of(self.country) for at in grid.neighbours(held.at)}
        empty = in_order(at for at in beside if grid.is_land(at) and at not in realm.holdings)
        for at in empty[:1]:
            yield from (Search(country=self.country, at=at, leader=one) for one in self.members)

    def building(self, asset: str) -> Aim:
        return lambda realm: (
            Build(country=self.country, asset=asset, at=at)
            for at in in_order(held.at for held in realm.land_of(self.country))
        )

    def invading(self, enemy: CountryId) -> Aim:
        def attacks(realm: Realm) -> Iterator[Command]:
            points = marching.travel_points(realm, self.country)
            reached = in_order(held.at for held in realm.land_of(enemy) if held.at in points)
            for at in sorted(reached, key=points.__getitem__)[:1]:
                yield PressOn(country=self.country, at=at)
                yield DeclareWar(country=self.country, at=at)

        return attacks


def _first_allowed(realm: Realm, aim: Aim) -> Command | None:
    for command in aim(realm):
        with suppress(Refusal):
            command.apply(realm.draft())
            return command
    return None


def populate(liaison: Viewer, country: CountryId, enemy: CountryId) -> None:
    writer = PlanWriter(liaison, country)
    writer.write("Grow in peace", [writer.building("village"), writer.searching], events=7)
    writer.write("Settle old scores", [writer.invading(enemy), writer.building("tower")], events=4)
