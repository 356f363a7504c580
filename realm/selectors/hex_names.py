"""Adds the names of hexes to what a person reads. Every name is public."""

import re
from collections.abc import Callable
from html import escape, unescape

from django.utils.safestring import SafeData, mark_safe

from realm.rules import hex_names
from realm.rules.state import Realm
from realm.storage import store

_BETWEEN_TAGS = re.compile(r"(?:^|(?<=>))[^<>]+")


def named(text: str, read: Callable[[], Realm] = store.load) -> str:
    """It reads the state only if a hex is mentioned. Safe HTML stays safe, with its tags."""
    if not hex_names.mentioned(text):
        return text
    realm = read()
    if not isinstance(text, SafeData):
        return hex_names.named(realm, text)
    return mark_safe(
        _BETWEEN_TAGS.sub(lambda words: escape(hex_names.named(realm, unescape(words[0]))), text)
    )
