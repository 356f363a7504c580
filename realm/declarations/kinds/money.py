"""Sending stones, and drawing or paying in coin."""

from typing import Any, ClassVar

from django.utils.text import capfirst

from club.forms.fields import LineField
from realm.declarations.base import Kind, Section
from realm.declarations.forms import FilingForm, country_choice
from realm.forms.fields import StonesField
from realm.rules import money
from realm.rules.command import Filing
from realm.rules.records import CoinRequest, CountryState
from realm.rules.reference import Settings, Stones
from realm.rules.state import Realm
from realm.selectors.country.filer import Filer
from realm.selectors.country.items import ActionItem, button
from realm.selectors.under_way import AdminAction, UnderWay


class _MoneyForm(FilingForm):
    done = "realm:coffers"

    stones = StonesField()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["stones"].label = capfirst(self.realm.settings.money_plural)


class SendMoneyForm(_MoneyForm):
    rule = money.SendMoney
    button = "Send them"
    intro = (
        "The money is sent at once, and you cannot take it back. Both countries get a numbered "
        "certificate."
    )
    field_order = ["to"]

    to = country_choice("To")
    note = LineField(
        label="What for",
        required=False,
        max_length=200,
        help_text="Optional. Both countries see it. Up to 200 characters.",
    )

    @classmethod
    def heading(cls, settings: Settings) -> str:
        return f"Send {settings.money_plural}"

    def prepare(self) -> None:
        self.list_countries("to")
        most = money.may_send(self.realm, self.realm.country(self.country))
        self.fields["stones"].help_text = f"Up to {most:,} more before the next event ends."


class SendMoneyKind(Kind, order=160):
    form = SendMoneyForm
    listed = Section.DEALINGS, 40

    @property
    def summary(self) -> str:
        return f"Up to {money.may_send(self.realm, self.filer.state):,}"

    def obstacle(self) -> str:
        return self.filer.payment_obstacle()


def _most_coin(realm: Realm, country: CountryState) -> Stones:
    return min(money.may_draw(realm, country), money.may_send(realm, country))


class AskForCoinForm(_MoneyForm):
    rule: ClassVar[type[Filing]] = money.AskForCoin
    title = "Ask for coin"
    button = "Ask the Marshall"
    intro = (
        "Coin is real tokens, which the Marshall hands you from your coffers. It counts towards "
        "the limit on what you can send."
    )

    def prepare(self) -> None:
        most = _most_coin(self.realm, self.realm.country(self.country))
        self.fields["stones"].help_text = f"Up to {most:,} more before the next event ends."
        if not self.realm.settings.coinage:
            self.lacking = "The club has recorded no coin. The Marshall enters it in the settings."


class HandOverCoinForm(AskForCoinForm):
    rule = money.HandOverCoin
    title = "Hand over coin"
    button = "It is handed over"
    for_officers = True


class PayInCoinForm(_MoneyForm):
    rule = money.PayInCoin
    title = "Pay in coin"
    button = "It is paid in"
    for_officers = True
    intro = "Count the coin that the country gives back, and its coffers are credited."


class CoinKind(Kind, order=170):
    form = AskForCoinForm
    other_forms = (HandOverCoinForm, PayInCoinForm)
    buttons = (money.DropCoinRequest, money.HandOverCoin)
    listed = Section.DEALINGS, 50

    @property
    def summary(self) -> str:
        return f"Up to {_most_coin(self.realm, self.filer.state):,}"

    def obstacle(self) -> str:
        if not self.realm.settings.coinage:
            return "The club has recorded no coin"
        return self.filer.payment_obstacle()


def handover(request: CoinRequest) -> Filing:
    return money.HandOverCoin(country=request.country, stones=request.stones, request=request.id)


def withdrawal(request: CoinRequest) -> Filing:
    return money.DropCoinRequest(country=request.country, request=request.id)


class CoinRequestUnderWay(UnderWay[CoinRequest], record=CoinRequest, order=70):
    admin_actions = (
        AdminAction("hand_over", "Hand over the coin", handover),
        AdminAction("decline", "Decline the request", withdrawal),
    )

    def item(self, filer: Filer) -> ActionItem:
        request, stones = self.record, self.realm.settings.money(self.record.stones)
        if filer.viewer.is_officer:
            actions = [
                button("Hand over", handover(request), f"Have you handed over {stones} in coin?"),
                button("Decline", withdrawal(request)),
            ]
        else:
            actions = [button("Take it back", withdrawal(request))]
        detail = "It leaves the coffers when the Marshall hands it over."
        return ActionItem(f"Request for {stones} in coin", detail, actions)
