"""A game master's price list and shopping list."""

from collections.abc import Mapping
from typing import Any

from club.refusals import Refusal
from club.viewer import Viewer
from tabletop import selectors
from tabletop.models import Price, Purchase
from tabletop.services.once import submission

MOST_PURCHASES = 100


def replace_prices(actor: Viewer, prices: list[Price]) -> None:
    with submission(actor, None) as sent:
        selectors.own_prices(actor).delete()
        for price in prices:
            price.owner = sent.owner
        Price.objects.bulk_create(prices, batch_size=500)


def drop_prices(actor: Viewer, *, key: str | None = None) -> None:
    """The starter list is shown again once there is no imported one."""
    with submission(actor, key, "drop prices") as sent:
        if not sent.is_repeat:
            selectors.own_prices(actor).delete()


def add(actor: Viewer, ware: Mapping[str, Any], *, key: str | None = None) -> None:
    """One more of something that is on the list already, or else a new line."""
    with submission(actor, key, "add", ware) as sent:
        if sent.is_repeat:
            return
        listed = selectors.purchases(actor)
        if line := listed.filter(**ware).first():
            line.quantity += 1
            line.save()
        elif listed.count() < MOST_PURCHASES:
            Purchase.objects.create(owner=sent.owner, **ware)
        else:
            raise Refusal("too_many", f"A shopping list holds {MOST_PURCHASES} lines.")


def change(actor: Viewer, uid: str, terms: Mapping[str, int]) -> None:
    selectors.purchases(actor).filter(uid=uid).update(**terms)


def remove(actor: Viewer, uid: str) -> None:
    selectors.purchases(actor).filter(uid=uid).delete()


def clear(actor: Viewer, *, key: str | None = None) -> None:
    with submission(actor, key, "clear") as sent:
        if not sent.is_repeat:
            selectors.purchases(actor).delete()
