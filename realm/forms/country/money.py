"""Sending stones, and coin."""

from typing import ClassVar

from club.forms.fields import LineField
from realm.forms.country.base import FilingForm, country_choice
from realm.forms.fields import StonesField
from realm.rules import money
from realm.rules.command import Filing


class _MoneyForm(FilingForm):
    done = "realm:coffers"

    stones = StonesField()


class SendMoneyForm(_MoneyForm):
    rule = money.SendMoney
    title = "Send stones"
    button = "Send them"
    intro = "They move at once, with a numbered certificate, and cannot be called back."
    field_order = ["to"]

    to = country_choice("To")
    note = LineField(
        label="What for",
        required=False,
        max_length=200,
        help_text="Optional. Both statements show it. Up to 200 characters.",
    )

    def prepare(self) -> None:
        self.list_countries("to")
        most = money.may_send(self.realm.country(self.country))
        self.fields["stones"].help_text = f"Up to {most:,} more before the next event closes."


class AskForCoinForm(_MoneyForm):
    rule: ClassVar[type[Filing]] = money.AskForCoin
    title = "Ask for coin"
    button = "Ask the Marshall"
    intro = "Coin counts towards the quarter of the coffers that a country may send."

    def prepare(self) -> None:
        country = self.realm.country(self.country)
        most = min(money.may_draw(self.realm, country), money.may_send(country))
        self.fields["stones"].help_text = f"Up to {most:,} more before the next event closes."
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
