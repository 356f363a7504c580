"""Where a war stands, and whose move it is."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import dateformat, timezone

from club.models import Club
from realm.models import ChronicleLine
from realm.rules.records import Battle, CountryId, Turn, War
from realm.rules.records import WarStage as Stage
from realm.rules.state import Realm
from realm.rules.war import machine
from realm.selectors import calendar
from realm.selectors.country import results
from realm.selectors.country.items import Action, address

HALVES = {
    "The attack": {
        Stage.MARCH: "March",
        Stage.FIELD: "Field battle",
        Stage.SIEGE: "Siege",
        Stage.ATTACKERS_CHOICE: "Attacker’s choice",
        Stage.TRAPPED: "Defender trapped",
    },
    "The counterattack": {
        Stage.DEFENDERS_CHOICE: "Defender’s choice",
        Stage.COUNTER_MARCH: "March",
        Stage.COUNTER_FIELD: "Field battle",
        Stage.COUNTER_SIEGE: "Siege",
    },
}


@dataclass(frozen=True)
class LockTimes:
    """When each event locks. Only the current one's time is known (T2)."""

    realm: Realm
    next_at: datetime | None

    @classmethod
    def of(cls, realm: Realm, club: Club) -> "LockTimes":
        start = None if realm.clock.locked else calendar.starts(realm).get(realm.clock.current)
        return cls(realm, calendar.lock_time(realm, start, club) if start else None)

    def deadline(self, turn: Turn) -> str:
        """Words that follow "by": the day and the hour, if they are known."""
        if self.next_at and turn == self.realm.clock.current:
            return dateformat.format(timezone.localtime(self.next_at), r"l j F \a\t H:i")
        return f"the deadline for {self.realm.when(turn)}"


def title(realm: Realm, war: War) -> str:
    return f"{realm.name(war.attacker)} against {realm.name(war.defender)}"


def page(war: War) -> Action:
    return Action("See the war", address("war", war.id))


def story(war: War) -> list[ChronicleLine]:
    return list(ChronicleLine.objects.current().filter(war=war.id).select_related("entry"))


def stages(war: War) -> dict[str, list[tuple[str, bool]]]:
    """Each half's stages by name, and whether the war stands there."""
    now = Stage.ATTACKERS_CHOICE if war.stage is Stage.DISPLACED else war.stage
    return {
        half: [(name, stage is now) for stage, name in members.items()]
        for half, members in HALVES.items()
    }


def position(locks: LockTimes, war: War) -> str:
    """What happens next, or whose move it is, what it costs and when it runs out."""
    realm = locks.realm
    mover, other = map(realm.name, machine.sides(war))
    if war.stage is Stage.ENDED:
        return f"The war is over: {machine.plainly(war.ending)}."
    if war.stage in machine.CHOICES:
        otherwise = machine.if_you_do_nothing(war, locks.deadline(war.turn), who="they")
        return f"{mover} can now {machine.choice(realm, war)}. {otherwise}"
    if (due := battle_in(realm, war)) and due.outcome:
        return f"{mover} and {other} meet at {due.at}. {results.words(realm, due)}"
    when = realm.when(war.turn)
    if war.stage in machine.MARCHES:
        return f"{mover} is marching on {war.target}, and will attack {other} there at {when}."
    if war.stage is Stage.TRAPPED:
        return (
            f"{other} is trapped in its Capitol, and earns nothing until it fights its way out in "
            f"a reverse siege. Its next chance is at {when}."
        )
    battle = "siege of" if war.stage in machine.SIEGES else "field battle for"
    return f"{mover} attacks {other} in the {battle} {war.target}, at {when}."


def your_move(locks: LockTimes, war: War) -> str:
    """The same choice, as it is put to the side that has to make it."""
    otherwise = machine.if_you_do_nothing(war, locks.deadline(war.turn))
    return f"You can {machine.choice(locks.realm, war)}. {otherwise}"


def battle_in(realm: Realm, war: War) -> Battle | None:
    """The war's battle at the locked event, if the viewer may see the docket."""
    battle = realm.battles.get(war.target or "") if realm.clock.locked else None
    return battle if battle and battle.war == war.id else None


def is_move_of(war: War, country: CountryId) -> bool:
    return war.stage in machine.CHOICES and machine.sides(war)[0] == country
