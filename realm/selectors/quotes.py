"""What a form's quote promises, and the terms that the form carries because of it.

A form may be sent with values that were never quoted: scripts are off, or the button was pressed
before the quote arrived. Its sender has then seen only the prices and the event of that moment.
So a form carries those too, and the terms for its values are worked out from them.
"""

import json
from dataclasses import dataclass
from hashlib import sha256

import msgspec

from club.models import Club
from club.refusals import Refusal
from club.submissions import Terms
from club.viewer import Viewer
from realm.rules.command import Command, Receipt
from realm.rules.reference import Settings, Stones
from realm.rules.state import Realm
from realm.selectors import previews, terms
from realm.selectors.country.prospects import Prospects

_QUOTED, _BASIS = "quoted", "basis"


@dataclass(frozen=True)
class Quote:
    """What a form would do if it were sent as it stands."""

    command: Command | None = None
    receipt: Receipt | None = None
    refusal: Refusal | None = None
    balance: Stones | None = None
    """Of the country that files, afterwards."""
    note: str = ""
    """When it is really expected to be done, if it has to wait."""


@dataclass(frozen=True)
class _PriceList:
    """The event and the prices at the time when the form was shown."""

    event: str
    prices: dict[str, Stones]
    building: dict[str, tuple[Stones, int]]
    """Each asset's cost, and the events that it takes to build."""


_PRICES = (
    "founding_grant",
    "search",
    "extra_searcher",
    "monster_invasion",
    "declare_war",
    "press_on",
    "counterattack",
    "ship_leg",
    "basic_party",
    "march_points",
    "swift_points",
    "ship_points",
)


def of(command: Command, viewer: Viewer, seen: Realm, club: Club) -> Quote:
    """Raises the command's own refusal, if it has one."""
    preview = previews.preview(command, viewer, seen)
    country = preview.realm.countries.get(getattr(command, "country", 0))
    if country is None or not viewer.sees(country.id):
        return Quote(command, preview.receipt)
    expected = Prospects(preview.realm, country.id, club).of_receipt(preview.receipt)
    return Quote(command, preview.receipt, balance=country.coffers, note=expected.note)


def to_carry(quote: Quote | None, viewer: Viewer, seen: Realm) -> Terms:
    """For the form's token. `quote` is None if the form is not yet filled in."""
    basis = _PriceList(
        event=terms.event(seen, seen.clock.filing),
        prices={name: getattr(seen.settings, name) for name in _PRICES},
        building={key: (asset.cost, asset.events) for key, asset in seen.assets.items()},
    )
    carried = {_BASIS: msgspec.json.encode(basis).decode()}
    if quote and quote.command:
        promised = terms.of(quote.command, viewer, seen) if quote.receipt else {}
        carried |= {_QUOTED: _digest(quote.command), **promised}
    return carried


def shown(carried: Terms, command: Command, viewer: Viewer, seen: Realm) -> Terms:
    """The terms that the sender of this command was shown, or would have been."""
    if _BASIS not in carried or carried.get(_QUOTED) == _digest(command):
        return {label: words for label, words in carried.items() if label not in (_QUOTED, _BASIS)}
    basis = msgspec.json.decode(carried[_BASIS], type=_PriceList)
    settings = msgspec.convert(vars(seen.settings) | basis.prices, Settings)
    then = seen.draft(settings=settings)
    for key in basis.building.keys() & then.assets.keys():
        cost, events = basis.building[key]
        then.change(then.assets[key], cost=cost, events=events)
    would_be = dict(terms.of(command, viewer, then))
    if terms.FILED_FOR in would_be:
        would_be[terms.FILED_FOR] = basis.event
    return would_be


def _digest(command: Command) -> str:
    return sha256(json.dumps(command.to_json(), sort_keys=True).encode()).hexdigest()[:16]
