"""What waits on a country's liaison, the most pressing first."""

from collections.abc import Iterator

from club.text import count, listing
from realm.rules import building, docket, land_event, lapse, prizes, recorded, seasons, transfers
from realm.rules.records import CountryState
from realm.rules.reference import PrizeKind
from realm.rules.state import Realm
from realm.selectors.country import passage, results, wars
from realm.selectors.country.items import Action, Item, address, button, link


def of(locks: wars.Locks, country: CountryState) -> Iterator[Item]:
    realm = locks.realm
    yield from _wars(locks, country)
    yield from _battles(realm, country)
    yield from _warnings(realm, country)
    yield from _escapes(locks, country)
    yield from _offers(realm, country)
    yield from passage.to_answer(realm, country.id)
    yield from _prizes(realm, country)
    yield from _idle(realm, country)


def _wars(locks: wars.Locks, country: CountryState) -> Iterator[Item]:
    realm = locks.realm
    for war in realm.live_wars(country.id):
        other = wars.enemy(war, country.id)
        if wars.is_move_of(war, country.id):
            actions = [*wars.choices(realm, war, country.id), wars.page(war)]
            text = f"Your move against {realm.name(other)}"
            yield Item(text, wars.position(locks, war), actions, urgent=True)
        if war.peace_offered_by == other:
            yield wars.peace(realm, war, country.id)


def _battles(realm: Realm, country: CountryState) -> Iterator[Item]:
    for battle in docket.battles(realm):
        if country.id in battle.sides:
            others = listing(realm.name(side) for side in battle.sides if side != country.id)
            against = f", against {others}" if others else ""
            actions = [Action("See the battle", address("battle", battle.at))]
            if battle.war:
                war = realm.wars[battle.war]
                actions += [wars.page(war), *wars.stopping(realm, war, country.id)]
            summons = f"Bring your people to {realm.when(realm.clock.current)}{against}."
            result = results.words(realm, battle)
            yield Item(docket.title(battle), result or summons, actions, urgent=not result)
    if recorded.treasury_lost(realm, country.id):
        yield Item(
            "The siege of your Treasury is recorded as lost",
            "You can pay nothing out. When the event is closed the winner takes the coffers, and "
            "what you have paid since the lock for a later event.",
            urgent=True,
        )


def _warnings(realm: Realm, country: CountryState) -> Iterator[Item]:
    if country.absences >= lapse.WARNED_FROM:
        yield Item(
            f"{country.name} is in danger of lapsing",
            f"Fewer than {lapse.MEMBERS_NEEDED} members came to {country.absences} land events "
            f"in a row. After {lapse.LAPSES_AFTER} it can be struck from the map. Have "
            f"{lapse.MEMBERS_NEEDED} checked in at the next.",
            urgent=True,
        )
    upkeep = seasons.reckon(realm, country).upkeep
    if unpaid := [f"the {u.asset.name} at {u.at}" for u in upkeep if not (u.stands or u.refused)]:
        yield Item(
            "The coffers cannot meet the next upkeep",
            f"As things stand, {listing(unpaid)} would vanish.",
            [link("Order the upkeep", "upkeep", country.id)],
        )


def _escapes(locks: wars.Locks, country: CountryState) -> Iterator[Item]:
    realm = locks.realm
    targets = {party.target for party in realm.parties.values() if party.country == country.id}
    for escape in realm.escapes.values():
        if escape.country == country.id and not (escape.at in targets or realm.owner(escape.at)):
            yield Item(
                f"Your leader escaped from {escape.at}",
                f"You may invade its monsters for {realm.settings.monster_invasion:,} stones. "
                f"The right runs out {locks.words(escape.turn)}.",
                [link("Invade", "invade_monsters", country.id, primary=True, at=escape.at)],
            )


def _offers(realm: Realm, country: CountryState) -> Iterator[Item]:
    for offer in realm.offers.values():
        if offer.taker == country.id and offer.turn is None:
            price = f"The price is {count(offer.price, 'stone')}" if offer.price else "It is a gift"
            decline = transfers.WithdrawOffer(country=country.id, offer=offer.id)
            accept = link("Accept…", "accept_offer", country.id, primary=True, offer=offer.id)
            forbidden = results.forbids(
                realm, transfers.AcceptOffer(country=country.id, offer=offer.id)
            )
            yield Item(
                f"{realm.name(offer.giver)} offers you {transfers.describe(realm, offer)}",
                f"{price}.{'' if offer.ship else ' Accepting uses your Land Event.'}",
                [
                    *([] if forbidden else [accept]),
                    button("Decline", decline, "Decline this offer?"),
                ],
            )


def _prizes(realm: Realm, country: CountryState) -> Iterator[Item]:
    for prize in realm.prizes.values():
        if prize.country != country.id:
            continue
        if prize.reward.kind is PrizeKind.STONES:
            placing = prizes.PlacePrize(country=country.id, prize=prize.id)
            action = button("Take it", placing, primary=True)
        else:
            action = link("Place it", "place_prize", country.id, primary=True, prize=prize.id)
        what = prizes.describe(realm, prize.reward)
        yield Item(f"A prize waits: {what}", f"From: {prize.source}.", [action])


def _idle(realm: Realm, country: CountryState) -> Iterator[Item]:
    if recorded.treasury_lost(realm, country.id):
        return
    if not (building.under_way(realm, country.id) or building.queue(realm, country.id)):
        actions = [link("Build", "build", country.id), link("Upgrade", "upgrade", country.id)]
        yield Item("Nothing is being built", actions=actions)
    if not (realm.at_war(country.id) or land_event.taken_by(realm, country.id)):
        yield Item("Your Land Event is free", actions=[link("Search a hex", "search", country.id)])
