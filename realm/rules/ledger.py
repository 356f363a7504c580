"""Moving stones. Every change to a country's coffers is a posting made here."""

from club.refusals import Refusal
from realm.rules.records import CountryId
from realm.rules.reference import Stones
from realm.rules.state import Account, Posting, Realm

MOST_STONES = 10**12
"""The largest amount allowed: more than any campaign needs, and safe for a database column."""


def post(realm: Realm, posting: Posting) -> None:
    if posting.stones == 0:
        return
    for account, change in ((posting.source, -posting.stones), (posting.sink, posting.stones)):
        if not isinstance(account, Account):
            country = realm.countries[account]
            if country.coffers + change < 0:
                raise Refusal(
                    "insufficient_funds",
                    f"That costs {realm.settings.money(posting.stones)}, and {country.name} has "
                    f"only {country.coffers:,}.",
                    "T5",
                )
            realm.change(country, coffers=country.coffers + change)
    realm.postings.append(posting)


def pay(realm: Realm, country: CountryId, stones: Stones, why: str) -> None:
    post(realm, Posting(country, Account.REALM, stones, why))


def grant(realm: Realm, country: CountryId, stones: Stones, why: str) -> None:
    post(realm, Posting(Account.REALM, country, stones, why))


def require_amount(stones: Stones, *, least: Stones = 1) -> None:
    """M1: whole stones, above zero."""
    if not (isinstance(stones, int) and least <= stones <= MOST_STONES):
        raise Refusal("bad_amount", f"Give a whole number from {least} to {MOST_STONES:,}.", "M1")
