"""Lets any app add the names of hexes to a text, without importing `realm`."""

from django.conf import settings
from django.utils.module_loading import import_string


def named(text: str) -> str:
    """Turns "H7" into "Old Wood (H7)". It makes one query if the text mentions a hex."""
    return import_string(settings.NAME_HEXES)(text)
