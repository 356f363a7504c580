"""What a new club starts with."""

from club.models import CharacterClass

# The rulebook names these in passing and gives no list of classes, nor says which of them cast.
NAMED_CLASSES = (
    "Assassin",
    "Druid",
    "Hunter",
    "Mage",
    "Monk",
    "Pirate",
    "Ranger",
    "Scout",
    "Thief",
)
HOUSE_CLASSES = ("Cleric", "Fighter")
HOUSE_CASTERS = ("Cleric", "Druid", "Mage")


def install() -> None:
    if not CharacterClass.objects.exists():
        CharacterClass.objects.bulk_create(
            CharacterClass(
                name=name,
                key=name.lower(),
                casts=name in HOUSE_CASTERS,
                house=name in HOUSE_CLASSES,
            )
            for name in NAMED_CLASSES + HOUSE_CLASSES
        )
