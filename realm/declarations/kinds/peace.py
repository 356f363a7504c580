"""Offering and making peace."""

from collections.abc import Iterator

from club.submissions import Terms
from realm.declarations.base import Kind
from realm.rules import recorded_results
from realm.rules.records import CountryId, War
from realm.rules.state import Realm
from realm.rules.war.declarations import DropPeaceOffer, OfferPeace
from realm.selectors import terms
from realm.selectors.country import wars
from realm.selectors.country.items import ActionItem, button


class PeaceKind(Kind, order=30):
    buttons = (OfferPeace, DropPeaceOffer)

    def needs(self) -> Iterator[ActionItem]:
        for war in self.realm.live_wars(self.country):
            if war.peace_offered_by == war.enemy_of(self.country):
                yield _item(self.realm, war, self.country)

    def war_orders(self, war: War) -> Iterator[ActionItem]:
        yield _item(self.realm, war, self.country)


def _item(realm: Realm, war: War, country: CountryId) -> ActionItem:
    other = realm.name(war.enemy_of(country))
    agree, drop = (kind(country=country, war=war.id) for kind in (OfferPeace, DropPeaceOffer))
    detail = "If both agree, the war ends and the map stays as it is."
    if wars.battle_in(realm, war) in recorded_results.battles(realm, country):
        detail = "The battle has a result, so peace must wait until the event has ended."
    if war.peace_offered_by is None:
        return ActionItem("Peace", detail, [button("Offer peace", agree, f"Offer {other} peace?")])
    if war.peace_offered_by == country:
        return ActionItem(f"You have offered {other} peace", detail, [button("Take it back", drop)])
    accept = button("Make peace", agree, f"Make peace with {other}?", primary=True)
    return ActionItem(f"{other} offers peace", detail, [accept, button("Turn it down", drop)])


@terms.at_stake.register
def _at_stake(command: OfferPeace, seen: Realm) -> Terms:
    return terms.of_war(seen.wars[command.war])
