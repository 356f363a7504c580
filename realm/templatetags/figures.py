"""Filters that every template has, for the `figures` that every page is given."""

from django import template

from realm.rules import figures
from realm.rules.reference import Settings

register = template.Library()


@register.filter
def money(amount: int, settings: Settings) -> str:
    """`{{ 2500|money:figures }}` is "2,500 stones"."""
    return settings.money(amount).replace("-", "−", amount < 0)


@register.filter
def say(settings: Settings, name: str) -> str:
    """`{{ figures|say:"founding_hexes" }}` is "13 hexes"."""
    return figures.say(settings, name)
