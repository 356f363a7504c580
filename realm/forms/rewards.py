"""Prizes: awarding one, and the fields with which any form names one."""

from typing import Any

from django import forms
from django.utils.text import capfirst

from club.forms.fields import LineField
from realm.forms.base import CommandForm
from realm.forms.fields import StonesField, choice_or_none
from realm.rules.command import Command
from realm.rules.prizes import AwardPrize
from realm.rules.reference import PrizeKind, Reward
from realm.rules.state import Realm

_PRIZE_LABELS = {
    PrizeKind.HEX: "A hex of land",
    PrizeKind.MINE: "A mine",
}


def country_field(realm: Realm, label: str, blank: str, **options: Any) -> forms.Field:
    countries = sorted(realm.living(), key=lambda country: country.name.casefold())
    choices = ((country.id, country.name) for country in countries)
    return choice_or_none(blank, choices, label=label, coerce=int, **options)


def reward_initial(reward: Reward | None) -> dict[str, Any]:
    if reward is None:
        return {}
    prize = f"asset:{reward.asset}" if reward.kind is PrizeKind.ASSET else reward.kind
    return {"prize": prize, "stones": reward.stones or None}


class RewardForm(CommandForm):
    def add_reward_fields(self, label: str, blank: str, *, required: bool = False) -> None:
        assets = [(f"asset:{key}", f"A {asset.name}") for key, asset in self.realm.assets.items()]
        money = capfirst(self.realm.settings.money_plural)
        kinds = {PrizeKind.STONES: money, **_PRIZE_LABELS}
        self.fields["prize"] = forms.ChoiceField(
            label=label, choices=[("", blank), *kinds.items(), *assets], required=required
        )
        self.fields["stones"] = StonesField(
            label=f"{money} in the prize",
            help_text="The sum itself, or what a prize mine earns each season.",
            required=False,
        )

    def clean(self) -> None:
        prize, stones = self.cleaned_data.get("prize"), self.cleaned_data.get("stones", 0)
        money = self.realm.settings.money_plural
        if prize == PrizeKind.STONES and stones is None:
            self.add_error("stones", f"Say how many {money}.")
        elif stones and prize is not None and prize not in (PrizeKind.STONES, PrizeKind.MINE):
            self.add_error("stones", f"Only a prize of {money} or of a mine takes a sum.")

    def reward(self) -> Reward | None:
        kind, _, asset = self.cleaned_data.get("prize", "").partition(":")
        if not kind:
            return None
        return Reward(PrizeKind(kind), self.cleaned_data["stones"] or 0, asset or None)


class AwardForm(RewardForm):
    def prepare(self) -> None:
        self.fields["country"] = country_field(
            self.realm, "Winner", "Choose a country", required=True
        )
        self.add_reward_fields("Prize", "Choose a prize", required=True)
        self.fields["reason"] = LineField(label="What it was won for", max_length=300)

    def command(self) -> Command:
        data, reward = self.cleaned_data, self.reward()
        assert reward, "the prize is a required field"
        return AwardPrize(country=data["country"], reward=reward, reason=data["reason"])
