"""A country's structures in the order that their upkeep is paid (M4)."""

from collections.abc import Iterator

from realm.rules.records import CountryState
from realm.rules.seasons import OrderUpkeep, RefuseUpkeep, reckon
from realm.rules.state import Realm
from realm.selectors.country.items import Item, button


def of(realm: Realm, country: CountryState) -> Iterator[Item]:
    dues = reckon(realm, country).upkeep
    order = [due.at for due in dues if due.at != country.capitol]
    for due in dues:
        what, price = f"{due.asset.name} at {due.at}", f"{due.asset.upkeep:,} stones a season."
        if due.at == country.capitol:
            yield Item(what, f"{price} The Capitol is paid first, and never vanishes.")
            continue
        actions = []
        if place := order.index(due.at):
            sooner = (*order[: place - 1], due.at, order[place - 1], *order[place + 1 :])
            actions.append(button("Pay sooner", OrderUpkeep(country=country.id, hexes=sooner)))
        change = RefuseUpkeep(country=country.id, at=due.at, refuse=not due.refused)
        if due.refused:
            actions.append(button("Pay after all", change))
        else:
            actions.append(button("Refuse", change, f"Let the {what} vanish at the next season?"))
        why = "Refused" if due.refused else "The coffers do not reach it"
        fate = "" if due.stands else f" {why}, so it vanishes at the next season."
        yield Item(what, price + fate, actions)
    if country.upkeep_order:
        restore = button("Use the usual order", OrderUpkeep(country=country.id, hexes=()))
        yield Item("This order is your own", actions=[restore])
