"""Revenue and funds: transfers between countries, and coin (M5, M6)."""

from club.refusals import Refusal, not_found
from realm.rules import figures, ledger
from realm.rules.command import Filing, Receipt, Right
from realm.rules.records import CoinRequest, CountryId, CountryState
from realm.rules.reference import Stones
from realm.rules.state import Account, Posting, Realm


def may_send(realm: Realm, country: CountryState) -> Stones:
    """M5: what is left of its share of the coffers, counting what has been sent as still there."""
    share = (country.coffers + country.sent) * realm.settings.transfer_percent // 100
    return max(0, share - country.sent)


def may_draw(realm: Realm, country: CountryState) -> Stones:
    """M6: what is left of a country's share of the club's coin."""
    return max(0, realm.settings.coinage * realm.settings.coin_percent // 100 - country.coin_drawn)


def count_as_sent(realm: Realm, country: CountryState, stones: Stones) -> None:
    _require_within_cap(realm, country, stones)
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


def _require_within_cap(realm: Realm, country: CountryState, stones: Stones) -> None:
    if stones > may_send(realm, country):
        raise Refusal(
            "over_transfer_cap",
            f"{country.name} can send {may_send(realm, country):,} more "
            f"{realm.settings.money_plural} before the next event ends. The limit is "
            f"{figures.share(realm.settings.transfer_percent)} of its coffers.",
            "M5",
        )


def _require_drawable(realm: Realm, country: CountryState, stones: Stones) -> None:
    ledger.require_amount(stones)
    if stones > may_draw(realm, country):
        raise Refusal(
            "over_coin_cap",
            f"{country.name} can draw {may_draw(realm, country):,} more "
            f"{realm.settings.money_plural} in coin before the next event ends. The limit is "
            f"{figures.share(realm.settings.coin_percent)} of the club’s coin.",
            "M6",
        )
    _require_within_cap(realm, country, stones)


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
        why = f"{sender.name} sent {realm.settings.money(self.stones)} to {receiver.name}"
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
            f"{country.name} asks for {realm.settings.money(self.stones)} in coin. They leave the "
            "coffers when the Marshall hands them over.",
            id=realm.stamp.id,
        )


class DropCoinRequest(Filing, kind="drop_coin_request"):
    """Taken back by the liaison, or declined by the Marshall."""

    request: str

    def apply(self, realm: Realm) -> Receipt:
        request = realm.find_own(self.country, CoinRequest, self.request, "request for coin")
        realm.drop(request)
        text = f"The request for {realm.settings.money(request.stones)} in coin was cancelled."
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
        realm.remove(CoinRequest, self.request)
        country = realm.countries.get(self.country)
        covered = min(self.stones, country.coffers) if country else 0
        if country:
            realm.change(
                country, sent=country.sent + covered, coin_drawn=country.coin_drawn + self.stones
            )
        ledger.post(realm, Posting(self.country, Account.COIN, covered, "Drawn in coin"))
        short = self.stones - covered
        ledger.post(realm, Posting(Account.WRITTEN_OFF, Account.COIN, short, "Coin written off"))
        text = f"{realm.settings.money(self.stones)} in coin left the coffers."
        realm.tell(self.country, "money", text)
        return Receipt(text, cost=covered)


class PayInCoin(Filing, kind="pay_in_coin"):
    right = Right.OFFICER_FOR_COUNTRY

    stones: Stones

    def apply(self, realm: Realm) -> Receipt:
        country = realm.country(self.country)
        ledger.require_amount(self.stones)
        ledger.post(realm, Posting(Account.COIN, country.id, self.stones, "Coin paid in"))
        text = f"{country.name} paid in {realm.settings.money(self.stones)} in coin."
        return Receipt(text, cost=-self.stones)
