"""Demo data: a few characters, a fight under way and a joust."""

from typing import Any

from club.models import User
from club.viewer import Viewer
from tabletop import selectors
from tabletop.models import Sheet
from tabletop.rules.scene import Game
from tabletop.rules.table import ROLL_ON
from tabletop.services import play, sheets, shopping

WARRIOR = {"Initiative": 5, "Dodge": 5, "Unarmed": 4, "Shield": 4, "Riding": 3}


def populate(user: User) -> None:
    viewer = Viewer(user)
    if selectors.sheets(viewer).exists():
        return
    party = [_sergeant(viewer), _scout(viewer)]
    knights = [
        _knight(viewer, "Sir Aldous", size=16, sword=17, lance=15, helm="great helm"),
        _knight(viewer, "Dame Isolde", dexterity=15, horsemanship=16, lance=16, helm="half-helm"),
    ]
    joust = sheets.create(viewer, "The midsummer lists", Game.JOUST, seed="lists")
    sheets.enlist(viewer, joust.uid, [knight.uid for knight in knights])
    for who, level in ((1, 70), (2, 78)):
        _do(viewer, joust, "set-skill", who, name="Initiative", level=level)
    _ambush(viewer, party)
    for price in selectors.prices(viewer, "hideworker")[:3]:
        shopping.add(viewer, {"item": price.item, "pence": price.pence, "vendor": price.vendor})


def _do(
    viewer: Viewer, sheet: Sheet, action: str, who: int | None = None, *answers: str, **inputs: Any
) -> None:
    play.begin(viewer, sheet.uid, action, who, inputs)
    _answer(viewer, sheet, *answers)


def _answer(viewer: Viewer, sheet: Sheet, *answers: str) -> None:
    number = selectors.log(sheet)[0].number
    for position, answer in enumerate(answers):
        play.answer(viewer, sheet.uid, number, position, answer)


def _outfit(viewer: Viewer, sheet: Sheet, suit: str, *weapons: str) -> None:
    for skill, multiple in WARRIOR.items():
        _do(viewer, sheet, "open-skill", 1, name=skill, base=14, multiple=multiple)
    _do(viewer, sheet, "native-languages", 1)
    _do(viewer, sheet, "wear", 1, suit=suit)
    for weapon in weapons:
        _do(viewer, sheet, "take-weapon", 1, weapon=weapon)


def _sergeant(viewer: Viewer) -> Sheet:
    scores = {"strength": 16, "stamina": 15, "dexterity": 14, "agility": 13, "will": 14}
    scores |= {"intelligence": 12, "aura": 10, "eyesight": 13, "hearing": 12, "voice": 10}
    sheet = sheets.start_character(
        viewer, "buy-all", {"name": "Brenna of Tashal", **scores}, "brenna"
    )
    _answer(viewer, sheet, ROLL_ON, "15")
    _outfit(viewer, sheet, "Light/6+", "Broadsword", "Kite shield")
    trained = "occupational, at OML+SB or better"
    _do(
        viewer,
        sheet,
        "open-skill",
        1,
        name="Sword",
        base=17,
        multiple=5,
        opening=trained,
        specialty="Broadsword",
    )
    _do(viewer, sheet, "award", 1, points=2)
    return sheet


def _scout(viewer: Viewer) -> Sheet:
    sheet = sheets.start_character(viewer, "roll-up", {"name": "Odo the Trapper"}, "odo")
    _answer(viewer, sheet, ROLL_ON, "13")
    _outfit(viewer, sheet, "Unarmoured/3+", "Spear")
    _do(viewer, sheet, "open-skill", 1, name="Spear", base=15, multiple=4)
    _do(viewer, sheet, "open-skill", 1, name="Physician", base=13, opening="free lore")
    _do(viewer, sheet, "starting-kit", 1)
    return sheet


def _knight(viewer: Viewer, name: str, **figures: Any) -> Sheet:
    return sheets.start_character(viewer, "convert-knight", {"name": name, **figures})


def _ambush(viewer: Viewer, party: list[Sheet]) -> None:
    fight = sheets.create(viewer, "Ambush at the ford", Game.HARN, seed="ford")
    sheets.enlist(viewer, fight.uid, [sheet.uid for sheet in party], "Party")
    _do(
        viewer,
        fight,
        "add-fighter",
        name="Bandit",
        side="Bandits",
        number=2,
        suit="Light/4+",
        weapon="Mace",
        initiative=55,
    )
    _do(viewer, fight, "set-scene", night=True, day=14)
    _do(viewer, fight, "attack", 1, "dodge", "23", "81", "A2", "52", "5 4", "2 3", foe="Bandit")
