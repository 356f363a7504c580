"""A plan's steps in words, and what has changed for them since they were planned."""

from collections.abc import Iterator
from dataclasses import dataclass

from realm.rules import building, money, prizes, searches, seats, ships, transfers
from realm.rules.command import Command
from realm.rules.plans.filed_by_hand import is_filed_already
from realm.rules.plans.outlook import Scenario, StepOutlook
from realm.rules.records import Turn
from realm.rules.reference import Stones
from realm.rules.state import Realm
from realm.rules.war import declarations

_TITLES: dict[type[Command], str] = {
    building.Upgrade: "Upgrade to a {asset} at {at}",
    building.Build: "Build a {asset} at {at}",
    searches.Search: "Search {at}",
    searches.InvadeMonsters: "Invade the monsters at {at}",
    ships.Sail: "Sail to {to}",
    declarations.DeclareWar: "Declare war for {at}",
    declarations.PressOn: "Press on to {at}",
    declarations.Counterattack: "Counterattack {at}",
    declarations.Cease: "Stop attacking",
    transfers.OfferHex: "Offer {at} to {to}",
    transfers.OfferShip: "Offer a ship to {to}",
    transfers.AcceptOffer: "Accept an offer",
    money.SendMoney: "Send {stones} to {to}",
    seats.MoveCapitol: "Move the Capitol to {to}",
    seats.MoveTreasury: "Move the Treasury to {to}",
    prizes.PlacePrize: "Place a prize",
}
PLANNABLE = tuple(_TITLES)
"""The commands that can be steps of a plan."""


def title(realm: Realm, command: Command) -> str:
    """Unlike a receipt, it also describes a step that would be refused."""
    fields = dict(vars(command))
    if asset := realm.assets.get(fields.get("asset", "")):
        fields["asset"] = asset.name
    if fields.get("to") in realm.countries:
        fields["to"] = realm.name(fields["to"])
    if "stones" in fields:
        fields["stones"] = realm.settings.money(fields["stones"])
    return next(words for kind, words in _TITLES.items() if isinstance(command, kind)).format_map(
        fields
    )


@dataclass(frozen=True)
class Expectation:
    """What a step came to when the liaisons last agreed to it."""

    works: bool = True
    done: Turn | None = None
    cost: Stones = 0

    @classmethod
    def of(cls, step: StepOutlook) -> "Expectation":
        works = not (step.refusal or step.abandoned)
        return cls(works, step.done, step.cost)


def changes(scenario: Scenario, step: StepOutlook, expected: Expectation) -> Iterator[str]:
    """What has happened to a step because the world has moved on."""
    now, money_of = Expectation.of(step), scenario.seen.settings.money
    if expected.works and is_filed_already(scenario.seen, step):
        yield "You have already declared this. Accept the changes to take it out of the plan."
        return
    if step.turn != step.step.turn:
        yield f"It was not declared in time, so it is tried for {scenario.when(step.turn)}."
    if expected.works and step.refusal:
        yield f"It would now be refused. {step.refusal.message}"
    elif expected.works and step.abandoned:
        yield "It would now be abandoned before it is finished."
    elif expected.works and now.works:
        if expected.done and now.done != expected.done:
            when = f"at {scenario.when(now.done)}" if now.done else "after the end of the plan"
            order = "sooner" if now.done and now.done < expected.done else "later"
            yield f"It would now be done {when}, which is {order} than planned."
        if now.cost != expected.cost:
            yield f"It would now cost {money_of(now.cost)}, and not {money_of(expected.cost)}."
