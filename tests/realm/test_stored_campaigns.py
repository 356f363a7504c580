"""Random campaigns through the real write path, and corrections of them."""

from collections import defaultdict
from dataclasses import fields, replace
from datetime import UTC, datetime
from random import Random

import pytest

from club.models import JournalEntry
from club.refusals import Refusal
from club.viewer import SYSTEM
from realm.models import LedgerEntry, Snapshot
from realm.rules import charts, docket
from realm.rules.command import from_json
from realm.rules.corrections import Correct, can_be_struck, replay
from realm.rules.state import State
from realm.selectors import audit, corrections
from realm.selectors.replay import history
from realm.services import commands
from realm.storage import store
from tests.factories import CountryFactory, EventFactory
from tests.realm.rules import random_amendments, random_play


def state_of(realm):
    return {part.name: getattr(realm, part.name) for part in fields(State)}


def campaign(seed, steps=130, then=lambda dice: None):
    dice = Random(seed)
    ids = {number: CountryFactory(pk=number).pk for number in random_play.REALMS}
    for command in random_play.opening(ids, store.save_map(random_play.GRID)):
        commands.execute(command, SYSTEM)
    for _ in range(steps):
        realm, roll = store.load(), dice.random()
        if roll < 0.15:
            commands.execute(random_play.next_step(dice, realm, EventFactory().pk), SYSTEM)
        elif roll < 0.17:
            commands.execute(random_play.season(realm), SYSTEM)
        else:
            attempt((random_play.ruling if roll < 0.22 else random_play.filing)(dice, realm))
        if dice.random() < 0.06:
            attempt(random_amendments.amendment(dice, store.load()))
        then(dice)
    return dice


def attempt(command):
    before, entries = state_of(store.load().draft()), JournalEntry.objects.count()
    try:
        commands.execute(command, SYSTEM)
    except Refusal as refusal:
        assert refusal.code != "replay_differs", refusal.message
        assert (state_of(store.load()), JournalEntry.objects.count()) == (before, entries)


def closes():
    for entry in history.entries().filter(kind="realm.close_event"):
        if (close := from_json("close_event", entry.payload)).results:
            yield entry, close


def filings(entries):
    return [
        entry.uid
        for entry in entries
        if can_be_struck(type(from_json(entry.kind.removeprefix("realm."), entry.payload)))
    ]


def at_the_table(dice, realm):
    """Dice, a change to the charts, or a referee's report."""
    if realm.clock.locked and realm.battles and dice.random() < 0.4:
        battle = realm.battles[dice.choice(sorted(realm.battles))]
        outcome = random_play.outcome(dice, battle, realm.settings)
        return docket.ReportResult(at=battle.at, outcome=outcome)
    wanted = sorted({*realm.contents, *(party.target for party in realm.parties.values())})
    at = dice.choice(wanted if wanted and dice.random() < 0.6 else random_play.LAND)
    filling = {"at": at, "reason": "Again" if at in realm.contents or dice.random() < 0.2 else ""}
    rolled = realm.contents.get(at)
    row = dice.choice(
        [r for _, r in sorted(realm.chart_rows.items()) if rolled and r.name == rolled.monsters]
        or [r for _, r in sorted(realm.chart_rows.items())]
    )
    return dice.choice(
        [
            charts.EnterDice(finds=dice.randint(1, 20), monsters=dice.randint(1, 20), **filling),
            charts.RollContents(**filling),
            charts.SetContents(monsters=dice.choice(("", "Bees")), mine=700, **filling),
            charts.SaveChartRow(row=replace(row, name=f"Beast {dice.randint(1, 999)}")),
        ]
    )


def correction(dice):
    closed = list(closes())
    filed = filings(history.entries().exclude(kind__contains="adopt"))  # The countries stay.
    if closed and dice.random() < 0.5:
        entry, _ = dice.choice(closed)
        fought = history.close_as_it_stands(entry.turn).fought
        results = {at: random_play.outcome(dice, fought[at]) for at in sorted(fought)}
        return Correct(entry=entry.uid, results=results, reason="Misheard")
    struck = sorted(history.revisions().struck)
    if struck and dice.random() < 0.3:
        return Correct(entry=dice.choice(struck), reason="It stands after all")
    return Correct(entry=dice.choice(filed or ["none"]), strike=True, reason="Never filed")


@pytest.fixture(autouse=True)
def same_dice(club, monkeypatch):
    """In use, ids and the realm's seed are random, and the first season depends on the date."""
    dice = Random(0)
    monkeypatch.setattr(commands, "new_uid", lambda: f"{dice.getrandbits(64):016x}")
    monkeypatch.setattr(commands, "token_hex", lambda _: "seed")
    commands.open_realm(now=datetime(2027, 1, 10, tzinfo=UTC))


@pytest.mark.parametrize("seed", range(3))
def test_correcting_a_result_to_what_it_was_changes_nothing(seed):
    campaign(seed)
    before, entries = state_of(store.load()), LedgerEntry.objects.count()
    assert state_of(store.read_afresh()) == before
    corrected = list(closes())[:4]
    assert corrected
    for entry, close in corrected:
        same = Correct(entry=entry.uid, results=close.results, reason="No change")
        assert not corrections.preview(same, SYSTEM)
        commands.execute(same, SYSTEM)
        assert (state_of(store.read_afresh()), LedgerEntry.objects.count()) == (before, entries)
    assert audit.faults() == []


@pytest.mark.parametrize("seed", range(3, 5))
def test_striking_declarations_and_restoring_them_leads_back_to_the_same_realm(seed):
    dice = campaign(seed)
    before = store.load()
    struck = dice.sample(filings(history.entries()), 5)
    for strike in (True, False):
        for uid in struck:
            commands.execute(Correct(entry=uid, strike=strike, reason="Trying"), SYSTEM)
            assert audit.faults() == []
        if strike:
            assert state_of(store.load()) != state_of(before)
    after = store.read_afresh().draft()
    # A hex that only the other past reached keeps its roll.
    after.contents = {at: after.contents[at] for at in before.contents}
    assert state_of(after) == state_of(before)


@pytest.mark.parametrize("seed", range(5, 8))
def test_a_journal_with_dice_and_corrections_replays_to_the_stored_state_from_any_snapshot(seed):
    held = defaultdict(set)

    def rolls():
        return {at: (c.dice, c.monsters, c.find) for at, c in store.load().contents.items()}

    def meddle(dice):
        if dice.random() < 0.35:
            attempt(at_the_table(dice, store.load()))
        for at, roll in rolls().items():
            held[at].add(roll)
        if dice.random() < 0.08:
            attempt(correction(dice))
            now = rolls()
            assert [at for at in held if now[at] not in held[at]] == [], "It was rolled again."

    campaign(seed, then=meddle)
    stored = state_of(store.read_afresh())
    assert history.corrections().count() >= 4
    assert any(contents.rerolls for contents in stored["contents"].values())
    for snapshot in Snapshot.objects.current():
        past = history.since(snapshot)
        assert state_of(replay.final(past, replay.run(past, past.revisions))) == stored
    standing = min(set(filings(history.entries())) - history.revisions().struck)
    commands.execute(Correct(entry=standing, reason="No change"), SYSTEM)
    assert state_of(store.read_afresh()) == stored
    assert audit.faults() == []
