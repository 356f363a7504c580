"""The record of an amendment. It is kept for good, whatever becomes of the amendment."""

from enum import StrEnum

from realm.rules.records import Turn
from realm.rules.reference import Asset, Settings
from realm.rules.visibility import SeenBy, Shown, record


class AmendmentStatus(StrEnum):
    COMING = "coming"
    ENACTED = "enacted"
    WITHDRAWN = "withdrawn"
    DROPPED = "dropped"
    """It was no longer valid on its day."""


@record(SeenBy.EVERYONE, kw_only=False)
class ChangedValue:
    """One value before and after, in words. `old` is empty if there was none."""

    what: Shown[str]
    old: Shown[str]
    new: Shown[str]


@record(SeenBy.EVERYONE)
class Amendment:
    """It changes only the values that differ between its old and new settings and assets."""

    id: Shown[str]
    number: Shown[int]
    turn: Shown[Turn]
    """The first land event that was not closed when it was entered."""
    after_event: Shown[Turn | None] = None
    """The land event at whose close it takes effect. None means at once."""
    status: Shown[AmendmentStatus] = AmendmentStatus.COMING
    passed_by: Shown[str] = ""
    reason: Shown[str] = ""
    withdrawn_because: Shown[str] = ""
    old_settings: Shown[Settings | None] = None
    new_settings: Shown[Settings | None] = None
    restated: Shown[tuple[str, ...]] = ()
    """Settings, or fields of its asset, that it sets although they had that value already."""
    old_assets: Shown[tuple[Asset, ...]] = ()
    new_assets: Shown[tuple[Asset, ...]] = ()
    other_changes: Shown[tuple[ChangedValue, ...]] = ()
    """What a rules file changed besides the settings and the catalogue."""

    @property
    def is_coming(self) -> bool:
        return self.status is AmendmentStatus.COMING

    @property
    def place_in_line(self) -> tuple[Turn, int]:
        """Amendments that wait for the same close take effect in the order of their entry."""
        return self.after_event or 0, self.number

    def old_asset(self, key: str) -> Asset | None:
        return next((asset for asset in self.old_assets if asset.key == key), None)
