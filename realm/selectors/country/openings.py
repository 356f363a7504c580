"""All that a country can file, with each thing's price or why it cannot be filed now."""

from dataclasses import dataclass

from realm.rules import building, land_event, money
from realm.rules.records import CountryState
from realm.rules.state import Realm
from realm.selectors.country import results
from realm.selectors.country.items import address


@dataclass(frozen=True)
class Opening:
    label: str
    url: str
    terms: str
    obstacle: str = ""


def of(realm: Realm, country: CountryState) -> dict[str, list[Opening]]:
    prices, held = realm.settings, [holding.at for holding in realm.land_of(country.id)]
    taken = land_event.taken_by(realm, country.id, transfers=False)
    no_war = "You are at war" if realm.at_war(country.id) else f"After {taken}" if taken else ""
    busy = no_war or "After your hex transfer" * bool(land_event.hex_transfers(realm, country.id))
    no_ship = "Needs a ship" * all(ship.owner != country.id for ship in realm.ships.values())
    no_castle = "Needs a second Castle" * (sum(map(realm.has_castle, held)) < 2)
    no_spare = "Not your founding hexes" * set(held).issubset(country.founding)
    no_prize = "None is waiting" * all(p.country != country.id for p in realm.prizes.values())
    no_escape = "Needs a leader’s escape" * all(
        escape.country != country.id for escape in realm.escapes.values()
    )
    no_coin = "The club has recorded no coin" * (not prices.coinage)
    sacked = results.payment_obstacle(realm, country.id)
    no_building = "" if building.under_way(realm, country.id) else sacked  # The queue is unpaid.
    coin = min(money.may_draw(realm, country), money.may_send(country))
    sections = {
        "Building": [
            ("Build", "build", "A structure, settlement or ship", no_building),
            ("Upgrade", "upgrade", "One size up, for the difference", no_building),
            ("Place a prize", "place_prize", "Free", no_prize),
        ],
        "Land Events": [
            ("Search a hex", "search", f"From {prices.search:,} stones", busy),
            (
                "Invade monsters",
                "invade_monsters",
                f"{prices.monster_invasion:,} stones",
                no_escape or busy,
            ),
            ("Declare war", "declare_war", f"{prices.declare_war:,} stones", no_war),
            ("Offer a hex", "offer_hex", "A gift or a sale", no_spare or busy),
            ("Move the Capitol", "move_capitol", "An event a hex", no_castle or busy),
            ("Move the Treasury", "move_treasury", "An event a hex", no_castle or busy),
        ],
        "Ships and dealings": [
            ("Sail a ship", "sail", "Free when it is empty", no_ship),
            ("Offer a ship", "offer_ship", "A gift or a sale", no_ship),
            ("Passage", "passage", "Ask, grant or revoke", ""),
            ("Send stones", "send_money", f"Up to {money.may_send(country):,}", sacked),
            ("Ask for coin", "ask_for_coin", f"Up to {coin:,}", no_coin or sacked),
            ("Upkeep", "upkeep", "Its order, and refusals", ""),
        ],
    }
    return {
        heading: [Opening(label, address(form, country.id), *rest) for label, form, *rest in rows]
        for heading, rows in sections.items()
    }
