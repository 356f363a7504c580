"""A country has one Land Event at a time (T6), and none while it is at war (W2)."""

from club.refusals import Refusal
from club.text import listing
from realm.rules.records import CountryId, Offer, Purpose, Turn
from realm.rules.state import Realm


def hex_transfers(realm: Realm, country: CountryId) -> list[Offer]:
    """Those that hold the country's Land Event: the giver's from its offer, the taker's from its
    acceptance. Were the giver's free until then, a refused acceptance would betray its search."""
    return [
        offer
        for offer in realm.offers.values()
        if offer.ship is None
        and (offer.giver == country or (offer.taker == country and offer.turn is not None))
    ]


def taken_by(realm: Realm, country: CountryId, *, transfers: bool = True) -> str | None:
    """What the country's Land Event is being used for, if anything."""
    for party in realm.parties.values():
        if party.country == country and party.purpose is not Purpose.WAR:
            what = "search" if party.purpose is Purpose.SEARCH else "invasion"
            return f"the {what} of {party.target}"
    for war in realm.live_wars(country):
        if war.attacker == country:
            return f"the war on {realm.name(war.defender)}"
    if move := realm.moves.get(country):
        return f"the move of the {move.seat.title()}"
    if transfers and (offers := hex_transfers(realm, country)):
        return f"the transfer of {offers[0].at}"
    return None


def require_free(realm: Realm, country: CountryId, *, transfers: bool = True) -> None:
    name = realm.country(country).name
    if realm.at_war(country):
        message = (
            f"{name} is at war. It cannot start a search, a move or any other Land Event until "
            "the war ends."
        )
        raise Refusal("at_war", message, "W2")
    if what := taken_by(realm, country, transfers=transfers):
        message = (
            f"{name} can have only one Land Event at a time, and is busy with {what}. Wait for "
            "that to finish, or call it off."
        )
        raise Refusal("land_event_taken", message, "T6")


def enemy_by(realm: Realm, country: CountryId, turn: Turn) -> str:
    """S7, X5: whom the country is or will be at war with by event `turn`. Empty if nobody."""
    return listing(
        realm.name(war.enemy_of(country))
        for war in realm.live_wars(country)
        if war.joined or (war.target and war.turn <= turn)
    )
