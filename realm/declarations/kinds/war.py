"""Declaring war, pressing on, counterattacking and ceasing."""

from collections.abc import Iterable, Iterator

from club.submissions import Terms
from realm.declarations.base import Kind, Section
from realm.declarations.expeditions import ExpeditionForm, expedition_options
from realm.declarations.hex_panel import HexOption, HexPanel
from realm.rules import recorded_results
from realm.rules.grid import Hex
from realm.rules.journeys import Expedition
from realm.rules.records import CountryId, War, WarStage
from realm.rules.state import Realm
from realm.rules.war import declarations, machine
from realm.rules.war.declarations import Cease
from realm.selectors import terms
from realm.selectors.country import results, wars
from realm.selectors.country.filer import Filer
from realm.selectors.country.items import Action, ActionItem, button, link, refund_terms
from realm.selectors.under_way import UnderWay


class DeclareWarForm(ExpeditionForm):
    rule = declarations.DeclareWar
    title = "Declare war"
    button = "Declare war"
    intro = (
        "Choose the hex of another country that you will attack. Everyone is told at once, and "
        "the fee is never refunded."
    )
    confirm = "Declare war? Everyone is told at once, and the fee is never refunded."


class PressOnForm(ExpeditionForm):
    rule = declarations.PressOn
    title = "Press on"
    button = "Press on"
    intro = "Choose the defender’s hex that you will attack next. The defender is told at once."

    def offered(self) -> Iterable[Hex]:
        war = declarations.attack_of(self.realm, self.country)
        return [holding.at for holding in self.realm.land_of(war.defender)] if war else ()


class CounterattackForm(ExpeditionForm):
    rule = declarations.Counterattack
    title = "Counterattack"
    button = "Counterattack"
    intro = "Choose a hex that you lost in this war, and that the attacker still holds."

    def offered(self) -> Iterable[Hex]:
        return [
            at
            for war in self.realm.live_wars(self.country)
            if war.defender == self.country and war.stage is WarStage.DEFENDERS_CHOICE
            for at in machine.recoverable(self.realm, war)
        ]


class WarKind(Kind, order=10):
    form = DeclareWarForm
    other_forms = (PressOnForm, CounterattackForm)
    buttons = (Cease,)
    listed = Section.LAND_EVENTS, 30

    @property
    def summary(self) -> str:
        return self.realm.settings.money(self.realm.settings.declare_war)

    def obstacle(self) -> str:
        return self.filer.land_event_obstacle(transfers=False)

    def options(self, panel: HexPanel) -> list[HexOption]:
        realm, country, owner = self.realm, self.country, panel.owner
        if owner is None or panel.is_own:
            return []
        attack = declarations.attack_of(realm, country)
        defences = (war for war in realm.live_wars(country) if war.defender == country)
        rule: type[Expedition]
        if any(panel.at in machine.recoverable(realm, war) for war in defences):
            label, rule = "Counterattack here", declarations.Counterattack
        elif attack and attack.defender == owner and attack.stage is not WarStage.DISPLACED:
            label, rule = "Press on to this hex", declarations.PressOn
        else:
            label, rule = f"Declare war on {realm.name(owner)}", declarations.DeclareWar
        return expedition_options(panel, label, rule(country=country, at=panel.at))

    def needs(self) -> Iterator[ActionItem]:
        for war in self.realm.live_wars(self.country):
            if wars.is_move_of(war, self.country):
                yield ActionItem(
                    f"Your move against {self.realm.name(war.enemy_of(self.country))}",
                    wars.your_move(self.filer.lock_times, war),
                    [*_choices(self.realm, war, self.country), wars.page(war)],
                    urgent=True,
                )

    def war_orders(self, war: War) -> Iterator[ActionItem]:
        actions = _choices(self.realm, war, self.country)
        if actions and wars.is_move_of(war, self.country):
            otherwise = machine.if_you_do_nothing(war, self.filer.lock_times.deadline(war.turn))
            yield ActionItem("Your move", otherwise, actions, urgent=True)
        elif actions:
            yield ActionItem("You are attacking", actions=actions)


def _choices(realm: Realm, war: War, country: CountryId) -> list[Action]:
    """The buttons of the side that has the initiative. The other side has none."""
    if machine.sides(war)[0] != country:
        return []
    cease = Cease(country=country, war=war.id)
    if results.forbids(realm, cease):
        return []
    after = realm.draft()
    cease.apply(after)
    outcome = f"{realm.name(war.defender)} may then counterattack"
    if after.wars[war.id].stage is WarStage.ENDED:
        outcome = "The map stays as it is, and the war ends"
    if war.stage in machine.MARCHES:
        outcome += f", and {refund_terms(realm, cease)}"
    label = "End the war" if war.stage is WarStage.DEFENDERS_CHOICE else "Stop attacking"
    stop = button(label, cease, f"{label}? {outcome}.")
    if war.stage is WarStage.DEFENDERS_CHOICE:
        go_on = link("Counterattack", "counterattack", country, primary=True)
        return [stop] if recorded_results.treasury_lost(realm, country) else [go_on, stop]
    if war.stage in machine.CHOICES:
        label = "Choose another hex" if war.stage is WarStage.DISPLACED else "Press on"
        return [link(label, "press_on", country, primary=True), stop]
    return [stop]


class WarUnderWay(UnderWay[War], record=War, order=10):
    @classmethod
    def records(cls, realm: Realm) -> list[War]:
        return realm.live_wars()

    def countries(self) -> tuple[CountryId, ...]:
        return self.record.attacker, self.record.defender

    def item(self, filer: Filer) -> ActionItem | None:
        war = self.record
        if wars.is_move_of(war, filer.country):
            return None
        text = f"War with {self.realm.name(war.enemy_of(filer.country))}"
        return ActionItem(text, wars.position(filer.lock_times, war), [wars.page(war)])

    def desk_line(self, country: CountryId) -> str:
        war, when = self.record, self.realm.when(self.record.turn)
        what = "War on" if country == war.attacker else "Invaded by"
        enemy, stage = self.realm.name(war.enemy_of(country)), machine.NAMES[war.stage].lower()
        if war.stage in machine.CHOICES:
            return f"{what} {enemy}: {stage}, until the deadline for {when}"
        return f"{what} {enemy}: {stage}, {war.target} at {when}"


@terms.at_stake.register
def _at_stake(command: Cease, seen: Realm) -> Terms:
    return terms.of_war(seen.wars[command.war])
