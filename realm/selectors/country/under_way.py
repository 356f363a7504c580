"""What a country has filed that is not yet done, and how each can be taken back."""

from collections.abc import Iterator

from club.text import count
from realm.rules import building, marching, money, seats, ships, transfers
from realm.rules.recall import Recall
from realm.rules.records import CountryState, Party, PartyStage, Purpose
from realm.rules.state import Realm
from realm.selectors.country import results, wars
from realm.selectors.country.items import Item, button, link, refund_terms, sentence

_PARTIES = {
    Purpose.SEARCH: "Land Search of",
    Purpose.MONSTERS: "Invasion of the monsters at",
    Purpose.WAR: "War party for",
}
_BLOCKED = "Its way is closed, so it waits until you reroute it or get passage."


def of(locks: wars.Locks, country: CountryState, *, officer: bool) -> Iterator[Item]:
    """An `urgent` one is blocked, and needs its liaison."""
    realm = locks.realm
    for war in realm.live_wars(country.id):
        if not wars.is_move_of(war, country.id):
            text = f"War with {realm.name(wars.enemy(war, country.id))}"
            yield Item(text, wars.position(locks, war), [wars.page(war)])
    yield from (_party(realm, p) for p in realm.parties.values() if p.country == country.id)
    yield from _move(realm, country)
    yield from _voyages(realm, country)
    yield from _works(realm, country)
    yield from _offers(realm, country)
    yield from coin_requests(realm, country, officer=officer)


def _party(realm: Realm, party: Party) -> Item:
    recall = Recall(country=party.country, party=party.id)
    title = f"{_PARTIES[party.purpose]} {party.target}"
    if results.forbids(realm, recall):
        return Item(title, "Its battle has a result, so it can no longer be recalled.")
    terms = refund_terms(realm, recall)
    moving = party.stage is PartyStage.UNDERWAY
    blocked = moving and marching.is_blocked(realm, party)
    if blocked:
        state = _BLOCKED + " Blocked at two locks running, it gives up." * bool(party.war)
    elif party.stage is PartyStage.WAITING:
        state = "It has arrived, and waits for a war or a postponed battle to end."
    else:
        when = realm.when(marching.due(realm, party))
        state = f"It arrives at {when}." if moving else f"It has arrived, for {when}."
    leader = f"Led by {party.leader.name}. " if party.leader else ""
    marches = moving and not (party.ship and len(party.route) == 1)  # H2: it lands on its target.
    steps = [link("Reroute", "reroute", party.country, party=party.id)] if marches else []
    ceasing = " It may end your attack." * bool(party.war)
    steps.append(button("Recall", recall, f"Recall this party? {sentence(terms)}{ceasing}"))
    detail = f"{leader}{state} If it is recalled now, {terms}."
    return Item(title, detail, steps, urgent=blocked)


def _move(realm: Realm, country: CountryState) -> Iterator[Item]:
    if move := realm.moves.get(country.id):
        blocked, when = seats.is_blocked(realm, move), realm.when(seats.due(realm, move))
        seat, withdraw = move.seat.title(), seats.WithdrawMove(country=country.id)
        yield Item(
            f"The {seat} is moving to {move.route[-1]}",
            _BLOCKED if blocked else f"It is at {move.at}, and arrives at the close of {when}.",
            [
                link("Reroute", "reroute_move", country.id),
                button("Recall", withdraw, f"Leave the {seat} at {move.origin}?"),
            ],
            urgent=blocked,
        )


def _voyages(realm: Realm, country: CountryState) -> Iterator[Item]:
    for voyage in realm.voyages.values():
        if voyage.country == country.id and not ships.aboard(realm, voyage.ship):
            yield Item(
                f"The {ships.describe(realm, realm.ships[voyage.ship])} sails for {voyage.to}",
                f"It arrives at {realm.when(ships.due(realm, voyage))}.",
                [button("Drop anchor", ships.Anchor(country=country.id, ship=voyage.ship))],
            )


def _works(realm: Realm, country: CountryState) -> Iterator[Item]:
    if work := building.under_way(realm, country.id):
        withdraw = building.WithdrawWork(country=country.id, work=work.id)
        what, terms = building.describe(realm, work), refund_terms(realm, withdraw)
        when = realm.when(building.due(realm, work))
        yield Item(
            f"Building: {what}",
            f"It stands at the close of {when}. If it is withdrawn now, {terms}.",
            [button("Withdraw", withdraw, f"Withdraw the {what}? {sentence(terms)}")],
        )
    for place, work in enumerate(building.queue(realm, country.id)):
        cost, events = building.terms(realm, work)
        short = " The coffers cannot pay that yet." * (not place and cost > country.coffers)
        first = button("Put first", building.PutWorkFirst(country=country.id, work=work.id))
        remove = button("Take out", building.WithdrawWork(country=country.id, work=work.id))
        yield Item(
            f"Queued: {building.describe(realm, work)}",
            f"{count(events, 'event')}, and {cost:,} stones when it begins.{short}",
            [first, remove] if place else [remove],
        )


def _offers(realm: Realm, country: CountryState) -> Iterator[Item]:
    for offer in realm.offers.values():
        giving = offer.giver == country.id
        if not giving and (offer.taker != country.id or offer.turn is None):
            continue
        what, price = transfers.describe(realm, offer), count(offer.price, "stone")
        party = f"to {realm.name(offer.taker)}" if giving else f"from {realm.name(offer.giver)}"
        if offer.turn is None:
            state = "It has not been answered yet."
        else:
            state = f"It passes at the close of {realm.when(offer.turn)}."
            state += " If it is withdrawn, the price is refunded." * bool(offer.price)
        withdraw = transfers.WithdrawOffer(country=country.id, offer=offer.id)
        yield Item(
            f"Transfer of {what} {party}, {f'for {price}' if offer.price else 'as a gift'}",
            state,
            [button("Withdraw", withdraw, f"Call off the transfer of {what}?")],
        )


def coin_requests(realm: Realm, country: CountryState, *, officer: bool) -> Iterator[Item]:
    for request in realm.coin_requests.values():
        if request.country != country.id:
            continue
        stones = count(request.stones, "stone")
        drop = money.DropCoinRequest(country=country.id, request=request.id)
        actions = [button("Take it back", drop)]
        if officer:
            handing = money.HandOverCoin(
                country=country.id, stones=request.stones, request=request.id
            )
            question = f"Have you handed over {stones} in coin?"
            actions = [button("Hand over", handing, question), button("Decline", drop)]
        detail = "It leaves the coffers when the Marshall hands it over."
        yield Item(f"Request for {stones} in coin", detail, actions)
