"""Whatever a game master does, in whatever order, the app answers or refuses, and never breaks."""

import re
from pathlib import Path
from random import Random

import msgspec
import pytest

from club.refusals import Refusal
from tabletop.rules.play.index import ACTIONS, LOOKUPS, offered
from tabletop.rules.scene import Game, Scene
from tabletop.rules.table import ROLL, Table

RULES = [
    f"{book}-{n:02}" for book, last in (("H", 38), ("P", 9), ("D", 7)) for n in range(1, last + 1)
]
ON_OTHER_PAGES = {"H-32", "H-36", "H-38"}  # The armour builder, and shopping.


def any_value(random, item, choices):
    if item.optional and random.random() < 0.4:
        return None
    if choices is not None:
        return random.choice([*choices] or [None])
    if item.type is bool:
        return random.random() < 0.3
    if item.type is str:
        return random.choice(["2d6", "0", "1d4-9", "100d6", "Sword", "Shield", "Initiative"])
    usual = item.ask.low if item.default is None else item.default
    return random.choice([item.ask.low, item.ask.high, *[usual] * 6])


def play_out(random, action, state=None, who=None):
    """Gives the scene afterwards, having replayed from the top for each answer as the app does."""
    answers, values = [], None
    while True:
        scene = state and msgspec.json.decode(state, type=Scene)
        person = scene and scene.find(who)
        if values is None:
            values = {i.name: any_value(random, i, i.choices(scene, person)) for i in action.inputs}
        question = action.play(Table("seed", answers), values, scene, person)
        if question is None:
            return scene
        if question.dice:
            assert sum(question.odds.values()) == 1
            answers.append(ROLL)
        else:
            answers.append(
                random.choice([*question.options] or [str(question.high), str(question.low)])
            )


@pytest.mark.parametrize("game", Game)
def test_random_play_ends_in_a_result_or_a_refusal(game, seed=0, steps=150):
    random, scene, done = Random(f"{game}{seed}"), Scene(game), 0
    for _ in range(steps):
        who = random.choice([None, *scene.people[:4] * 3])
        group = random.choice([*offered(scene, who).values()])
        try:
            scene = play_out(
                random, random.choice(group), msgspec.json.encode(scene), who and who.id
            )
        except Refusal:
            continue
        done += 1
    assert done > steps / 2


@pytest.mark.parametrize("name", LOOKUPS)
def test_a_look_up_takes_its_extremes(name):
    random, done = Random(name), 0
    for _ in range(12):
        try:
            done += play_out(random, LOOKUPS[name]) is None
        except Refusal:
            continue
    assert done


def test_each_of_the_54_rules_can_be_played_and_has_a_test_and_a_line_in_the_manual():
    here = Path(__file__).parent
    sources = " ".join(path.read_text(encoding="utf-8") for path in here.glob("test_*.py"))
    names = " ".join(re.findall(r"def test_\w+", sources))
    manual = (here.parents[1] / "docs/members/tabletop.md").read_text(encoding="utf-8")
    played = {rule for a in [*ACTIONS.values(), *LOOKUPS.values()] for rule in a.rules.split()}
    assert played | ON_OTHER_PAGES == set(RULES)
    assert [rule for rule in RULES if f"_{rule.lower().replace('-', '')}_" not in names] == []
    assert [rule for rule in RULES if f"| {rule} " not in manual] == []
