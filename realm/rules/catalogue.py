"""The rulebook's assets, and amendments of the catalogue and the settings (A2, B9)."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import Any

from club.refusals import Refusal
from realm.rules import asset_checks, editions
from realm.rules.amendments.commands import Amending
from realm.rules.command import Command, Receipt, Right
from realm.rules.reference import Asset, AssetKind, ChartRow, Settings
from realm.rules.state import Realm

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


class SaveAsset(Amending, kind="save_asset"):
    """Adds an asset or changes one. Work under way keeps the terms on which it began."""

    asset: Asset
    restated: tuple[str, ...] = ()
    """Its fields to set although they do not differ now, such as to end a trial of a price."""

    def changes(self, realm: Realm) -> dict[str, Any]:
        if old := realm.assets.get(self.asset.key):
            return {"old_assets": (old,), "new_assets": (self.asset,), "restated": self.restated}
        approval = self.asset.approval if self.asset.approval.strip() else self.passed_by
        passed_by = (self.passed_by or approval).strip()
        return {"new_assets": (replace(self.asset, approval=approval),), "passed_by": passed_by}

    def apply(self, realm: Realm) -> Receipt:
        asset_checks.require_sound(realm.assets, self.asset)
        if self.asset.key not in realm.assets and not self.amendment(realm).passed_by:
            raise Refusal("approval_needed", "Say who approved the new asset, and when.", "B9")
        return replace(super().apply(realm), id=self.asset.key)


class SaveSettings(Amending, kind="save_settings"):
    """Amends the settings that differ from the present ones."""

    settings: Settings
    restated: tuple[str, ...] = ()
    """Settings to set although they do not differ now, such as to end a trial of a price."""

    def changes(self, realm: Realm) -> dict[str, Any]:
        return {
            "old_settings": realm.settings,
            "new_settings": self.settings,
            "restated": self.restated,
        }

    def restating(self, realm: Realm, named: Iterable[str]) -> "SaveSettings":
        """A copy that, if it waits for a close, sets even the named settings that are the same."""
        same = (n for n in named if getattr(realm.settings, n) == getattr(self.settings, n))
        return self if self.after_event is None else replace(self, restated=tuple(sorted(same)))
