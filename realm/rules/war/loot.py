"""The sack of a Treasury (W8)."""

from realm.rules import building, ledger
from realm.rules.editions import Edition
from realm.rules.recall import Recall
from realm.rules.records import CountryId, War
from realm.rules.state import Posting, Realm
from realm.rules.transfers import WithdrawOffer


def sack(realm: Realm, war: War, winner: CountryId, loser: CountryId) -> None:
    """The sum, and the Treasury's site, are told to the two sides alone."""
    if realm.edition >= Edition.SECOND:
        _withdraw_later_payments(realm, loser)
    stones = realm.countries[loser].coffers
    why = f"{realm.name(winner)} sacked the Treasury of {realm.name(loser)}"
    ledger.post(realm, Posting(loser, winner, stones, why))
    for side in (winner, loser):
        realm.tell(side, "war", f"{why}, and took {stones:,} stones.", war=war.id)


def _withdraw_later_payments(realm: Realm, loser: CountryId) -> None:
    """Otherwise the loser could put stones into a filing now, and have them refunded tomorrow."""
    later = realm.clock.filing
    withdrawals = [
        *(
            building.WithdrawWork(country=loser, work=work.id)
            for work in realm.works.values()
            if work.country == loser and work.turn == later and work.paid
        ),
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
