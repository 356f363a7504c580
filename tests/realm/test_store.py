from dataclasses import FrozenInstanceError, replace

import pytest

from realm.storage import store


def test_assets_are_listed_smallest_first_whether_just_saved_or_read_again(realm_case):
    realm_case({"map": "h h"})
    saved, read = list(store.load().assets), list(store.read_afresh().assets)
    assert saved == read
    assert read[:6] == ["tower", "fort", "castle", "village", "town", "city"]


CHANGES = {
    "assign": lambda realm, tower: setattr(realm, "seed", ""),
    "put": lambda realm, tower: realm.put(replace(tower, key="hut")),
    "change": lambda realm, tower: realm.change(tower, cost=1),
    "drop": lambda realm, tower: realm.drop(tower),
    "remove": lambda realm, tower: realm.remove(type(tower), "tower"),
    "count": lambda realm, tower: realm.next_order(),
    "tell": lambda realm, tower: realm.proclaim("rules", "News."),
}


@pytest.mark.parametrize("just_saved", [True, False], ids=["just saved", "read again"])
def test_the_shared_state_cannot_be_changed_but_its_draft_can(realm_case, monkeypatch, just_saved):
    realm_case({"map": "h h"})
    if not just_saved:
        monkeypatch.setattr(store, "_latest", ("", None))
    shared = store.load()
    tower = shared.assets["tower"]
    for name, change in CHANGES.items():
        with pytest.raises(FrozenInstanceError):
            change(shared, tower)
        change(draft := shared.draft(), tower)
        assert draft != shared.draft(), name
    for realm in (shared, shared.draft()):
        with pytest.raises(FrozenInstanceError):
            realm.assets.clear()
    with pytest.raises(FrozenInstanceError):
        tower.cost = 1
    with pytest.raises(FrozenInstanceError):
        shared.grid.terrain.clear()
    assert shared.assets == store.read_afresh().assets
