"""Revenue and funds: transfers between countries, and coin (M5, M6)."""

from club.refusals import Refusal, not_found
from club.text import count
from realm.rules import ledger
from realm.rules.command import Filing, Receipt, Right
from realm.rules.records import CoinRequest, CountryId, CountryState
from realm.rules.reference import Stones
from realm.rules.state import Account, Posting, Realm


def may_send(country: CountryState) -> Stones:
    """M5: what is left of a quarter of the coffers, counting what has been sent as still there."""
    return max(0, (country.coffers + country.sent) // 4 - country.sent)


def may_draw(realm: Realm, country: CountryState) -> Stones:
    """M6: what is left of a tenth of the club's coin."""
    return max(0, realm.settings.coinage // 10 - country.coin_drawn)


def count_as_sent(realm: Realm, country: CountryState, stones: Stones) -> None:
    _require_within_quarter(country, stones)
    realm.change(country, sent=country.sent + stones)


def reset_caps(realm: Realm) -> None:
    """Resets what each country has sent and drawn, since both caps run from close to close."""
    for country in realm.living():
        if country.sent or country.coin_drawn:
            realm.change(country, sent=0, coin_drawn=0)


def require_other(realm: Realm, country: CountryId, other: CountryId) -> CountryState:
    realm.country(country)
    if other == country:
        raise Refusal("same_country", "Choose a country other than your own.")
    return realm.country(other)


def _require_within_quarter(country: CountryState, stones: Stones) -> None:
    if stones > may_send(country):
        raise Refusal(
            "over_transfer_cap",
            f"{country.name} can send {may_send(country):,} more stones before the next event "
            "closes, which makes a quarter of its coffers.",
            "M5",
        )


def _require_drawable(realm: Realm, country: CountryState, stones: Stones) -> None:
    ledger.require_amount(stones)
    if stones > may_draw(realm, country):
        raise Refusal(
            "over_coin_cap",
            f"{country.name} can draw {may_draw(realm, country):,} more stones in coin before the "
            "next event closes, which makes a tenth of the club’s coin.",
            "M6",
        )
    _require_within_quarter(country, stones)


def _certificate(realm: Realm) -> str:
    """A number that a replay gives again, and that says nothing of other countries' transfers."""
    digits = f"{int(realm.stamp.id or '0', 16) % 10**10:010}"
    return f"{digits[:5]}-{digits[5:]}"


class SendMoney(Filing, kind="send_money"):
    to: CountryId
    stones: Stones
    note: str = ""

    def apply(self, realm: Realm) -> Receipt:
        receiver = require_other(realm, self.country, self.to)
        sender = realm.country(self.country)
        ledger.require_amount(self.stones)
        count_as_sent(realm, sender, self.stones)
        why = f"{sender.name} sent {count(self.stones, 'stone')} to {receiver.name}"
        why += f": {self.note}" if self.note else ""
        number = _certificate(realm)
        ledger.post(realm, Posting(sender.id, receiver.id, self.stones, why, number))
        realm.tell(receiver.id, "money", f"{why} (certificate {number}).")
        return Receipt(f"{why}.", cost=self.stones, id=number)


class AskForCoin(Filing, kind="ask_for_coin"):
    stones: Stones

    def apply(self, realm: Realm) -> Receipt:
        country = realm.country(self.country)
        _require_drawable(realm, country, self.stones)
        realm.put(CoinRequest(id=realm.stamp.id, country=country.id, stones=self.stones))
        return Receipt(
            f"{country.name} asks for {count(self.stones, 'stone')} in coin. They leave the "
            "coffers when the Marshall hands them over.",
            id=realm.stamp.id,
        )


class DropCoinRequest(Filing, kind="drop_coin_request"):
    """Taken back by the liaison, or declined by the Marshall."""

    request: str

    def apply(self, realm: Realm) -> Receipt:
        request = realm.coin_requests.get(self.request)
        if request is None or request.country != self.country:
            raise not_found("request for coin")
        realm.drop(request)
        text = f"The request for {count(request.stones, 'stone')} in coin was dropped."
        realm.tell(self.country, "money", text)
        return Receipt(text)


class HandOverCoin(Filing, kind="hand_over_coin"):
    """Approves a request for coin. It carries the sum, in case a correction removes the request."""

    right = Right.OFFICER_FOR_COUNTRY

    stones: Stones
    request: str | None = None

    def apply(self, realm: Realm) -> Receipt:
        country = realm.country(self.country)
        if self.request is not None:
            asked = CoinRequest(id=self.request, country=country.id, stones=self.stones)
            if realm.coin_requests.get(self.request) != asked:
                raise not_found("request for coin")
        _require_drawable(realm, country, self.stones)
        return self.pay_or_write_off(realm)

    def pay_or_write_off(self, realm: Realm) -> Receipt:
        """M6: records coin as handed over, and writes off whatever the coffers cannot cover."""
        realm.coin_requests.pop(self.request or "", None)
        country = realm.countries.get(self.country)
        covered = min(self.stones, country.coffers) if country else 0
        if country:
            realm.change(
                country, sent=country.sent + covered, coin_drawn=country.coin_drawn + self.stones
            )
        ledger.post(realm, Posting(self.country, Account.COIN, covered, "Drawn in coin"))
        short = self.stones - covered
        ledger.post(realm, Posting(Account.WRITTEN_OFF, Account.COIN, short, "Coin written off"))
        text = f"{count(self.stones, 'stone')} in coin left the coffers."
        realm.tell(self.country, "money", text)
        return Receipt(text, cost=covered)


class PayInCoin(Filing, kind="pay_in_coin"):
    right = Right.OFFICER_FOR_COUNTRY

    stones: Stones

    def apply(self, realm: Realm) -> Receipt:
        country = realm.country(self.country)
        ledger.require_amount(self.stones)
        ledger.post(realm, Posting(Account.COIN, country.id, self.stones, "Coin paid in"))
        text = f"{country.name} paid in {count(self.stones, 'stone')} in coin."
        return Receipt(text, cost=-self.stones)
