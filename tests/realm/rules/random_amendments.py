"""Random amendments of every setting and asset, at once and to come, and their withdrawals."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from realm.rules.amendments.commands import WithdrawAmendment
from realm.rules.catalogue import SaveAsset, SaveSettings
from realm.rules.figures import FIGURES
from realm.rules.reference import RULEBOOK

CHOICES = {
    "season_dates": (("03-01", "06-01", "09-01", "12-01"), ("07-04",), ("05-01", "11-25")),
    "swift_classes": ((), ("ranger",), ("scout", "thief")),
    "leader_ranks": ({"ranger": 1}, {"ranger": 2, "thief": 4}, {"ranger": 3, "scout": 1}),
    "founding_criteria": ((), ("A banner",)),
}


def _value(dice: Random, name):
    """Near the rulebook's figure, so that the campaign goes on. Some values are refused."""
    usual, figure = getattr(RULEBOOK, name), FIGURES[name]
    if name in CHOICES:
        return dice.choice(CHOICES[name])
    if isinstance(usual, Mapping):
        return {dice.choice(sorted(usual)): dice.randint(1, 8)}
    if isinstance(usual, bool):
        return dice.random() < 0.5
    if isinstance(usual, str):
        return dice.choice(("gold", "The Moor"))
    if figure.is_money:
        return dice.choice((0, usual // 2, usual * 2, 999))
    least, most = figure.limits
    return dice.randint(least, min(most, 2 * (usual or least) + 2))


def amendment(dice: Random, realm):
    roll = dice.random()
    if roll < 0.1:
        return WithdrawAmendment(amendment=max(realm.amendments, default="", key=_number(realm)))
    vote = {"after_event": dice.choice((None, realm.clock.current + dice.randint(0, 2)))}
    if roll < 0.3:
        asset = realm.assets[dice.choice(sorted(realm.assets))]
        name = dice.choice(("cost", "events", "income", "upkeep", "capacity"))
        value = dice.choice((1, 2 * getattr(asset, name)))
        return SaveAsset(asset=replace(asset, **{name: value}), **vote)
    changes = {name: _value(dice, name) for name in dice.sample(sorted(FIGURES), 4)}
    return SaveSettings(settings=realm.settings.changed(**changes), **vote)


def _number(realm):
    return lambda key: realm.amendments[key].number
