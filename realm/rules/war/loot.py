"""The sack of a Treasury (W8)."""

from realm.rules import building, ledger
from realm.rules.editions import Edition
from realm.rules.recall import Recall
from realm.rules.records import CountryId, War, Work
from realm.rules.state import Posting, Realm
from realm.rules.transfers import WithdrawOffer

LaterWorks = dict[CountryId, list[Work]]
"""The builds that each country has paid for since the lock."""


def paid_for_later(realm: Realm) -> LaterWorks:
    """Note these before any war is settled, because an older war may take a work's hex."""
    works: LaterWorks = {}
    for work in realm.works.values():
        if work.turn == realm.clock.filing and work.paid:
            works.setdefault(work.country, []).append(work)
    return works


def sack(realm: Realm, war: War, winner: CountryId, loser: CountryId, works: LaterWorks) -> None:
    """The sum, and the Treasury's site, are told to the two sides alone."""
    if realm.edition >= Edition.SECOND:
        # They are taken out of `works`, since a country can be sacked twice at one close.
        _withdraw_later_payments(realm, loser, works.pop(loser, []))
    stones = realm.countries[loser].coffers
    why = f"{realm.name(winner)} sacked the Treasury of {realm.name(loser)}"
    ledger.post(realm, Posting(loser, winner, stones, why))
    for side in (winner, loser):
        realm.tell(side, "war", f"{why}, and took {realm.settings.money(stones)}.", war=war.id)


def _withdraw_later_payments(realm: Realm, loser: CountryId, works: list[Work]) -> None:
    """Otherwise the loser could put stones into a filing now, and have them refunded tomorrow."""
    later = realm.clock.filing
    for work in works:
        realm.put(work)  # It may have been dropped with its hex (B7).
    withdrawals = [
        *(building.WithdrawWork(country=loser, work=work.id) for work in works),
        *(
            Recall(country=loser, party=party.id)
            for party in realm.parties.values()
            if party.country == loser and party.turn == later and party.refundable
        ),
        *(
            WithdrawOffer(country=loser, offer=offer.id)
            for _, offer in sorted(realm.offers.items())
            if offer.taker == loser and offer.turn == later and offer.price
        ),
    ]
    for withdrawal in withdrawals:
        text = f"{withdrawal.apply(realm).text} The refund was lost with your Treasury."
        realm.tell(loser, "war", text)
