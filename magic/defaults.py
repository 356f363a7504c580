"""The catalogue that a new club starts with.

The rulebook names five spells in passing, and says that Mending is a Mage's. Their other classes,
every rank, length and cost, and all the other spells are house rules.
"""

from club.models import CharacterClass
from magic.models import Spell

NAMED = ("Fireball", "Ice Storm", "Lightning Bolt", "Mending", "Warp Wood")
AT_ONCE, LASTING = 0, None

# Rank, name, cost, casting (words, or "30s" of meditation), time limit in seconds, effect.
Row = tuple[int, str, int, int | str, int | None, str]

# fmt: off
MAGE: list[Row] = [
    (1, "Mending", 1, 20, AT_ONCE, "Rebuilds a broken gate, or repairs one hit on a ship."),
    (1, "Witchlight", 1, 10, LASTING, "Lights a lantern that no wind or spell can put out."),
    (2, "Spellward", 1, 30, LASTING, "The next spell to strike you fails, and takes the ward too."),
    (2, "Leaden Feet", 1, 20, 30, "One foe within ten paces may walk but not run."),
    (3, "Lightning Bolt", 1, 30, AT_ONCE, "A thrown bolt. Three of them break a gate."),
    (4, "Ice Storm", 1, 40, 60, "A spellball that freezes whoever it hits. At sea they float, "
        "and two warriors can haul them aboard."),
    (5, "Fireball", 1, 50, AT_ONCE, "A spellball. One breaks a gate or a plank, and each counts "
        "as a hit on a ship."),
    (6, "Unravel", 2, "30s", AT_ONCE, "Ends every spell in effect on one person whom you touch."),
    (7, "Circle of Glass", 3, 80, 120, "Lay a rope ring three paces across. No blow, arrow or "
        "spell crosses it, in or out."),
]
DRUID: list[Row] = [
    (1, "Barkhide", 1, 20, LASTING, "The next hit on one of your limbs does no harm."),
    (1, "Poultice", 1, "30s", AT_ONCE, "Heals one light wound while you hold a leaf to it."),
    (2, "Bramble Snare", 1, 20, 30, "A spellball that roots its target, who may still fight."),
    (3, "Warp Wood", 1, 30, AT_ONCE, "Ruins a plank at one stroke."),
    (4, "Heron’s Stride", 1, 40, 60, "You cross water as though it were dry ground."),
    (5, "Stand as Oak", 1, "20s", 180, "While you keep still and silent, nothing can harm you."),
    (6, "Crosswind", 2, 60, LASTING, "The next three arrows that hit you are blown aside."),
    (7, "Wake the Grove", 3, 80, 60, "Roots seize each foe within five paces and hold them fast."),
]
CLERIC: list[Row] = [
    (1, "Bind Wound", 1, 20, AT_ONCE, "Heals one light wound on someone whom you touch."),
    (1, "Pilgrim’s Blessing", 1, 20, LASTING, "One ally shrugs off their next light wound."),
    (2, "Vigil", 1, "15s", 300, "A mortally wounded ally cannot die while you kneel by them."),
    (3, "Rebuke", 1, 30, 30, "One foe must stay five paces from you."),
    (4, "Hallowed Shield", 1, 40, LASTING, "One shield turns the next spellball that strikes it."),
    (5, "Make Whole", 2, 50, AT_ONCE, "Heals all of one person’s wounds, mortal ones included."),
    (6, "Truce Bell", 2, 60, 30, "Nobody within five paces may strike or be struck."),
    (7, "Call Back", 3, 100, AT_ONCE, "One fallen ally rises, unwounded, where they lie."),
]
# fmt: on
LISTS = {"mage": MAGE, "druid": DRUID, "cleric": CLERIC}


def install() -> None:
    """Call after `club.defaults.install`. A catalogue that has any spell is left alone."""
    if not Spell.objects.exists():
        Spell.objects.bulk_create(
            _spell(calling, row)
            for calling in CharacterClass.objects.filter(key__in=LISTS)
            for row in LISTS[calling.key]
        )


def _spell(calling: CharacterClass, row: Row) -> Spell:
    rank, name, cost, casting, limit, effect = row
    untimed = {AT_ONCE: Spell.Duration.AT_ONCE, LASTING: Spell.Duration.LASTING}
    return Spell(
        character_class=calling,
        name=name,
        rank=rank,
        cost=cost,
        words=casting if isinstance(casting, int) else None,
        meditation=int(casting.removesuffix("s")) if isinstance(casting, str) else None,
        duration=untimed.get(limit, Spell.Duration.TIMED),
        time_limit=limit or None,
        effect=effect,
        house=name not in NAMED,
    )
