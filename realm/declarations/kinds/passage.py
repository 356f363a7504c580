"""Asking for, granting and ending passage (V4)."""

from collections.abc import Iterator
from dataclasses import replace

from django import forms

from club.submissions import Terms
from realm.declarations.base import Kind, Section
from realm.declarations.forms import FilingForm, country_choice
from realm.rules.command import Filing
from realm.rules.passage import AskPassage, EndPassage, GrantPassage
from realm.rules.records import CountryId, Passage, War, Way
from realm.rules.state import Realm
from realm.selectors import terms
from realm.selectors.country.items import ActionItem, button


class PassageForm(FilingForm):
    rule = AskPassage
    title = "Passage"
    button = "Send it"
    intro = (
        "Passage is permission to cross another country’s land, or to pass its ships. Only your "
        "two countries know about the deal."
    )
    done = "realm:passage"
    page_options = {
        "template": "realm/country/passage.html",
        "quote_template": "realm/quote.html",
        "tabs": True,
    }

    other = country_choice("With")
    deal = forms.ChoiceField(
        widget=forms.RadioSelect,
        initial="ask",
        choices={
            "ask": "Ask to cross its land",
            "land": "Let it cross our land",
            "sea": "Offer passage at sea, both ways",
        },
    )

    @classmethod
    def route(cls) -> str:
        return "passage"

    def deals(self) -> list[ActionItem]:
        """For its page: the country's deals, with those that await its answer first."""
        realm, country = self.realm, self.country
        deals = sorted(_deals(realm, country), key=lambda deal: not _awaits(deal, country))
        return [_item(realm, deal, country) for deal in deals]

    def prepare(self) -> None:
        self.list_countries("other")

    def command(self) -> Filing:
        other, deal = self.cleaned_data["other"], self.cleaned_data["deal"]
        if deal == "ask":
            return AskPassage(country=self.country, of=other)
        return GrantPassage(country=self.country, to=other, over=Way(deal))


class PassageKind(Kind, order=70):
    form = PassageForm
    buttons = (GrantPassage, EndPassage)
    listed = Section.DEALINGS, 30
    summary = "Permission to cross land"

    def needs(self) -> Iterator[ActionItem]:
        for deal in _deals(self.realm, self.country):
            if _awaits(deal, self.country):
                yield _item(self.realm, deal, self.country)
        for war in self.realm.live_wars(self.country):
            yield from self.war_orders(war)

    def war_orders(self, war: War) -> Iterator[ActionItem]:
        """A war does not end a passage, so the enemy can still use any that it has."""
        enemy = war.enemy_of(self.country)
        for deal in _deals(self.realm, self.country):
            either_way = deal.over is Way.SEA and deal.grantor == enemy
            if deal.open and (deal.grantee == enemy or either_way):
                yield replace(
                    _item(self.realm, deal, self.country),
                    detail=f"{self.realm.name(enemy)} still has this passage, although there is a "
                    "war between you. It lasts until you end it.",
                    urgent=True,
                )


def _deals(realm: Realm, country: CountryId) -> list[Passage]:
    return [p for _, p in sorted(realm.passages.items()) if country in (p.grantor, p.grantee)]


def _awaits(passage: Passage, country: CountryId) -> bool:
    answerer = passage.grantor if passage.over is Way.LAND else passage.grantee
    return not passage.open and answerer == country


def _item(realm: Realm, passage: Passage, country: CountryId) -> ActionItem:
    other = passage.grantee if passage.grantor == country else passage.grantor
    name, at_sea = realm.name(other), passage.over is Way.SEA
    end = EndPassage(country=country, passage=passage.id)
    if _awaits(passage, country):
        grant = GrantPassage(country=country, to=other, over=passage.over)
        return ActionItem(
            f"{name} offers passage at sea" if at_sea else f"{name} asks to cross your land",
            "It lasts until either of you ends it.",
            [button("Accept" if at_sea else "Grant", grant, primary=True), button("Decline", end)],
        )
    if not passage.open:
        text = f"You offered {name} passage at sea" if at_sea else f"You asked to cross {name}"
        return ActionItem(text, "It has not answered yet.", [button("Take it back", end)])
    if at_sea:
        text, label = f"Your ships and those of {name} may pass each other", "End it"
    elif passage.grantor == country:
        text, label = f"{name} may cross your land", "Revoke"
    else:
        text, label = f"You may cross the land of {name}", "Give it up"
    return ActionItem(text, actions=[button(label, end, f"End this passage with {name}?")])


@terms.at_stake.register
def _at_stake(command: EndPassage, seen: Realm) -> Terms:
    return {"The passage": "agreed" if seen.passages[command.passage].open else "not yet answered"}
