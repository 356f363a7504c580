"""The rulebook's assets, and edits to the catalogue and the settings (B9)."""

from dataclasses import asdict, replace
from datetime import date

from club.refusals import Refusal
from club.text import listing
from realm.rules import editions, figures, ledger, season_dates
from realm.rules.command import Command, Receipt, Right
from realm.rules.reference import Asset, AssetKind, ChartRow, Settings
from realm.rules.state import Realm

LONGEST_BUILD = 100

_STRUCTURE, _SETTLEMENT, _SHIP = AssetKind.STRUCTURE, AssetKind.SETTLEMENT, AssetKind.SHIP

# fmt: off
RULEBOOK_ASSETS = (
    Asset(key="tower", name="Tower", kind=_STRUCTURE, cost=12_500, events=2, upkeep=1_000,
          shelter=10),
    Asset(key="fort", name="Fort", kind=_STRUCTURE, cost=50_000, events=5, upkeep=2_500,
          upgrades_from="tower", extra_defenders=3),
    Asset(key="castle", name="Castle", kind=_STRUCTURE, cost=100_000, events=10, upkeep=5_000,
          upgrades_from="fort", extra_defenders=7),
    Asset(key="village", name="Village", kind=_SETTLEMENT, cost=6_250, events=2, income=1_000),
    Asset(key="town", name="Town", kind=_SETTLEMENT, cost=25_000, events=5, income=2_500,
          upgrades_from="village"),
    Asset(key="city", name="City", kind=_SETTLEMENT, cost=50_000, events=10, income=5_000,
          upgrades_from="town"),
    Asset(key="caravel", name="Caravel", kind=_SHIP, cost=30_000, events=3, income=5_000,
          capacity=10, siege_weapons=1, hits_to_sink=3, minutes_to_sink=5),
    Asset(key="frigate", name="Frigate", kind=_SHIP, cost=15_000, events=3, income=2_500,
          capacity=20, siege_weapons=2, hits_to_sink=4, minutes_to_sink=5),
    Asset(key="man_o_war", name="Man o’ War", kind=_SHIP, cost=50_000, events=8,
          capacity=30, siege_weapons=4, hits_to_sink=5, minutes_to_sink=10),
)
# fmt: on


class OpenRealm(Command, kind="open_realm"):
    """The first command in a journal. It sets the seed, the prices and the catalogue."""

    right = Right.SCHEDULE

    seed: str
    first_season: date
    settings: Settings
    assets: tuple[Asset, ...]
    chart_rows: tuple[ChartRow, ...]
    edition: int = 1

    def apply(self, realm: Realm) -> Receipt:
        realm.seed, realm.settings = self.seed, self.settings
        realm.clock = replace(realm.clock, next_season=self.first_season, edition=self.edition)
        for record in (*self.assets, *self.chart_rows):
            realm.put(record)
        return Receipt("The realm was opened.")


class RaiseEdition(Command, kind="raise_edition"):
    """Entries after this one are played under a newer edition of the rules."""

    right = Right.SCHEDULE

    edition: int

    def apply(self, realm: Realm) -> Receipt:
        editions.require_known(self.edition)
        if self.edition <= realm.edition:
            raise Refusal("not_due", f"The rules are at edition {realm.edition} already.")
        taken = range(realm.edition + 1, self.edition + 1)
        changes = (line for each in taken for line in editions.CHANGES[editions.Edition(each)])
        realm.clock = replace(realm.clock, edition=self.edition)
        text = f"Harchaon was upgraded, and now plays edition {self.edition} of the land rules."
        realm.tell_officers(
            "edition", f"{text} Everything played so far stays as it was. {' '.join(changes)}"
        )
        return Receipt(text)


def _changes(old: Asset | Settings, new: Asset | Settings) -> str:
    before, after = asdict(old), asdict(new)
    changed = (name for name in after if after[name] != before[name])
    words = (f"{name.replace('_', ' ')} from {before[name]} to {after[name]}" for name in changed)
    return listing(words) or "nothing changed"


class SaveAsset(Command, kind="save_asset"):
    """Adds an asset or changes one. Work under way keeps the terms on which it began."""

    asset: Asset

    def apply(self, realm: Realm) -> Receipt:
        asset, old = self.asset, realm.assets.get(self.asset.key)
        for stones in (asset.cost, asset.income, asset.upkeep):
            ledger.require_amount(stones, least=0)
        if fault := self._fault(realm, old):
            raise Refusal("bad_asset", fault, "B9")
        if old is None and not asset.approval.strip():
            raise Refusal("approval_needed", "Say who approved the new asset, and when.", "B9")
        realm.put(asset)
        if old:
            text = f"The catalogue’s {asset.name} was changed: {_changes(old, asset)}."
        else:
            text = f"The {asset.name} was added to the catalogue ({asset.approval})."
        realm.proclaim("rules", text)
        return Receipt(text, id=asset.key)

    def _fault(self, realm: Realm, old: Asset | None) -> str | None:
        asset = self.asset
        if not 1 <= asset.events <= LONGEST_BUILD:
            return f"It must take from 1 to {LONGEST_BUILD} events to build."
        if (asset.kind is AssetKind.STRUCTURE) != (asset.upkeep > 0):
            return "A Structure always has upkeep, and a Resource never has."
        if asset.kind is AssetKind.SHIP and (asset.upgrades_from or asset.capacity < 1):
            return "A ship holds at least one warrior, and is not an upgrade."
        if old and (old.kind, old.upgrades_from) != (asset.kind, asset.upgrades_from):
            return "An asset keeps its kind and its smaller size. Add a new asset instead."
        smaller = realm.assets.get(asset.upgrades_from or "")
        if asset.upgrades_from is not None and (smaller is None or smaller.kind is not asset.kind):
            return f"It can be an upgrade only of another {asset.kind}."
        return None


class SaveSettings(Command, kind="save_settings"):
    settings: Settings

    def apply(self, realm: Realm) -> Receipt:
        old = realm.settings
        put_in_force(realm, self.settings)
        return Receipt(f"The land settings were saved: {_changes(old, self.settings)}.")


def put_in_force(realm: Realm, settings: Settings, today: date | None = None) -> None:
    """Replaces the settings. `today` lets a new date of a season come before the next old one."""
    figures.require_playable(settings)
    old, realm.settings = realm.settings, settings
    season_dates.follow_new_dates(realm, old, today)
