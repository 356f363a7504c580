"""The names of hexes, and how a sentence shows them.

Rules, records and the API write a plain hex, such as H7. Its name is added only when a person
reads the words, so a name that is changed or removed also leaves the old news.
"""

import re

from realm.rules.grid import Hex
from realm.rules.state import Realm

_HEX = re.compile(r"(?<![\w/=#-])(?:W-)?[A-Z]{1,4}-?\d{1,6}(?!\w)")


def name_of(realm: Realm, at: Hex) -> str:
    """The name that its owner gave it, or else the one that is painted on the map, or else ""."""
    holding = realm.holdings.get(at)
    return holding.name if holding and holding.name else realm.grid.labels.get(at, "")


def all_names(realm: Realm) -> dict[Hex, str]:
    """Every hex that has a name, with that name."""
    given = {at: holding.name for at, holding in realm.holdings.items() if holding.name}
    return {**realm.grid.labels, **given}


def mentioned(text: str) -> bool:
    """Whether the text may mention a hex. If not, `named` has no need of the state."""
    return _HEX.search(text) is not None


def named(realm: Realm, text: str) -> str:
    """Turns each "H7" in a text into "Old Wood (H7)", if that hex has a name.

    The text may be one hex, a list of hexes or whole sentences. A hex that already follows its
    name is left alone, and so is part of a country's name that only looks like a hex.
    """

    def with_name(match: re.Match[str]) -> str:
        at, before = match[0], text[: match.start()]
        name = name_of(realm, at)
        if name in ("", at) or before.endswith(f"{name} (") or _in_a_name(realm, match):
            return at
        return f"{name} ({at})"

    return _HEX.sub(with_name, text)


def _in_a_name(realm: Realm, match: re.Match[str]) -> bool:
    """Whether the match is part of the name of a country, or of the hex's own name."""
    names = [name_of(realm, match[0]), *(country.name for country in realm.countries.values())]
    starts = ((name, match.start() - name.find(match[0])) for name in names if match[0] in name)
    return any(start >= 0 and match.string.startswith(name, start) for name, start in starts)
