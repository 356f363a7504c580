"""Seeded campaigns of random commands, checked after every one."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from club.refusals import Refusal
from realm.rules import engine, figures, invariants
from realm.rules.amendments import enacting
from realm.rules.amendments.record import AmendmentStatus
from realm.rules.building import Build
from realm.rules.command import from_json
from realm.rules.records import BattleKind, WarStage
from realm.rules.searches import Search
from realm.rules.seasons import RefuseUpkeep
from realm.rules.seats import MoveTreasury
from realm.rules.state import TABLES, Account, Stamp
from tests.plain_words import unreadable
from tests.realm.rules import random_amendments, random_play

SEEDS = range(20)
STEPS = 500


class Campaign:
    def __init__(self, seed):
        self.dice, self.realm = Random(seed), random_play.new_realm()
        self.balances, self.seen, self.said = Counter(), set(), set()
        self._post(self.realm)

    def _post(self, realm):
        for posting in realm.postings:
            assert posting.stones > 0
            self.balances[posting.source] -= posting.stones
            self.balances[posting.sink] += posting.stones

    def play(self, command):
        assert from_json(command.kind, command.to_json()) == command
        after = self.realm.draft(stamp=Stamp(f"{self.dice.getrandbits(64):x}"))
        receipt = engine.play(after, command)
        self.said |= {receipt.text, *(news.text for news in after.news)}
        self.said |= {posting.why for posting in after.postings}
        self._post(after)
        self.realm = after
        self.seen |= {war.stage for war in after.wars.values()}
        self.seen |= {battle.kind for battle in after.battles.values()}

        assert list(invariants.faults(after)) == []
        assert all(each.after_event >= after.clock.current for each in enacting.coming(after))
        assert all(c.coffers == self.balances[c.id] for c in after.countries.values())
        held = sum(offer.price for offer in after.offers.values() if offer.turn is not None)
        assert held == self.balances[Account.ESCROW]

    def attempt(self, command):
        try:
            self.play(command)
        except Refusal as refusal:
            self.said.add(refusal.message)

    def step(self, rulings=0.05):
        roll = self.dice.random()
        if roll < 0.1:  # A lock or a close is never refused.
            self.play(random_play.next_step(self.dice, self.realm))
        elif roll < 0.11:
            self.play(random_play.season(self.realm))
        elif roll < 0.11 + rulings:
            self.attempt(random_play.ruling(self.dice, self.realm))
        else:
            self.attempt(random_play.filing(self.dice, self.realm))


def test_random_campaigns_keep_the_realm_sound_and_every_event_closes():
    seen = set()
    for seed in SEEDS:
        campaign = Campaign(seed)
        for _ in range(STEPS):
            campaign.step(rulings=0.1 * (seed % 2))
        assert campaign.realm.clock.closed > 10
        assert unreadable(campaign.said) == []
        seen |= campaign.seen
    # So that the campaigns prove something. Two wars for one hex are too rare to count on.
    assert seen | {WarStage.DISPLACED} == {*WarStage, *BattleKind}


def test_random_campaigns_stay_sound_while_every_setting_is_amended():
    amended, statuses = set(), set()
    for seed in range(8):
        campaign = Campaign(seed)
        for _ in range(STEPS):
            if campaign.dice.random() < 0.12:
                campaign.attempt(random_amendments.amendment(campaign.dice, campaign.realm))
            campaign.step()
        realm = campaign.realm
        assert realm.clock.closed > 10 and list(figures.faults(realm.settings)) == []
        assert unreadable(campaign.said) == []
        statuses |= {each.status for each in realm.amendments.values()}
        amended |= {
            name
            for each in realm.amendments.values()
            if each.status is AmendmentStatus.ENACTED and each.after_event and each.new_settings
            for name in figures.FIGURES
            if getattr(each.old_settings, name) != getattr(each.new_settings, name)
        }
    assert amended == figures.FIGURES.keys()
    assert statuses >= set(AmendmentStatus) - {AmendmentStatus.DROPPED}


def _without_order(realm):
    works = {key: replace(work, order=0) for key, work in realm.works.items()}
    return {table: getattr(realm, table) for table in TABLES.values()} | {"works": works}


def _independent(command):
    """T4: only ships and wars care who filed first."""
    if isinstance(command, Build):
        return command.at in random_play.LAND
    return isinstance(command, Search | MoveTreasury | RefuseUpkeep) and not getattr(
        command, "ship", None
    )


@pytest.mark.parametrize("seed", range(12))
def test_the_order_of_independent_filings_changes_nothing(seed):
    campaign = Campaign(seed)
    for _ in range(seed * 5):
        campaign.step()
    drawn = [random_play.filing(campaign.dice, campaign.realm) for _ in range(400)]
    filings = [(Stamp(f"{n:x}"), c) for n, c in enumerate(drawn) if _independent(c)]

    def outcome(countries):
        realm, dice, filed = campaign.realm, Random(seed), 0
        for stamp, command in sorted(filings, key=lambda f: countries.index(f[1].country)):
            try:
                engine.play(after := realm.draft(stamp=stamp), command)
            except Refusal:
                continue
            realm, filed = after, filed + 1
        for _ in range(8):
            engine.play(realm := realm.draft(), random_play.next_step(dice, realm))
        assert filed > 1
        return _without_order(realm)

    assert outcome([1, 2, 3, 4]) == outcome([4, 3, 2, 1])
