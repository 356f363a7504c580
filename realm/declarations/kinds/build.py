"""Building and upgrading, and the queue of work."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from django import forms

from club.refusals import Refusal
from club.submissions import Terms
from club.text import count
from realm.declarations.base import Kind, Section
from realm.declarations.forms import FilingForm, choice
from realm.declarations.hex_panel import HexOption, HexPanel
from realm.forms.fields import HexField
from realm.rules import building, land, sites
from realm.rules.command import Filing
from realm.rules.grid import Hex
from realm.rules.records import CountryId, Work
from realm.rules.reference import Asset, AssetKind
from realm.rules.state import Realm
from realm.selectors import terms
from realm.selectors.country.filer import Filer
from realm.selectors.country.items import ActionItem, button, refund_terms, sentence
from realm.selectors.under_way import AdminAction, UnderWay


class SitingForm(FilingForm):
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


class BuildForm(SitingForm):
    rule = building.Build
    title = "Build"
    button = "Declare it"
    intro = "Structures and settlements go on your own land, and ships in the sea beside it."

    asset = choice("What")
    at = HexField(label="Hex")
    queue = forms.BooleanField(
        label="Put it in the queue",
        required=False,
        help_text="You pay nothing now. It starts, and is paid for, at the end of the first event "
        "when you are building nothing else.",
    )

    def prepare(self) -> None:
        self.initial.setdefault("queue", bool(building.under_way(self.realm, self.country)))
        kinds = list(AssetKind)
        assets = sorted(self.realm.assets.values(), key=lambda a: (kinds.index(a.kind), a.cost))
        self.set_choices(
            "asset", self.options(assets), "Your club has nothing of this kind to build."
        )

    def options(self, assets: list[Asset]) -> dict[str, str]:
        return {asset.key: self.priced(asset.name, asset) for asset in assets}

    def priced(self, name: str, asset: Asset, replaces: str | None = None) -> str:
        work = Work(id="", country=self.country, asset=asset.key, at="", replaces=replaces)
        cost, events = building.terms(self.realm, work)
        return f"{name}: {self.realm.settings.money(cost)}, {count(events, 'event')}"

    def chosen_asset(self) -> Asset | None:
        return self.realm.assets.get(self.so_far("asset"))

    def offered(self) -> Iterable[Hex]:
        return self.sites_for(asset) if (asset := self.chosen_asset()) else ()


class UpgradeForm(BuildForm):
    rule = building.Upgrade
    title = "Upgrade"
    intro = (
        "Make something one size bigger. You pay only the difference in cost and time, and you "
        "keep the old one until the work is done."
    )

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
        built = [at for at in self.own_land() if sites.built_on(realm, at, asset.kind) == smaller]
        return [*built, *(work.at for work in works if work.asset == smaller)] if smaller else []


class _WorkKind(Kind):
    def obstacle(self) -> str:
        """Work that goes into the queue is not paid for yet."""
        return "" if building.under_way(self.realm, self.country) else self.filer.payment_obstacle()


class BuildKind(_WorkKind, order=110):
    form = BuildForm
    buttons = (building.WithdrawWork, building.PutWorkFirst)
    listed = Section.BUILDING, 10
    summary = "A structure, settlement or ship"

    def options(self, panel: HexPanel) -> Iterator[HexOption]:
        """Upgrades too, since a hex offers either one or the other."""
        realm, at = self.realm, panel.at
        if panel.is_own:
            yield from self._options(panel, AssetKind.STRUCTURE)
            yield from self._options(panel, AssetKind.SETTLEMENT)
        elif (
            panel.is_sea and land.beside_own_land(realm, self.country, at) and not realm.ship_at(at)
        ):
            yield from self._options(panel, AssetKind.SHIP)

    def _options(self, panel: HexPanel, kind: AssetKind) -> Iterator[HexOption]:
        realm, at = self.realm, panel.at
        busy = building.under_way(realm, self.country)
        existing = sites.built_on(realm, at, kind)
        if busy:
            existing = building.planned_on(realm, self.country, at, kind)
        for asset in sorted(realm.assets.values(), key=lambda asset: asset.cost):
            if asset.kind is not kind or existing not in (None, asset.upgrades_from):
                continue
            rule = building.Upgrade if existing else building.Build
            verb = "Upgrade to" if existing else "Build"
            label = f"Queue: {verb.lower()} a {asset.name}" if busy else f"{verb} a {asset.name}"
            command = rule(country=self.country, asset=asset.key, at=at, queue=bool(busy))
            # Queuing costs nothing yet, so the option shows what the work will cost when it begins.
            work = Work(id="", country=self.country, asset=asset.key, at=at, replaces=existing)
            option = panel.option(label, command, asset=asset.key)
            yield replace(option, cost=building.terms(realm, work)[0])

    def suggestion(self) -> ActionItem | None:
        if any(work.country == self.country for work in self.realm.works.values()):
            return None
        return ActionItem(
            "Nothing is being built", actions=[self.link(), UpgradeKind(self.filer).link()]
        )


class UpgradeKind(_WorkKind, order=115):
    form = UpgradeForm
    listed = Section.BUILDING, 20
    summary = "Make something one size bigger"


def withdrawal(work: Work) -> Filing:
    return building.WithdrawWork(country=work.country, work=work.id)


class WorkUnderWay(UnderWay[Work], record=Work, order=50):
    admin_actions = (AdminAction("withdraw", "Withdraw the work", withdrawal),)

    @classmethod
    def records(cls, realm: Realm) -> list[Work]:
        return sorted(realm.works.values(), key=lambda work: (work.queued, work.order))

    def title(self) -> str:
        return building.describe(self.realm, self.record)

    def when(self) -> str:
        return self.realm.when(building.due(self.realm, self.record))

    def item(self, filer: Filer) -> ActionItem:
        work, what, withdraw = self.record, self.title(), withdrawal(self.record)
        note = filer.prospects.of(work).note
        if not work.queued:
            refund = refund_terms(self.realm, withdraw)
            state = note or f"It will be finished at the end of {self.when()}."
            return ActionItem(
                f"Building: {what}",
                f"{state} If it is withdrawn now, {refund}.",
                [button("Withdraw", withdraw, f"Withdraw the {what}? {sentence(refund)}")],
            )
        cost, events = building.terms(self.realm, work)
        detail = (
            f"It takes {count(events, 'event')}, and you pay {self.realm.settings.money(cost)} "
            "when it starts."
        )
        actions = [button("Take out", withdraw)]
        if work != building.queue(self.realm, work.country)[0]:
            put_first = building.PutWorkFirst(country=work.country, work=work.id)
            actions.insert(0, button("Put first", put_first))
        return ActionItem(f"Queued: {what}", f"{detail} {note}", actions)

    def desk_line(self, country: CountryId) -> str:
        state = "queued" if self.record.queued else f"ready at {self.when()}"
        return f"{self.title()}, {state}"


@terms.at_stake.register
def _at_stake(command: building.WithdrawWork, seen: Realm) -> Terms:
    paid = seen.works[command.work].paid
    return {"Already paid": seen.settings.money(paid)} if paid else {}
