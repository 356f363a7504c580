"""Ordering and refusing upkeep (M4)."""

from collections.abc import Iterator

from club.submissions import Terms
from club.text import listing
from realm.declarations.base import Kind, Section
from realm.rules.seasons import OrderUpkeep, RefuseUpkeep, season_accounts
from realm.rules.state import Realm
from realm.selectors import terms
from realm.selectors.country.filer import Filer
from realm.selectors.country.items import Action, ActionItem, button, link


class UpkeepKind(Kind, order=45):
    buttons = (OrderUpkeep, RefuseUpkeep)
    listed = Section.DEALINGS, 60
    summary = "Choose what is paid first"

    def link(self) -> Action:
        return link("Upkeep", "upkeep", self.country)

    def needs(self) -> Iterator[ActionItem]:
        dues = self.filer.prospects.season.upkeep
        if unpaid := [f"the {u.asset.name} at {u.at}" for u in dues if not (u.stands or u.refused)]:
            yield ActionItem(
                "You cannot afford the next upkeep",
                f"As things stand, {listing(unpaid)} would vanish.",
                [link("Choose what is paid first", "upkeep", self.country)],
            )


def in_paying_order(filer: Filer) -> Iterator[ActionItem]:
    """For the upkeep page: the country's structures, each with its buttons."""
    realm, country = filer.realm, filer.state
    dues = season_accounts(realm, country).upkeep
    vanishing = {due.at for due in filer.prospects.season.upkeep if not due.stands}
    order = [due.at for due in dues if due.at != country.capitol]
    for due in dues:
        what = f"{due.asset.name} at {due.at}"
        price = f"{realm.settings.money(due.asset.upkeep)} a season."
        if due.at == country.capitol:
            yield ActionItem(what, f"{price} The Capitol is paid first, and never vanishes.")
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
        why = "Refused" if due.refused else "There will not be enough left to pay for it"
        fate = f" {why}, so it vanishes at the next season." if due.at in vanishing else ""
        yield ActionItem(what, price + fate, actions)
    if country.upkeep_order:
        restore = button("Use the usual order", OrderUpkeep(country=country.id, hexes=()))
        yield ActionItem("This order is your own", actions=[restore])


@terms.at_stake.register
def _at_stake(command: OrderUpkeep, seen: Realm) -> Terms:
    present = listing(seen.countries[command.country].upkeep_order, "then")
    return {"The present order": present or "the usual one"}
