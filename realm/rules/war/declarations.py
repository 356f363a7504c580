"""What a liaison files in a war."""

from dataclasses import replace

from club.refusals import Refusal, not_found
from realm.rules import land_event
from realm.rules.command import Filing, Receipt
from realm.rules.grid import Hex
from realm.rules.journeys import Expedition
from realm.rules.records import CountryId, Purpose, War
from realm.rules.records import WarStage as Stage
from realm.rules.reference import Stones
from realm.rules.state import Realm
from realm.rules.war import machine

STEP_NAMES = {
    "declare_war": "Declaration of war on",
    "press_on": "Pressing on against",
    "counterattack": "Counterattack against",
}
"""How a statement begins the line for each kind of command that pays for an attack."""


def own_war(realm: Realm, country: CountryId, war_id: str) -> War:
    war = next((war for war in realm.live_wars(country) if war.id == war_id), None)
    if war is None:
        raise not_found("war under way")
    return war


def attack_of(realm: Realm, country: CountryId) -> War | None:
    return next((war for war in realm.live_wars(country) if war.attacker == country), None)


def contested(at: Hex) -> Refusal:
    return Refusal(
        "hex_contested", f"Another war is already being fought over {at}. Choose another hex.", "W3"
    )


def _take_first_choice(realm: Realm, war: War, at: Hex) -> None:
    """W3: an older war displaces a younger one's pick, until that pick is locked."""
    for rival in realm.live_wars():
        if rival.target == at and rival.id != war.id:
            party = realm.parties.get(rival.id)
            if rival.seniority < war.seniority or not party or party.turn < realm.clock.filing:
                raise contested(at)
            name = realm.name(party.country)
            machine.chronicle(
                realm,
                rival,
                f"A war that began earlier has first choice of {at}, so {name} must choose "
                "another hex to attack.",
            )
            machine.reopen_choice(realm, rival)


class _Invasion(Expedition):
    def invade(self, realm: Realm, war: War, fee: Stones, what: str, verb: str) -> Receipt:
        """`what` names the step in the statement, and `verb` tells it in the chronicle."""
        _take_first_choice(realm, war, self.at)
        journey = self.plan(realm)
        enemy = realm.name(machine.sides(war)[1])
        # W1: the declaration's own fee is never refunded.
        party = self.party(realm, war.id, Purpose.WAR, fee if war.joined else 0)
        why = f"{what} {enemy}, for {self.at}"
        receipt = self.set_out(realm, journey, replace(party, war=war.id), fee, why)
        if war.id in realm.wars:
            counter = war.stage is Stage.DEFENDERS_CHOICE
            machine.move(realm, war, Stage.COUNTER_MARCH if counter else Stage.MARCH)
        else:
            realm.put(war)
        war = realm.change(war, target=self.at, turn=journey.due)
        name, when = realm.name(self.country), realm.when(journey.due)
        machine.chronicle(
            realm, war, f"{name} {verb} {enemy}, and will attack {self.at} at {when}."
        )
        warning = f"You are being invaded: {name} will attack {self.at} at {when}."
        realm.tell(machine.sides(war)[1], "war", warning, war=war.id, at=self.at)
        return receipt

    def go_on(self, realm: Realm, war: War) -> Receipt:
        if realm.owner(self.at) != war.defender:
            raise Refusal("not_enemy_hex", f"Choose a hex of {realm.name(war.defender)}.", "W6")
        if war.stage is Stage.DISPLACED:
            return self.invade(
                realm, war, 0, "New target in the war on", "chose a new target in its war on"
            )
        return self.invade(
            realm, war, realm.settings.press_on, STEP_NAMES["press_on"], "pressed on against"
        )


