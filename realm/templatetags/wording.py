"""Filters that every template has, for the `figures` of every page and the names of hexes."""

from functools import partial

from django import template

from club.web import Request
from realm.rules import figures
from realm.rules.reference import Settings
from realm.selectors import hex_names, sight
from realm.storage import store

register = template.Library()


@register.filter
def money(amount: int, settings: Settings) -> str:
    """`{{ 2500|money:figures }}` is "2,500 stones"."""
    return settings.money(amount).replace("-", "−", amount < 0)


@register.filter
def say(settings: Settings, name: str) -> str:
    """`{{ figures|say:"founding_hexes" }}` is "13 hexes"."""
    return figures.say(settings, name)


@register.filter
def named(text: object, request: Request | None) -> str:
    """`{{ "H7"|named:request }}` is "Old Wood (H7)". With no request, it makes a query."""
    return hex_names.named(str(text), partial(sight.of, request) if request else store.load)
