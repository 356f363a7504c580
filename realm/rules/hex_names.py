"""The names of hexes, and how a sentence shows them.

Rules, records and the API write a plain hex, such as H7. Its name is added only when a person
reads the words, so a name that is changed or removed also leaves the old news.
"""

import re

from realm.rules.frozen import worked_out
from realm.rules.grid import Hex
from realm.rules.records import Holding
from realm.rules.state import Realm

_HEX = re.compile(r"(?<![\w/=#-])(?<![Rr]uling )(?:W-)?[A-Z]{1,4}-?\d{1,6}(?!\w)")
"""A hex in a sentence. Part of an address is not one, and nor is a ruling such as H4."""


def given_name(realm: Realm, at: Hex) -> str:
    """The name that an owner gave to a hex, or ""."""
    return realm.holdings[at].name if at in realm.holdings else ""


def name_of(realm: Realm, at: Hex) -> str:
    """The name that an owner gave it, or else the one that is painted on the map, or else ""."""
    return given_name(realm, at) or realm.grid.labels.get(at, "")


def all_names(realm: Realm) -> dict[Hex, str]:
    """Every hex that has a name, with that name."""
    return {**realm.grid.labels, **worked_out(_given_names, realm.holdings)}


def _given_names(holdings: dict[Hex, Holding]) -> dict[Hex, str]:
    return {at: holding.name for at, holding in holdings.items() if holding.name}


def mentioned(text: str) -> bool:
    """Whether the text may mention a hex. If not, `named` has no need of the state."""
    return _HEX.search(text) is not None


def named(realm: Realm, text: str) -> str:
    """Turns each "H7" in a text into "Old Wood (H7)", if that hex has a name.

    The text may be one hex, a list of hexes or whole sentences. A hex that stands alone in brackets
    follows a name already, so it is left as it is. So is part of a name that only looks like a hex.
    """

    def with_name(match: re.Match[str]) -> str:
        at, name = match[0], name_of(realm, match[0])
        in_brackets = text.endswith(f"({at})", 0, match.end() + 1)
        return at if not name or in_brackets or _in_a_name(realm, match) else f"{name} ({at})"

    return _HEX.sub(with_name, text)


def _in_a_name(realm: Realm, match: re.Match[str]) -> bool:
    """Whether the match is part of the name of a country, or of the hex's own name."""
    names = [name_of(realm, match[0]), *(country.name for country in realm.countries.values())]
    starts = ((name, match.start() - name.find(match[0])) for name in names if match[0] in name)
    return any(start >= 0 and match.string.startswith(name, start) for name, start in starts)
