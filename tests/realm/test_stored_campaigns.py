"""Random campaigns through the real write path, and corrections of them."""

from dataclasses import fields
from random import Random

import pytest

from club.models import JournalEntry
from club.refusals import Refusal
from club.viewer import SYSTEM
from realm import audit, commands, history, store
from realm.models import LedgerEntry
from realm.rules.command import from_json
from realm.rules.corrections import Correct, can_be_struck
from realm.rules.state import State
from realm.selectors import corrections
from tests.factories import CountryFactory, EventFactory
from tests.realm.rules import random_play


def state_of(realm):
    return {part.name: getattr(realm, part.name) for part in fields(State)}


def campaign(seed, steps=130):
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
    return dice


def attempt(command):
    before, entries = state_of(store.load().draft()), JournalEntry.objects.count()
    try:
        commands.execute(command, SYSTEM)
    except Refusal:
        assert (state_of(store.load()), JournalEntry.objects.count()) == (before, entries)


def closes():
    for entry in history.entries().filter(kind="realm.close_event"):
        if (close := from_json("close_event", entry.payload)).results:
            yield entry, close


@pytest.fixture(autouse=True)
def same_dice(club, monkeypatch):
    """Ids and the realm's seed are random in use. Here they follow from the test's own seed."""
    dice = Random(0)
    monkeypatch.setattr(commands, "new_uid", lambda: f"{dice.getrandbits(64):016x}")
    monkeypatch.setattr(commands, "token_hex", lambda _: "seed")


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
    filings = [
        entry.uid
        for entry in history.entries()
        if can_be_struck(type(from_json(entry.kind.removeprefix("realm."), entry.payload)))
    ]
    struck = dice.sample(filings, 5)
    for strike in (True, False):
        for uid in struck:
            commands.execute(Correct(entry=uid, strike=strike, reason="Trying"), SYSTEM)
            assert audit.faults() == []
        if strike:
            assert state_of(store.load()) != state_of(before)
    after = store.read_afresh()
    # A hex that only the other past reached keeps its roll.
    after.contents = {at: after.contents[at] for at in before.contents}
    assert state_of(after) == state_of(before)
