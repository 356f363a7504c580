"""A character or fighter, with all that has happened to them."""

from enum import StrEnum
from fractions import Fraction

from msgspec import Struct, field

from tabletop.rules import armour
from tabletop.rules.armour import Suit
from tabletop.rules.creation import KEY_ATTRIBUTES, OTHER_ATTRIBUTES, SPECIALTY_BONUS, SkillOrigin
from tabletop.rules.figures import halve
from tabletop.rules.injury import Condition, Wound
from tabletop.rules.situation import Gait, Posture
from tabletop.rules.two_dice import TwoDiceArms
from tabletop.rules.weapons import Grip, Weapon, limbs


class Skill(Struct):
    name: str
    mastery: int
    base: int = 0
    opening: SkillOrigin = SkillOrigin.OPTIONAL
    specialties: list[str] = []

    def __str__(self) -> str:
        return f"{self.name} {self.mastery}"

    def bonus_with(self, specialty: str) -> int:
        return SPECIALTY_BONUS * (specialty.casefold() in map(str.casefold, self.specialties))


class KitItem(Struct):
    name: str
    weight: float
    quantity: int = 1

    def __str__(self) -> str:
        return self.name if self.quantity == 1 else f"{self.name} ×{self.quantity}"

    @property
    def pounds(self) -> Fraction:
        return Fraction(str(self.weight)) * self.quantity


class Horse(Struct):
    initiative: int
    endurance: int
    load: int
    threshold: int = 300
    war_saddle: bool = True

    @property
    def encumbrance(self) -> int:
        """H-24."""
        return armour.encumbrance(max(0, self.load - self.threshold), self.endurance)


def example_horse() -> Horse:
    """The horse in H-24's printed example."""
    return Horse(initiative=47, endurance=16, load=340)


class Held(StrEnum):
    HEAD = "head"
    ARM = "arm"
    ITEM = "weapon or item"
    TORSO = "torso"
    LEG = "leg"


class Hold(Struct):
    on: int
    part: Held
    both_hands: bool
    weapon: str = ""
    """The name of the weapon, if that is what is held."""

    @property
    def what(self) -> str:
        return self.weapon.lower() or self.part

    def pins(self, weapon: Weapon) -> bool:
        """H-26: what is held cannot be fought with. A held arm leaves the other free."""
        return weapon.name in (self.weapon, {Held.HEAD: "Head", Held.LEG: "Foot"}.get(self.part))


class Fighter(Struct, eq=False, omit_defaults=True):
    name: str
    id: int = 0
    side: str = ""
    source: str = ""
    """The saved character that this fighter was copied from."""
    copy_key: str = ""
    """Names this copy in `Scene.originals`."""
    occupation: str = ""
    culture: str = ""
    attributes: dict[str, int] = {}
    spare_points: int = 0
    endurance: int = 10
    base_move: int = 10
    skills: list[Skill] = []
    weapons: list[Weapon] = field(default_factory=limbs)
    suit: Suit = Suit()
    kit: list[KitItem] = []
    role_play_points: int = 0
    arms: TwoDiceArms | None = None

    posture: Posture = Posture.STANDING
    horse: Horse | None = None
    gait: Gait | None = None
    """None when on foot."""
    hexes_beyond_light: int | None = None
    hold: Hold | None = None
    lances_broken: int = 0
    lance_wear: int = 0
    """The quality that the jousting lance in hand has lost."""

    condition: Condition = Condition.AWAKE
    wounds: list[Wound] = []
    blood_lost: int = 0
    hunger: list[int] = []
    malnutrition: int = 0
    malnutrition_points: int = 0
    fed: bool = True
    other_penalty: int = 0

    def __post_init__(self) -> None:
        # PostgreSQL does not keep the order of a JSON object's keys.
        order = [*KEY_ATTRIBUTES, *OTHER_ATTRIBUTES, "Size", "Constitution"]
        self.attributes = {name: self.attributes[name] for name in order if name in self.attributes}

    def __str__(self) -> str:
        return self.name

    @property
    def is_pendragon(self) -> bool:
        return "Size" in self.attributes

    def score(self, attribute: str) -> int:
        """P-04 has Dexterity stand for Agility."""
        stand_in = "Dexterity" if attribute == "Agility" and self.is_pendragon else attribute
        return self.attributes.get(stand_in, 0)

    def skill(self, name: str) -> Skill | None:
        return next((s for s in self.skills if s.name.casefold() == name.casefold()), None)

    def mastery(self, name: str) -> int:
        skill = self.skill(name)
        return skill.mastery if skill else 0

    @property
    def points_to_spend(self) -> range:
        """H-04: three role-play points turn the worst roll into the best."""
        return range(min(3, self.role_play_points) + 1)

    @property
    def can_act(self) -> bool:
        return self.condition is Condition.AWAKE

    @property
    def is_alive(self) -> bool:
        return self.condition is not Condition.DEAD

    @property
    def is_cut_down(self) -> bool:
        """D-07: no survival points are left."""
        return self.arms is not None and not self.arms.survival

    @property
    def is_bleeding(self) -> bool:
        return self.is_alive and any(w.bleeding for w in self.wounds)

    @property
    def ready_weapons(self) -> list[Weapon]:
        """Arms first, then shields, and the body's own last."""
        ready = [weapon for weapon in self.weapons if weapon.ready]
        return sorted(ready, key=lambda weapon: (weapon.is_limb, weapon.is_shield))

    @property
    def carried(self) -> Fraction:
        """Pounds, armour aside."""
        pounds = [item.pounds for item in self.kit]
        pounds += [Fraction(str(weapon.weight)) for weapon in self.weapons if weapon.ready]
        return sum(pounds, Fraction())

    @property
    def load(self) -> Fraction:
        return self.suit.weight + self.carried

    @property
    def encumbrance(self) -> int:
        """H-23 halves it on horseback."""
        penalty = armour.encumbrance(self.load, self.endurance)
        return halve(penalty) if self.gait else penalty

    @property
    def universal_penalty(self) -> int:
        return sum(wound.level for wound in self.wounds) + self.malnutrition + self.other_penalty

    @property
    def physical_penalty(self) -> int:
        return self.universal_penalty + self.encumbrance

    @property
    def move(self) -> int:
        """H-15 takes off half the encumbrance, and P-06 all of it."""
        burden = self.encumbrance if self.is_pendragon else halve(self.encumbrance)
        return max(1, self.base_move - burden - self.universal_penalty)

    @property
    def shortcomings(self) -> list[str]:
        return armour.shortcomings(self.suit, self.endurance, self.base_move, self.carried)

    def free_a_hand_for_the_shield(self) -> list[Weapon]:
        """H-16: beside a shield, a two-handed weapon is in one hand. Gives those that changed."""
        shielded = any(weapon.is_shield for weapon in self.ready_weapons)
        changed = [w for w in self.ready_weapons if shielded and w.needs_both_hands]
        for weapon in changed:
            weapon.grip = Grip.ONE_HAND
        return changed

    def recover(self) -> None:
        """Wakes them. Somebody who had no survival points left gets them all back."""
        if self.arms and self.is_cut_down:
            self.arms.survival = self.arms.most_survival
        self.condition = Condition.AWAKE

    def worsen(self, condition: Condition) -> bool:
        """Sets the condition if it is worse than the present one, and returns whether it was."""
        if list(Condition).index(condition) <= list(Condition).index(self.condition):
            return False
        self.condition, self.posture, self.gait, self.hold = condition, Posture.PRONE, None, None
        return True
