"""Playing ahead on what one country may see."""

from datetime import date, timedelta
from random import Random

from realm.rules import look_ahead
from realm.rules.building import Build
from realm.rules.look_ahead import ComingEvent, PlannedStep
from realm.rules.records import BattleKind, Outcome
from realm.rules.turn import CloseEvent, LockEvent
from realm.rules.war.declarations import DeclareWar
from realm.selectors import sight
from tests.realm.rules import random_play
from tests.realm.rules.test_random_campaigns import Campaign


def fortnightly(realm, number, first=date(2030, 4, 7)):
    days = (first + timedelta(weeks=2 * n) for n in range(number))
    return [ComingEvent(realm.clock.current + n, day, day) for n, day in enumerate(days)]


def seen_by(country, realm):
    return sight.of_country(country, realm).frozen(dates={})


def test_a_fort_that_stands_before_the_season_pays_its_upkeep():
    seen = seen_by(1, random_play.new_realm())
    events, fort = fortnightly(seen, 6, date(2030, 3, 24)), seen.assets["fort"]
    steps = [PlannedStep("a", 1, Build(country=1, asset="fort", at="B2"))]

    without = list(look_ahead.play(seen, events))
    played = list(look_ahead.play(seen, events, steps))

    assert min(e.event.turn for e in played if e.closed.holdings["B2"].structure) == fort.events
    assert [e.event.turn for e in played if e.seasons] == [6]
    left = [run[-1].closed.countries[1].coffers for run in (without, played)]
    assert left[0] - left[1] == fort.cost + fort.upkeep


def test_a_refused_step_changes_nothing_and_play_goes_on():
    seen = seen_by(1, random_play.new_realm())
    steps = [PlannedStep(at, 1, Build(country=1, asset="village", at=at)) for at in ("G1", "B2")]

    first = next(look_ahead.play(seen, fortnightly(seen, 1), steps))

    assert [bool(result.refusal) for result in first.steps] == [True, False]
    assert list(first.opening.works) == ["B2"]


def test_the_next_season_is_reached_even_if_the_calendar_ends_before_it():
    seen = seen_by(1, random_play.new_realm())
    season = look_ahead.next_season(seen, [*fortnightly(seen, 2), ComingEvent(3)])
    assert (season.day, season.before.clock.closed) == (date(2030, 5, 25), 2)
    assert season.after.holdings == seen.holdings


def test_any_country_can_look_ahead_from_any_state():
    for seed in range(10):
        campaign, dice = Campaign(seed), Random(seed)
        for _ in range(8):
            for _ in range(25):
                campaign.step()
            me = dice.choice(campaign.realm.living()).id
            seen = seen_by(me, campaign.realm)
            events = fortnightly(seen, 6, seen.clock.next_season - timedelta(weeks=5))
            *_, last = look_ahead.play(seen, events, assume=look_ahead.wins_for(me))
            assert last.closed.clock.closed == seen.clock.closed + 6


def test_a_siege_between_other_countries_is_fought_at_a_locked_event():
    campaign = Campaign(0)
    campaign.play(DeclareWar(country=1, at="C2"))
    campaign.play(LockEvent(turn=1))
    won = {"C2": Outcome(bouts=(1, 1))}
    campaign.play(CloseEvent(turn=1, event=0, day=date(2030, 1, 1), results=won))
    campaign.play(LockEvent(turn=2))
    seen = seen_by(3, campaign.realm)

    first = next(look_ahead.play(seen, fortnightly(seen, 1)))

    assert [battle.kind for battle in first.battles] == [BattleKind.SIEGE]
    assert first.closed.owner("C2") == 2
