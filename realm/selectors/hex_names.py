"""The names of hexes, for code that has no request. Every name is public."""

from realm.rules import hex_names
from realm.storage import store


def named(text: str) -> str:
    return hex_names.named(store.load(), text) if hex_names.mentioned(text) else text
