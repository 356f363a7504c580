"""A filter that every template has, which adds the names of hexes to a text."""

from django import template

from club.web import Request
from realm.rules import hex_names
from realm.selectors import sight

register = template.Library()


@register.filter
def named(text: object, request: Request) -> str:
    """`{{ "H7"|named:request }}` is "Old Wood (H7)". The text is plain, and is escaped after."""
    words = f"{text}"
    return hex_names.named(sight.of(request), words) if hex_names.mentioned(words) else words
