"""Fighters with round figures, and a way to play an action on typed dice."""

from tabletop import selectors
from tabletop.rules.people import Fighter, Skill
from tabletop.rules.play.index import ACTIONS, LOOKUPS
from tabletop.rules.scene import Game, Scene
from tabletop.rules.table import GameTable
from tabletop.rules.weapons import armoury
from tabletop.services.play import answer, begin

SKILLS = ("Initiative", "Dodge", "Unarmed", "Riding", "Sword", "Axe", "Spear", "Lance", "Shield")
CS, MS, MF, CF = "5", "1", "99", "100"


def fighter(name, *weapons, size=None, **fields):
    """Every skill is 60, every score 12, and weapons weigh nothing."""
    person = Fighter(name, **{"endurance": 12, "base_move": 12} | fields)
    person.attributes = dict.fromkeys(("Strength", "Dexterity", "Agility"), 12)
    person.attributes |= {"Size": size} if size else {}
    person.skills = [Skill(skill, 60) for skill in SKILLS]
    for weapon in map(armoury().get, weapons):
        weapon.weight = 0
        person.weapons.append(weapon)
    return person


def scene_of(*people, game=Game.HARN, **fields):
    scene = Scene(game, **fields)
    for person in people:
        scene.add(person)
    return scene


class Played:
    def __init__(self, action, answers, values, scene=None, who=None):
        table = GameTable("seed", answers.split(",") if answers else [])
        first = {
            item.name: next(iter(choices))
            for item in action.inputs
            if (choices := item.choices(scene, who)) and item.default is None and not item.optional
        }
        self.question = action.play(table, first | values, scene, who)
        self.lines = table.lines
        self.text = " ".join(f"{line.text} {line.outcome}".strip() for line in table.lines)
        self.results = [line.text for line in table.lines if line.kind == "result"]

    @property
    def target(self):
        """What the waiting roll needs."""
        return int(self.question.working.split()[1])


def play(scene, action, answers="", /, by=0, **values):
    """`answers` has commas between. The first person acts, unless `by` says otherwise."""
    action = ACTIONS[action]
    return Played(action, answers, values, scene, scene.people[by] if action.is_personal else None)


def perform(gm, sheet, action, *answers, who=1, **inputs):
    """Plays an action on a saved sheet."""
    begin(gm, sheet.uid, action, who, inputs)
    for position, text in enumerate(answers):
        answer(gm, sheet.uid, selectors.log(sheet)[0].number, position, text)


def look_up(name, answers="", /, **values):
    return Played(LOOKUPS[name], answers, values)
