"""Placing a prize."""

from collections.abc import Iterable, Iterator

from club.text import listing
from realm.declarations.base import Kind, Section
from realm.declarations.forms import choice
from realm.declarations.hex_panel import HexOption, HexPanel
from realm.declarations.kinds.build import SitingForm
from realm.forms.fields import HexField
from realm.rules import prizes, sites
from realm.rules.grid import Hex
from realm.rules.records import Prize
from realm.rules.reference import PrizeKind
from realm.selectors.country.items import ActionItem, button, link, sentence

_MOST_LISTED = 2
"""More prizes than this share one entry, so that they do not bury what else needs doing."""


class PrizeForm(SitingForm):
    rule = prizes.PlacePrize
    title = "Place a prize"
    button = "Place it"
    intro = "A prize earns nothing until it is placed. Placing is free, and cannot be undone."

    prize = choice("Prize")
    at = HexField(label="Hex", required=False)

    def prepare(self) -> None:
        won = {
            prize.id: f"{prizes.describe(self.realm, prize.reward)} ({prize.source})"
            for prize in self.realm.prizes.values()
            if prize.country == self.country
        }
        self.set_choices(
            "prize", won, "No prize is waiting. They are won at tournaments and in ruins."
        )

    def offered(self) -> Iterable[Hex]:
        prize = self.realm.prizes.get(self.so_far("prize"))
        if prize and prize.reward.kind is PrizeKind.MINE:
            return [h.at for h in self.realm.land_of(self.country) if h.mine is None]
        if prize and prize.reward.asset:
            return self.sites_for(sites.asset_named(self.realm, prize.reward.asset))
        return ()


class PlacePrizeKind(Kind, order=150):
    form = PrizeForm
    buttons = (prizes.PlacePrize,)
    listed = Section.BUILDING, 30
    summary = "Free"

    def waiting(self) -> list[Prize]:
        return [prize for prize in self.realm.prizes.values() if prize.country == self.country]

    def obstacle(self) -> str:
        return "" if self.waiting() else "None is waiting"

    def options(self, panel: HexPanel) -> Iterator[HexOption]:
        for prize in self.waiting():
            if prize.reward.kind is not PrizeKind.STONES:
                label = f"Place a prize here: {prizes.describe(self.realm, prize.reward)}"
                placing = prizes.PlacePrize(country=self.country, prize=prize.id, at=panel.at)
                if not (option := panel.option(label, placing, prize=prize.id)).refusal:
                    yield option

    def needs(self) -> Iterator[ActionItem]:
        waiting = self.waiting()
        if len(waiting) > _MOST_LISTED:
            won = listing(prizes.describe(self.realm, prize.reward) for prize in waiting)
            action = link("Collect one", "place_prize", self.country, primary=True)
            yield ActionItem(f"You have {len(waiting)} prizes to collect", sentence(won), [action])
            return
        for prize in waiting:
            if prize.reward.kind is PrizeKind.STONES:
                placing = prizes.PlacePrize(country=self.country, prize=prize.id)
                action = button("Take it", placing, primary=True)
            else:
                action = link("Place it", "place_prize", self.country, primary=True, prize=prize.id)
            what = prizes.describe(self.realm, prize.reward)
            yield ActionItem(
                f"You have a prize to collect: {what}", f"From: {prize.source}.", [action]
            )
