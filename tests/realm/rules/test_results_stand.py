"""T8 as a property: no filing between a result and the close changes what that result gives."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import date
from types import SimpleNamespace

import pytest

from club.refusals import Refusal
from realm.rules import docket, engine, searches
from realm.rules.building import Build, PutWorkFirst
from realm.rules.command import COMMANDS, Filing, Right
from realm.rules.founding import ProposeLand
from realm.rules.money import AskForCoin, DropCoinRequest, PayInCoin, SendMoney
from realm.rules.passage import AskPassage
from realm.rules.prizes import AwardPrize, PlacePrize
from realm.rules.recall import StandIn
from realm.rules.records import BattleKind, Purpose, WarStage
from realm.rules.reference import PrizeKind, Reward
from realm.rules.seasons import OrderUpkeep
from realm.rules.seats import RerouteMove
from realm.rules.state import Stamp
from realm.rules.turn import CloseEvent
from realm.rules.war.declarations import DropPeaceOffer
from realm.rules.war.standing_orders import DropStandingOrder, LeaveStandingOrder
from realm.selectors import sight
from tests.realm.rules import random_play
from tests.realm.rules.test_random_campaigns import Campaign

SEEDS = range(8)
STEPS = 300
FILINGS = 80
PRIZES = [
    Reward(PrizeKind.STONES, 1_000),
    Reward(PrizeKind.MINE),
    *(Reward(PrizeKind.ASSET, asset=asset) for asset in ("fort", "village", "caravel")),
]


def any_filing(dice, realm):
    """Adds the rarer kinds to `random_play.filing`, and aims them at the battles."""
    battle = dice.choice(docket.battles(realm))
    me = dice.choice((*battle.sides, dice.choice(sorted(realm.countries))))
    if dice.random() < 0.65:
        return random_play.filing(dice, realm, me)

    def mine(table):
        return dice.choice([k for k, r in sorted(table.items()) if r.country == me] or ["none"])

    near = dice.choice((battle.at, *realm.grid.neighbours(battle.at)))
    own = dice.choice(sorted(holding.at for holding in realm.land_of(me)))
    war = battle.war or "none"
    kind, fields = dice.choice(
        [
            (PlacePrize, {"prize": mine(realm.prizes), "at": battle.at}),
            (PlacePrize, {"prize": mine(realm.prizes), "at": near}),
            (Build, {"asset": "village", "at": own}),
            (PutWorkFirst, {"work": mine(realm.works)}),
            (AskForCoin, {"stones": 1_000}),
            (DropCoinRequest, {"request": mine(realm.coin_requests)}),
            (SendMoney, {"to": dice.choice(battle.sides), "stones": 1_000}),
            (PayInCoin, {"stones": 1_000}),
            (AskPassage, {"of": battle.sides[0]}),
            (OrderUpkeep, {"hexes": (own,)}),
            (RerouteMove, {}),
            (ProposeLand, {"land": (near,)}),
            (DropPeaceOffer, {"war": war}),
            (LeaveStandingOrder, {"war": war, "stop": True}),
            (DropStandingOrder, {"war": war}),
            (StandIn, {"at": battle.at, "leader": None}),
        ]
    )
    return kind(country=me, **fields)


def played(realm, command, dice):
    after = realm.draft(stamp=Stamp(f"{dice.getrandbits(64):x}"))
    engine.play(after, command)
    return after


def given(realm):
    """Closes the event, and gives what came of its battles, and what each loser was sacked of."""
    results = {battle.at: battle.outcome for battle in docket.battles(realm)}
    # A standing order is the country's own next move, and no part of the result.
    after = realm.draft(standing_orders={})
    close = CloseEvent(turn=realm.clock.current, event=0, day=date(2000, 1, 1), results=results)
    engine.play(after, close)
    fought = [p for at, there in searches.searching(realm).items() if at in results for p in there]
    facts = {"results": results, "escapes": after.escapes}
    facts["rests"] = [after.rests.get(party.leader.player) for party in fought if party.leader]
    facts["prizes"] = [after.prizes.get(party.id) for party in fought]
    facts["at sea"] = [news.text for news in after.news if news.topic == "sea"]
    for battle in docket.battles(realm):
        changed_hands = after.owner(battle.at) != realm.owner(battle.at)
        war = after.wars.get(battle.war)
        facts[battle.at] = (
            changed_hands and after.holdings[battle.at],
            war and (war.stage, war.turn, war.lost),
            [after.ships[ship].at for ship in battle.ships if ship in after.ships],
        )
    loot = Counter()
    for posting in after.postings:
        if "sacked the Treasury" in posting.why:
            loot[posting.source] += posting.stones
    return facts, loot


def refusal_code(realm, command):
    try:
        engine.play(realm.draft(stamp=Stamp("0")), command)
    except Refusal as refusal:
        return refusal.code
    return None


def seen_by(country, realm):
    flags = ("is_impartial", "is_officer", "is_referee", "sees_hidden")
    liaison = SimpleNamespace(user_id=0, sees=country.__eq__, **dict.fromkeys(flags, False))
    return sight.visible(liaison, realm).draft(dates={})


def at_the_walls(dice, realm, battle):
    """Random wars seldom reach a Treasury or a Capitol, so a field battle is moved on to one."""
    realm, war = realm.draft(), realm.wars[battle.war]
    realm.change(realm.holdings[battle.at], structure="castle")
    defender = realm.change(realm.countries[battle.sides[1]], treasury=battle.at)
    if war.stage is WarStage.COUNTER_FIELD:
        realm.change(war, stage=WarStage.COUNTER_SIEGE)
    elif dice.random() < 0.7:
        realm.change(war, stage=WarStage.SIEGE)
    else:
        realm.change(defender, capitol=battle.at)
        realm.change(war, stage=WarStage.TRAPPED)
    return realm


def as_an_invasion(realm, battle):
    """An invasion of monsters is as rare, since it needs an escape first."""
    realm = realm.draft()
    for party in searches.searching(realm)[battle.at]:
        realm.change(party, purpose=Purpose.MONSTERS, leader=None)
    return realm


def dockets(seed):
    """Each locked event of a random campaign, with every result recorded and prizes in hand."""
    campaign, done = Campaign(seed), 0
    for _ in range(STEPS):
        campaign.step(rulings=0)
        realm, dice = campaign.realm, campaign.dice
        if docket.battles(realm) and realm.clock.current != done:
            done = realm.clock.current
            for battle in docket.battles(realm):
                if battle.kind is BattleKind.FIELD and dice.random() < 0.5:
                    realm = at_the_walls(dice, realm, battle)
                elif battle.kind is BattleKind.SEARCH and dice.random() < 0.25:
                    realm = as_an_invasion(realm, battle)
            engine.apply_consequences(realm := realm.draft())
            for _ in range(30):  # Some stones are paid for the next event before any result.
                with suppress(Refusal):
                    realm = played(realm, random_play.filing(dice, realm), dice)
            for country in realm.countries:
                for reward in PRIZES:
                    prize = AwardPrize(country=country, reward=reward, reason="A quest")
                    realm = played(realm, prize, dice)
            for battle in docket.battles(realm):
                while (
                    outcome := docket.judged(realm, battle, random_play.outcome(dice, battle))
                ).postponed:
                    pass
                realm = played(realm, docket.ReportResult(at=battle.at, outcome=outcome), dice)
            if docket.battles(realm):
                yield dice, realm


def file_at_random(dice, realm, met):
    facts, loot = given(realm)
    met |= {battle.kind for battle in docket.battles(realm)} | ({"loot"} if loot else set())
    for _ in range(FILINGS):
        filing = any_filing(dice, realm)
        met.add(type(filing))
        try:
            after, code = played(realm, filing, dice), None
        except Refusal as refusal:
            after, code = None, refusal.code
        if filing.right is Right.LIAISON:
            # So the refusal depends on nothing that is secret from the filer.
            foreseen = refusal_code(seen_by(filing.country, realm), filing)
            assert (foreseen == "result_recorded") == (code == "result_recorded"), filing
        if code == "result_recorded":
            met.add(f"refused {filing.kind}")
        if after:
            new_facts, new_loot = given(after)
            assert new_facts == facts, filing
            # Only stones that come in may change a sack, and none may leave.
            came_in = sum(p.stones for p in after.postings if p.sink in loot)
            for loser, stones in loot.items():
                assert stones <= new_loot[loser] <= stones + came_in, filing
            realm, loot = after, new_loot


def test_no_filing_between_a_result_and_the_close_changes_what_it_gives():
    met = set()
    for seed in SEEDS:
        for dice, realm in dockets(seed):
            file_at_random(dice, realm, met)
    # So that the campaigns prove something.
    for_countries = (Right.LIAISON, Right.OFFICER_FOR_COUNTRY)
    kinds = {k for k in COMMANDS.values() if issubclass(k, Filing) and k.right in for_countries}
    refused = ("cease", "offer_peace", "recall", "stand_in", "place_prize", "build", "send_money")
    assert {*kinds, *BattleKind, "loot", *(f"refused {kind}" for kind in refused)} - met == set()


def test_the_first_edition_did_not_have_this_property():
    def file_under_the_first_edition():
        for dice, realm in dockets(0):
            file_at_random(dice, realm.draft(clock=replace(realm.clock, edition=1)), set())

    with pytest.raises(AssertionError, match=r"^\w+\(.*country="):
        file_under_the_first_edition()
