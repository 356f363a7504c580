from dataclasses import FrozenInstanceError, replace

import pytest
from django.db import transaction

from realm.models import Head, Holding
from realm.rules.building import Build
from realm.services import commands
from realm.storage import revisions, store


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
        monkeypatch.setattr(store, "_latest", store._read())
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


@pytest.fixture
def scene(realm_case):
    return realm_case(
        "{map: h h h h, countries: {Avalon: {land: [A1, B1]}, Borea: {land: [D1, C1]}}}"
    )


def build(scene, country, at):
    tower = Build(country=scene.id(country), asset="tower", at=at)
    commands.execute(tower, scene.actor(country))


def assert_is_stored(realm):
    assert realm == store.read_afresh()


def test_a_process_reads_only_the_records_that_others_wrote(scene, django_assert_num_queries):
    old = store._latest
    build(scene, "Avalon", "B1")
    store._latest = old
    with django_assert_num_queries(5):  # The revision twice, the head, a country and a work.
        realm = store.load()
    assert realm.holdings is old.realm.holdings
    assert realm.countries[scene.id("Borea")] is old.realm.countries[scene.id("Borea")]
    assert_is_stored(realm)


@pytest.mark.parametrize("limit", [{}, {"MOST_REVISIONS": 3}, {"MOST_KEYS": 1}], ids=str)
def test_a_process_catches_up_from_any_revision_and_after_a_rollback(scene, monkeypatch, limit):
    for name, value in limit.items():
        monkeypatch.setattr(revisions, name, value)
    copies = [store._latest]
    with transaction.atomic():
        build(scene, "Borea", "C1")
        copies.append(store._latest)
        transaction.set_rollback(True)
    for step in ("build: {by: Avalon, asset: tower, at: B1}", "event: {}", "event: {}"):
        scene.then(f"- {step}")
        copies.append(store._latest)
        for copy in copies:
            store._latest = copy
            assert_is_stored(store.load())
    assert store.load().holdings["B1"].structure == "tower"
    assert len(Head.objects.get().trail) <= revisions.MOST_REVISIONS


def test_a_command_between_two_reads_of_a_catch_up_is_not_half_seen(scene, monkeypatch):
    old, read = store._latest, store._read_records
    build(scene, "Avalon", "B1")
    present, store._latest = store._latest, old

    def read_and_be_overtaken(kind, **only):
        monkeypatch.setattr(store, "_read_records", read)
        records, store._latest = read(kind, **only), present
        build(scene, "Borea", "C1")
        store._latest = old
        return records

    monkeypatch.setattr(store, "_read_records", read_and_be_overtaken)
    realm = store.load()
    assert len(realm.works) == 2
    assert_is_stored(realm)


def test_a_revision_that_left_no_trail_has_everything_read_again(scene):
    Holding.objects.filter(pk="B1").update(name="Old Wood")
    Head.objects.update(revision="from an older version")
    assert store.load().holdings["B1"].name == "Old Wood"
