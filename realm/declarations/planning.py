"""The declarations' own forms, made to add a step to a plan instead of filing it."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from club.submissions import Submission
from realm.declarations.base import forms_by_route
from realm.declarations.forms import FilingForm, choice
from realm.models import Plan
from realm.rules import transfers
from realm.rules.command import Receipt
from realm.rules.plans import wording
from realm.rules.records import CountryId, Turn, WarStage
from realm.rules.state import Realm
from realm.rules.war import declarations, machine
from realm.services import plans


class CeaseForm(FilingForm):
    """Outside a plan this is a button on the war's page."""

    rule = declarations.Cease
    title = "Stop attacking"

    war = choice("War with")

    def prepare(self) -> None:
        sides = {war.id: machine.sides(war) for war in self.realm.live_wars(self.country)}
        enemies = {war: self.realm.name(b) for war, (a, b) in sides.items() if a == self.country}
        self.set_choices("war", enemies, "You would not be attacking anybody at that event.")


class PlannedStepForm(FilingForm):
    """Mixed into a declaration's form, which is given the planned state as its `realm`."""

    confirm = ""

    def __init__(self, *args: Any, plan: Plan, turn: Turn, **options: Any) -> None:
        super().__init__(*args, **options)
        self.plan, self.turn = plan, turn

    def send(self, submission: Submission) -> Receipt:
        command = self.command()
        plans.add_step(self.request.viewer, self.plan, self.turn, command, submission.key)
        return Receipt(f"Added to the plan: {wording.title(self.realm, command)}.")


@cache
def step_forms() -> dict[str, type[PlannedStepForm]]:
    """By the name of the declaration's route."""
    forms = forms_by_route() | {CeaseForm.route(): CeaseForm}
    return {
        route: type(f"Planned{form.__name__}", (PlannedStepForm, form), {})
        for route, form in forms.items()
        if issubclass(form.rule, wording.PLANNABLE)
    }


def step_choices(realm: Realm, country: CountryId) -> Iterator[tuple[str, str, str]]:
    """The label, route and query of each kind of step that makes sense in a planned state."""
    moving = {w.stage for w in realm.live_wars(country) if machine.sides(w)[0] == country}
    has_ship = any(ship.owner == country for ship in realm.ships.values())
    relevant = {
        "press_on": moving & {WarStage.ATTACKERS_CHOICE, WarStage.DISPLACED},
        "counterattack": WarStage.DEFENDERS_CHOICE in moving,
        "cease": moving,
        "invade_monsters": realm.escapes,
        "place_prize": realm.prizes,
        "build": True,
        "upgrade": True,
        "search": True,
        "sail": has_ship,
        "declare_war": True,
        "offer_hex": True,
        "offer_ship": has_ship,
        "send_money": True,
        "move_capitol": True,
        "move_treasury": True,
    }
    for route in filter(relevant.get, relevant):
        yield step_forms()[route].heading(realm.settings), route, ""
    for offer in realm.offers.values():
        if offer.taker == country and offer.turn is None:
            label = f"Accept {transfers.describe(realm, offer)} from {realm.name(offer.giver)}"
            yield label, "accept_offer", f"offer={offer.id}"
