"""Everyone on one sheet, where they are fighting, and whose turn it is."""

from enum import StrEnum

from msgspec import Struct

from club.refusals import Refusal
from club.text import listing
from tabletop.rules import situation
from tabletop.rules.figures import ItemisedSum
from tabletop.rules.injury import Condition
from tabletop.rules.people import Fighter
from tabletop.rules.situation import OPEN_GROUND, Posture, Sky
from tabletop.rules.success import PER_PENALTY_POINT

MOST_FIGHTERS = 40
WINS_THE_JOUST = "wins the joust."


class Game(StrEnum):
    CHARACTER = "character"
    """No fight: one character's own sheet."""
    HARN = "harnmaster"
    PENDRAGON = "pendragon"
    JOUST = "joust"
    TWO_DICE = "two-dice"


class HitDetail(StrEnum):
    AREA = "by body area"
    LOCATION = "by exact location"
    AVERAGE = "by average APV"


class Scene(Struct, omit_defaults=True):
    game: Game
    people: list[Fighter] = []
    last_id: int = 0
    round: int = 1
    acted: list[int] = []
    turn: int | None = None
    """Whose turn is under way. It stays theirs though a wound reorders the fighters."""
    advantage: int | None = None
    """Who has had this turn's one tactical advantage."""
    night: bool = False
    day_of_month: int = 15
    sky: Sky = Sky.CLEAR
    threshold: int = OPEN_GROUND
    detail: HitDetail = HitDetail.AREA
    rulings: dict[str, str] = {}
    """The game master's last answer to each question that keeps coming up."""
    verdict: str = ""
    """How the last pass of a joust ended it, or sent it on to a fight on foot."""
    departed: list[str] = []
    """The side of each fighter who left after the fight had begun. They count as beaten."""
    originals: dict[str, Fighter] = {}
    """By `copy_key`: in a fight, each copy as it joined. On a character, as it was carried back."""

    def add(self, person: Fighter) -> Fighter:
        if len(self.people) >= MOST_FIGHTERS:
            raise Refusal("too_many", f"A fight holds {MOST_FIGHTERS} fighters. Remove one first.")
        name, number = person.name, 1
        while any(other.name == person.name for other in self.people):
            number += 1
            person.name = f"{name} {number}"
        self.last_id += 1
        person.id = self.last_id
        self.people.append(person)
        return person

    def find(self, id: int | None) -> Fighter | None:
        return next((person for person in self.people if person.id == id), None)

    def held_by(self, person: Fighter) -> Fighter | None:
        return next((p for p in self.people if p.hold and p.hold.on == person.id), None)

    @property
    def order(self) -> list[Fighter]:
        """Who acts first. P-05 resolves from the highest Dexterity down; H-19 by Initiative."""
        if self.game is Game.TWO_DICE:
            return self.people
        if self.game is Game.PENDRAGON:
            return sorted(self.people, key=_deftness, reverse=True)
        return sorted(self.people, key=lambda person: initiative(person).total, reverse=True)

    @property
    def outcome(self) -> str:
        """Who has won, or empty while the fight goes on. It resumes if a loser wakes."""
        if self.verdict.endswith(WINS_THE_JOUST):
            return self.verdict
        standing = [person for person in self.people if person.can_act]
        sides = [side.casefold() for side in (*(p.side for p in self.people), *self.departed)]
        if not self.people or len(sides) < 2 or len(standing) == len(sides):
            return ""
        if not standing:
            return "Nobody is left standing, so nobody wins."
        if len(standing) == 1:
            return f"{standing[0]} wins the fight."
        side = standing[0].side.casefold()
        if side and {person.side.casefold() for person in standing} == {side} != {*sides}:
            return f"{listing(map(str, standing))} win the fight for {standing[0].side}."
        return ""

    @property
    def is_tilting(self) -> bool:
        return self.game is Game.JOUST and not self.verdict

    @property
    def upright(self) -> list[Fighter]:
        return [person for person in self.people if person.posture is not Posture.PRONE]

    def judge_foot_combat(self, were_upright: list[Fighter]) -> None:
        """H-25: once a joust has gone on foot, the first knight to floor the other wins it."""
        if not self.verdict or self.verdict.endswith(WINS_THE_JOUST):
            return
        on_foot = [person for person in self.people if person.gait is None]
        floored = [p for p in on_foot if p in were_upright and p.posture is Posture.PRONE]
        others = [person for person in on_foot if person not in floored]
        if len(floored) == len(others) == 1 and others[0].can_act:
            self.verdict = f"{others[0]} {WINS_THE_JOUST}"

    @property
    def current(self) -> Fighter | None:
        """Nobody in the lists or in two-dice combat, where all act at once."""
        if self.is_tilting or self.outcome or self.game in (Game.TWO_DICE, Game.CHARACTER):
            return None
        has_turn = (Condition.AWAKE, Condition.UNCONSCIOUS)
        waiting = (p for p in self.order if p.id not in self.acted and p.condition in has_turn)
        return self.find(self.turn) or next(waiting, None)

    def begin_turn(self) -> None:
        self.turn = self.current.id if self.current else None

    def darkness(self, person: Fighter | None = None) -> int:
        if not self.night:
            return 0
        near_light = person.hexes_beyond_light if person else None
        return situation.darkness(self.day_of_month, self.sky, near_light)


def hindered(person: Fighter, tally: ItemisedSum) -> ItemisedSum:
    """Takes the physical penalty off a d100 target."""
    tally.add("encumbrance", -PER_PENALTY_POINT * person.encumbrance)
    return tally.add("injuries", -PER_PENALTY_POINT * person.universal_penalty)


def initiative(person: Fighter) -> ItemisedSum:
    return hindered(person, ItemisedSum("Initiative", person.mastery("Initiative")))


def _deftness(person: Fighter) -> tuple[int, int]:
    return person.score("Dexterity"), max(person.mastery(w.skill) for w in person.ready_weapons)
