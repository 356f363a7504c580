"""A filter that every template has, which adds the names of hexes to a text."""

from django import template

from club.web import Request
from realm.selectors import hex_names, sight

register = template.Library()


@register.filter
def named(text: object, request: Request) -> str:
    """`{{ "H7"|named:request }}` is "Old Wood (H7)"."""
    return hex_names.named(str(text), lambda: sight.of(request))
