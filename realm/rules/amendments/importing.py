"""Adopting another club's settings, catalogue and charts as one amendment."""

from dataclasses import replace
from typing import Any

from club.refusals import Refusal
from club.text import fold
from realm.rules.amendments.commands import Amending
from realm.rules.amendments.record import ChangedValue
from realm.rules.charts import SaveChartRow
from realm.rules.command import Receipt
from realm.rules.reference import Asset, ChartRow, Settings
from realm.rules.state import Realm


class ImportRules(Amending, kind="import_rules"):
    """It takes effect at once. Assets that it leaves out stay, since they may have been built."""

    settings: Settings
    assets: tuple[Asset, ...] = ()
    """Each comes after the asset that it is an upgrade of."""
    chart_rows: tuple[ChartRow, ...] | None = None
    """Rows with no ids, which replace both charts. None keeps the charts."""
    other_changes: tuple[ChangedValue, ...] = ()
    """What the same file changes outside the realm, for the public list."""

    def changes(self, realm: Realm) -> dict[str, Any]:
        changed = tuple(
            approved
            for asset in self.assets
            if (approved := self._approved(realm, asset)) != realm.assets.get(asset.key)
        )
        # The charts are the officers' secret, so the record says only that they changed.
        replaced = ChangedValue("The charts for Land Searches", "", "replaced")
        charts = (replaced,) if self._changes_charts(realm) else ()
        return {
            "old_settings": realm.settings,
            "new_settings": self.settings,
            "old_assets": tuple(realm.assets[a.key] for a in changed if a.key in realm.assets),
            "new_assets": changed,
            "other_changes": charts + self.other_changes,
        }

    def _approved(self, realm: Realm, asset: Asset) -> Asset:
        old = realm.assets.get(asset.key)
        return replace(asset, approval=old.approval if old else self.passed_by)

    def _changes_charts(self, realm: Realm) -> bool:
        present = {replace(row, id="") for row in realm.chart_rows.values()}
        return self.chart_rows is not None and set(self.chart_rows) != present

    def apply(self, realm: Realm) -> Receipt:
        receipt = super().apply(realm)
        for asset in self.assets:
            others = (other for other in realm.assets.values() if other.key != asset.key)
            if twin := next((o for o in others if fold(o.name) == fold(asset.name)), None):
                message = f"Two assets would be called {asset.name}: {asset.key} and {twin.key}."
                raise Refusal("bad_asset", f"{message} Give them one key, or two names.", "B9")
        if self._changes_charts(realm):
            self._replace_charts(realm)
        return receipt

    def _replace_charts(self, realm: Realm) -> None:
        realm.chart_rows = {}
        for number, row in enumerate(self.chart_rows or (), start=1):
            try:
                SaveChartRow(row=replace(row, id=f"{realm.stamp.id}-{number}")).apply(realm)
            except Refusal as refusal:
                message = f"Row {number} of the charts, “{row.name}”: {refusal.message}"
                raise Refusal(refusal.code, message, refusal.ruling) from refusal
