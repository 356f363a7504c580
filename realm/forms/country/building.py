"""Building, upgrading and placing prizes."""

from collections.abc import Iterable

from django import forms

from club.refusals import Refusal
from club.text import count
from realm.forms.country.base import FilingForm, choice
from realm.forms.fields import HexField
from realm.rules import building, prizes, sites
from realm.rules.grid import Hex
from realm.rules.records import Work
from realm.rules.reference import Asset, AssetKind, PrizeKind


class _SitingForm(FilingForm):
    picks = {"at": "one"}

    def sites_for(self, asset: Asset) -> list[Hex]:
        near = self.own_land()
        if asset.kind is AssetKind.SHIP:
            near = sorted({at for own in near for at in self.realm.grid.neighbours(own)})
        return [at for at in near if self._fits(asset, at)]

    def _fits(self, asset: Asset, at: Hex) -> bool:
        try:
            sites.require_site(self.realm, self.country, asset, at)
        except Refusal:
            return False
        return True


class BuildForm(_SitingForm):
    rule = building.Build
    title = "Build"
    button = "File it"
    intro = "Structures and settlements go on your own land, and ships in the sea beside it."

    asset = choice("What")
    at = HexField(label="Hex")
    queue = forms.BooleanField(
        label="Put it in the queue",
        required=False,
        help_text="It waits unpaid, and begins at a close when nothing else is being built.",
    )

    def prepare(self) -> None:
        self.initial.setdefault("queue", bool(building.under_way(self.realm, self.country)))
        kinds = list(AssetKind)
        assets = sorted(self.realm.assets.values(), key=lambda a: (kinds.index(a.kind), a.cost))
        self.set_choices("asset", self.options(assets), "The catalogue has nothing of the kind.")

    def options(self, assets: list[Asset]) -> dict[str, str]:
        return {asset.key: self.priced(asset.name, asset) for asset in assets}

    def priced(self, name: str, asset: Asset, replaces: str | None = None) -> str:
        work = Work(id="", country=self.country, asset=asset.key, at="", replaces=replaces)
        cost, events = building.terms(self.realm, work)
        return f"{name}: {cost:,} stones, {count(events, 'event')}"

    def chosen_asset(self) -> Asset | None:
        return self.realm.assets.get(self.so_far("asset"))

    def offered(self) -> Iterable[Hex]:
        return self.sites_for(asset) if (asset := self.chosen_asset()) else ()


class UpgradeForm(BuildForm):
    rule = building.Upgrade
    title = "Upgrade"
    intro = "One size up, for the difference in cost and in events. The old size serves meanwhile."

    def options(self, assets: list[Asset]) -> dict[str, str]:
        """What could be upgraded on the chosen hex comes first, then what could be elsewhere."""
        at = self.so_far("at")
        larger = [(self.realm.assets[a.upgrades_from], a) for a in assets if a.upgrades_from]
        larger.sort(key=lambda pair: (at not in self._bases(pair[1]), not self._bases(pair[1])))
        return {
            new.key: self.priced(f"{old.name} to {new.name}", new, old.key) for old, new in larger
        }

    def offered(self) -> Iterable[Hex]:
        return self._bases(asset) if (asset := self.chosen_asset()) else ()

    def _bases(self, asset: Asset) -> list[Hex]:
        """Where the size below stands, or is coming."""
        realm, smaller = self.realm, asset.upgrades_from
        works = (work for work in realm.works.values() if work.country == self.country)
        built = [at for at in self.own_land() if sites.standing(realm, at, asset.kind) == smaller]
        return [*built, *(work.at for work in works if work.asset == smaller)] if smaller else []


class PrizeForm(_SitingForm):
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
