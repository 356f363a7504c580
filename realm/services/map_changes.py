"""The Realm Map in use, and putting another in its place."""

from django.db import transaction

from club.submissions import Terms
from club.viewer import Viewer
from realm.rules.atlas import SetMap
from realm.rules.grid import HARCHAON_HILL, Grid
from realm.services import commands
from realm.storage import store


def current_map() -> Grid:
    """With the club's own name for the forbidden region. Empty until a map has been made."""
    realm = store.load()
    return realm.grid.with_region_renamed(HARCHAON_HILL, realm.settings.forbidden_region)


def has_countries() -> bool:
    return bool(store.load().countries)


def adopt(
    grid: Grid,
    actor: Viewer,
    *,
    approval: str = "",
    key: str | None = None,
    shown: Terms | None = None,
) -> None:
    grid = grid.with_region_renamed(store.load().settings.forbidden_region, HARCHAON_HILL)
    with transaction.atomic():  # so that a map that is refused is not stored either
        command = SetMap(version=store.save_map(grid), approval=approval)
        commands.execute(command, actor, key=key, shown=shown)
