"""A correction replays once, outside the lock, keeps few states and stores little."""

import json
from itertools import product
from weakref import ref

import pytest
from django.db import connection

from club.refusals import Refusal
from club.viewer import SYSTEM
from realm.models import Head, Holding, Snapshot
from realm.rules.charts import EnterDice
from realm.rules.corrections import Correct, digests, replay
from realm.rules.money import SendMoney
from realm.selectors import audit, corrections
from realm.selectors.replay import history, rewriting
from realm.services import commands
from realm.storage import snapshots, store
from tests.realm.test_corrections import CONQUEST, entry_of, won_by


@pytest.fixture
def scene(realm_case):
    return realm_case(CONQUEST)


@pytest.fixture
def played(monkeypatch):
    """Each command as it is played, whether the lock is held, and how many states are alive."""
    log, states, play = [], [], replay.Replay.play
    outside = len(connection.savepoint_ids)

    def watch(self, entry):
        step = play(self, entry)
        states.append(ref(self.realm))
        alive = len({id(state()) for state in states if state()})
        log.append((type(entry.command), len(connection.savepoint_ids) > outside, alive))
        return step

    monkeypatch.setattr(replay.Replay, "play", watch)
    return log


def gift(scene):
    scene.run(SendMoney(country=scene.id("Avalon"), to=scene.id("Borea"), stones=7))


def coffers(scene):
    return [country.coffers for country in store.read_afresh().living()]


def test_confirming_plays_only_what_came_after_the_preview(scene, played):
    scene.then("[{event: {times: 3}}]")
    corrections.preview(won_by(scene, "Borea"), SYSTEM)
    assert len(played) > 20
    assert not any(locked or alive > 6 for _, locked, alive in played)
    played.clear()
    gift(scene)
    scene.run(won_by(scene, "Borea"))

    assert [step[:2] for step in played] == [(SendMoney, False)] * 2
    assert (coffers(scene), audit.faults()) == ([69_993, 90_007], [])


def test_a_preview_shares_the_records_that_it_leaves_as_they_are(scene):
    present = store.load()
    result = rewriting.worked_out(won_by(scene, "Borea"), SYSTEM).rewrite.result
    same = {at for at, held in result.holdings.items() if held is present.holdings[at]}
    equal = {at for at, held in result.holdings.items() if held == present.holdings[at]}
    assert same == equal == {"A1", "D1"}


def test_only_what_arrives_during_the_replay_is_played_under_the_lock(scene, played):
    def meanwhile(done, total):
        if done == 2:
            gift(scene)

    commands.execute(won_by(scene, "Borea"), SYSTEM, progress=meanwhile)
    assert [kind for kind, locked, _ in played if locked] == [SendMoney] * 2
    assert (coffers(scene), audit.faults()) == ([69_993, 90_007], [])


@pytest.mark.parametrize("same_key", [False, True], ids=["another correction", "a double tap"])
def test_a_correction_that_is_overtaken_replays_again_or_gives_the_first_answer(scene, same_key):
    correction, sent = won_by(scene, "Borea"), []
    other = correction if same_key else won_by(scene, "Borea", at="C1", turn=2)

    def meanwhile(done, total):
        if not sent:
            sent.append(commands.execute(other, SYSTEM, key="a key" if same_key else None))

    receipt = commands.execute(correction, SYSTEM, key="a key", progress=meanwhile)
    assert (receipt == sent[0], history.corrections().count()) == (same_key, 2 - same_key)
    assert (coffers(scene), audit.faults()) == ([70_000, 90_000], [])


def test_a_second_tap_that_waited_for_the_first_ones_lock_gets_its_answer(scene, monkeypatch):
    correction, sent, worked_out = won_by(scene, "Borea"), [], rewriting.worked_out

    def after_the_first_tap(*args):
        monkeypatch.setattr(rewriting, "worked_out", worked_out)
        sent.append(commands.execute(correction, SYSTEM, key="a key"))
        return worked_out(*args)

    monkeypatch.setattr(rewriting, "worked_out", after_the_first_tap)
    assert [commands.execute(correction, SYSTEM, key="a key")] == sent
    assert history.corrections().count() == 1


def test_a_row_changed_by_hand_after_the_preview_still_stops_the_correction(scene):
    corrections.preview(won_by(scene, "Borea"), SYSTEM)
    Holding.objects.filter(at="D1").update(mine=500)
    Head.objects.update(revision="changed")
    with pytest.raises(Refusal, match="other holdings than the realm has now"):
        scene.run(won_by(scene, "Borea"))


@pytest.mark.parametrize("previewed", [False, True])
def test_a_party_that_now_arrives_sooner_finds_the_dice_entered_later(realm_case, previewed):
    scene = realm_case("""
        map: h h
        countries: {Avalon: {land: [A1]}}
        house_charts: true
        steps: [{search: {by: Avalon, at: B1}}]
    """)
    scene.run(Correct(entry=entry_of("search"), strike=True, reason="Never filed"))
    scene.then("[{lock: {}}]")
    restore = Correct(entry=entry_of("search"), reason="It was filed")
    if previewed:
        corrections.preview(restore, SYSTEM)
    scene.run(EnterDice(at="B1", finds=19, monsters=20))
    scene.run(restore)

    assert [party.target for party in scene.realm.parties.values()] == ["B1"]
    assert (scene.realm.contents["B1"].dice, audit.faults()) == ((19, 20), [])


def test_a_preview_is_not_carried_on_once_it_is_old(scene, played, monkeypatch):
    corrections.preview(won_by(scene, "Borea"), SYSTEM)
    once = len(played)
    monkeypatch.setattr(rewriting, "KEPT_FOR", 0)
    scene.run(won_by(scene, "Borea"))
    assert len(played) == 2 * once


def test_corrections_store_patches_and_the_replaced_snapshots_can_still_be_read(scene):
    whole = Snapshot.objects.get(moment="close", turn=2)
    scene.run(won_by(scene, "Borea"))
    scene.run(won_by(scene, "Avalon"))
    first, lost, restored = Snapshot.objects.filter(entry=whole.entry)

    owners = [snapshots.read(each).owner("C1") for each in (first, lost, restored)]
    assert tuple(owners) == scene.ids(["Avalon", "Borea", "Avalon"])
    assert len(restored.data) < 40 < len(lost.data) < len(whole.data) / 3


def test_reading_and_patching_in_turn_gives_what_starting_afresh_gives(scene):
    scene.then("[{event: {times: 2}}]")
    stored = list(Snapshot.objects.order_by("pk"))
    assert len({snapshot.data for snapshot in stored}) > 5
    states = [snapshots.read(snapshot) for snapshot in stored]
    reader, patcher = snapshots.Reader(), snapshots.Patcher()
    for first, second in product(range(len(stored)), repeat=2):
        whole, other = reader.whole(stored[first]), states[second]
        assert not digests.changes(whole, states[first])
        patch = json.loads(patcher.patch(whole, other))
        assert patch["parts"].keys() == digests.changes(whole, other).keys()
        assert patch == json.loads(snapshots.Patcher().patch(whole, other))