class DeclareWar(_Invasion, kind="declare_war"):
    def apply(self, realm: Realm) -> Receipt:
        name, enemy = realm.country(self.country).name, realm.owner(self.at)
        if war := attack_of(realm, self.country):
            if war.stage is Stage.DISPLACED and enemy == war.defender:
                return self.go_on(realm, war)
            message = (
                f"{name} is attacking {realm.name(war.defender)}, and can attack in only one war "
                "at a time."
            )
            raise Refusal("already_attacking", message, "W2")
        for war in realm.live_wars(self.country):
            if war.attacker == enemy:
                message = (
                    f"{realm.name(war.attacker)} has declared war on you. Fight that war first."
                )
                raise Refusal("at_war", message, "W2")
        land_event.require_free(realm, self.country, transfers=False)  # X2 voids a transfer.
        if enemy is None or enemy == self.country:
            raise Refusal("not_enemy_hex", "Choose a hex that belongs to another country.", "W1")
        war = War(
            id=realm.stamp.id,
            attacker=self.country,
            defender=enemy,
            seniority=len(realm.wars) + 1,
            declared=realm.clock.filing,
            stage=Stage.MARCH,
            target=self.at,
            turn=realm.clock.filing,
        )
        return self.invade(
            realm, war, realm.settings.declare_war, STEP_NAMES["declare_war"], "declared war on"
        )


class PressOn(_Invasion, kind="press_on"):
    def apply(self, realm: Realm) -> Receipt:
        war = attack_of(realm, self.country)
        if war is None or war.stage not in (Stage.ATTACKERS_CHOICE, Stage.DISPLACED):
            message = (
                "You can press on only after you have taken a hex, and before the next deadline."
            )
            raise Refusal("not_your_move", message, "W6")
        return self.go_on(realm, war)


class Counterattack(_Invasion, kind="counterattack"):
    def apply(self, realm: Realm) -> Receipt:
        wars = [war for war in realm.live_wars(self.country) if war.defender == self.country]
        for_hex = [war for war in wars if self.at in machine.recoverable(realm, war)]
        if not any(war.stage is Stage.DEFENDERS_CHOICE for war in for_hex or wars):
            message = (
                "You can counterattack only after the attacker has lost a battle or stopped "
                "attacking."
            )
            raise Refusal("not_your_move", message, "W6")
        if realm.trapped(self.country):
            raise Refusal("not_your_move", "Break out of your Capitol first.", "W9")
        if not for_hex:
            message = "Choose a hex that you lost in this war, and that the attacker still holds."
            raise Refusal("not_lost_hex", message, "W7")
        return self.invade(
            realm,
            for_hex[0],
            realm.settings.counterattack,
            STEP_NAMES["counterattack"],
            "struck back at",
        )


class Cease(Filing, kind="cease"):
    """The attacker ceases, or the defender declines."""

    war: str

    def apply(self, realm: Realm) -> Receipt:
        war = own_war(realm, self.country, self.war)
        if machine.sides(war)[0] != self.country:
            message = "Only the side that is attacking now can stop. You can offer peace instead."
            raise Refusal("not_your_move", message, "W6")
        refund = machine.stand_down(realm, war)
        machine.give_up(realm, war)
        over = realm.wars[war.id].stage is Stage.ENDED
        then = "The war is over" if over else f"{realm.name(war.defender)} may counterattack"
        return Receipt(f"{realm.name(self.country)} has stopped attacking. {then}.", cost=-refund)


class OfferPeace(Filing, kind="offer_peace"):
    """W11: offers peace, or accepts the other side's offer."""

    war: str

    def apply(self, realm: Realm) -> Receipt:
        war = own_war(realm, self.country, self.war)
        other = war.enemy_of(self.country)
        if war.peace_offered_by == other:
            machine.end(realm, war, "they made peace")
            return Receipt(f"Peace is made with {realm.name(other)}. The map stays as it is.")
        realm.change(war, peace_offered_by=self.country)
        text = f"{realm.name(self.country)} offers {realm.name(other)} peace."
        realm.tell(other, "offer", text, war=war.id)
        return Receipt(text)


class DropPeaceOffer(Filing, kind="drop_peace_offer"):
    """Taken back by the one side, or turned down by the other."""

    war: str

    def apply(self, realm: Realm) -> Receipt:
        war = own_war(realm, self.country, self.war)
        if war.peace_offered_by is None:
            raise not_found("offer of peace")
        realm.change(war, peace_offered_by=None)
        text = f"{realm.name(self.country)} has dropped the offer of peace, so the war goes on."
        realm.tell(war.enemy_of(self.country), "offer", text, war=war.id)
        return Receipt(text)
