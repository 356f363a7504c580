"""A filter that every template has, which adds the names of hexes to a text."""

from functools import partial

from django import template

from club.web import Request
from realm.selectors import hex_names, sight
from realm.storage import store

register = template.Library()


@register.filter
def named(text: object, request: Request | None) -> str:
    """`{{ "H7"|named:request }}` is "Old Wood (H7)". With no request, it makes a query."""
    return hex_names.named(str(text), partial(sight.of, request) if request else store.load)
