"""Whatever a game master does, in whatever order, the app answers or refuses, and never breaks."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import msgspec
import pytest

from club.refusals import Refusal
from tabletop.rules.play.index import LOOKUPS, offered
from tabletop.rules.scene import Game, Scene
from tabletop.rules.table import ROLL, GameTable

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
        question = action.play(GameTable("seed", answers), values, scene, person)
        if question is None:
            return scene
        if question.dice:
            assert sum(question.odds.values()) == 1
            answers.append(ROLL)
        else:
            answers.append(
                random.choice([*question.options] or [str(question.high), str(question.low)])
            )


@cache
def random_play(game, seed=0, steps=150):
    """The actions that ended in a result. It favours those that have not done so yet."""
    random, scene, done = Random(f"{game}{seed}"), Scene(game), []
    for _ in range(steps):
        who = random.choice([None, *scene.people[:4] * 3])
        actions = [action for group in offered(scene, who).values() for action in group]
        (action,) = random.choices(actions, [1 if a in done else 10 for a in actions])
        with suppress(Refusal):
            scene = play_out(random, action, msgspec.json.encode(scene), who and who.id)
            done.append(action)
    return done


@cache
def is_answered(name):
    """Whether a look-up gives a result for any of a dozen sets of values."""
    random, answered = Random(name), False
    for _ in range(12):
        with suppress(Refusal):
            play_out(random, LOOKUPS[name])
            answered = True
    return answered


@pytest.mark.parametrize("game", Game)
def test_random_play_ends_in_a_refusal_or_more_often_a_result(game):
    assert len(random_play(game)) > 150 / 2


@pytest.mark.parametrize("name", LOOKUPS)
def test_a_look_up_takes_its_extremes(name):
    assert is_answered(name)


def test_each_rule_is_played_to_a_result():
    done = [action for game in Game for action in random_play(game)]
    # A character is started only once, so each way of starting needs a sheet of its own.
    done += [action for seed in range(20) for action in random_play(Game.CHARACTER, seed, steps=1)]
    done += [LOOKUPS[name] for name in LOOKUPS if is_answered(name)]
    assert {rule for action in done for rule in action.rules.split()} | ON_OTHER_PAGES == set(RULES)


def test_each_rule_has_a_line_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs/members/tabletop.md").read_text(encoding="utf-8")
    assert [rule for rule in RULES if f"| {rule} " not in manual] == []
