"""If its assumptions come true and rivals do nothing, a plan is what really happens."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from club.refusals import Refusal
from club.submissions import Submission
from realm.casebook.scene import hide
from realm.rules import docket
from realm.rules.plans import wording
from realm.rules.searches import Search
from realm.rules.state import Stamp
from realm.rules.transfers import AcceptOffer
from realm.selectors import calendar
from realm.selectors.plans import scenarios
from realm.services import land_events, plans, schedule
from tests.realm.rules import random_play

EVENTS = 8


def plan_at_random(avalon, dice):
    """Steps that would work, a few that would not, and some lost battles."""
    leaders = [avalon.scene.person(name) for name in ("Robin", "Avalon Ranger")]
    for turn in range(1, EVENTS + 1):
        realm, added = avalon.report().event(turn).outlook.opening.draft(), 0
        for _ in range(25):
            command = random_play.filing(dice, realm, avalon.country)
            if isinstance(command, Search):
                command = replace(command, leader=dice.choice(leaders))
            wanted = added < 2 and isinstance(command, wording.PLANNABLE)
            if wanted and (works(command, realm) or dice.random() < 0.02):
                plans.add_step(avalon.actor, avalon.plan, turn, command, f"{turn} {added}")
                added += 1
        for battle in avalon.report().event(turn).battles:
            if dice.random() < 0.3:
                plans.assume(
                    avalon.actor, avalon.plan, turn, battle.at, dice.choice(battle.choices)
                )


def works(command, realm):
    with suppress(Refusal):
        return command.apply(realm.draft(stamp=Stamp()))


def file_for_real(avalon, turn):
    """The plan's own button files the steps. One that it says would be refused really is."""
    scene = avalon.scene
    while due := avalon.report().event(turn).steps:
        if due[0].outlook.refusal:
            with pytest.raises(Refusal, match=re.escape(due[0].problem)):
                scene.run(due[0].outlook.step.command, "Avalon")
            plans.remove_step(avalon.actor, avalon.plan, due[0].id)
        else:
            plans.file_next_steps(avalon.actor, avalon.plan, Submission())
    for offer in scene.realm.offers.values():
        with suppress(Refusal):
            scene.file(AcceptOffer, "Borea", offer=offer.id)


def close_for_real(scene, planned):
    """The schedule settles any season and locks the event, and the battles go as assumed."""
    event = calendar.current_event()
    schedule.sweep(scene.now + timedelta(days=scene.realm.settings.lock_days, minutes=1))
    schedule.sweep(event.starts_at)
    scene.now = event.starts_at + timedelta(hours=6)
    assumed = {battle.at: battle.outcome for battle in planned.outlook.battles}
    assert [battle.at for battle in docket.battles(scene.realm)] == list(assumed)
    assert scene.club.date_of(event.starts_at) == planned.day
    land_events.close(scene.actor(), planned.turn, assumed, now=scene.now)


def on_the_map(realm):
    ships = sorted((ship.at, ship.asset, ship.owner) for ship in realm.ships.values())
    return dict(realm.holdings), ships, realm.clock.last_season


@pytest.mark.parametrize("seed", range(3))
def test_a_plans_dates_and_balances_come_true(avalon, scene, seed, monkeypatch):
    monkeypatch.setattr(scenarios, "YEAR", timedelta(weeks=2 * EVENTS))  # To keep it quick.
    for at in scene.realm.grid.terrain:
        if scene.realm.grid.is_land(at) and at not in scene.realm.holdings:
            hide(scene, at, monsters="Wolves", reason="As the plan assumes")
    plan_at_random(avalon, Random(seed))
    report, country = avalon.report(), avalon.country
    assert sum(not step.problem for step in report.steps) >= 5

    for planned in report.events[:EVENTS]:
        file_for_real(avalon, planned.turn)
        # A step that the button queued is paid for at the close before, so compare after filing.
        assert scene.realm.countries[country] == planned.outlook.opening.countries[country]
        close_for_real(scene, planned)
        assert on_the_map(scene.realm) == on_the_map(planned.outlook.closed)
    assert scene.realm.clock.last_season
