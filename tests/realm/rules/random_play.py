"""Random commands for a small, crowded realm, most of them plausible and some not."""

from datetime import date
from random import Random

from realm.casebook.scene import grid_of
from realm.rules import docket, engine, house_charts, overrides
from realm.rules.adoption import AdoptCountry
from realm.rules.atlas import SetMap
from realm.rules.building import Build, Upgrade, WithdrawWork
from realm.rules.catalogue import RULEBOOK_ASSETS, OpenRealm
from realm.rules.charts import RollContents
from realm.rules.editions import NEWEST
from realm.rules.journeys import Reroute
from realm.rules.lapse import ConfirmLapse
from realm.rules.money import HandOverCoin, SendMoney
from realm.rules.naming import NameHex
from realm.rules.passage import EndPassage, GrantPassage
from realm.rules.prizes import AwardPrize, PlacePrize
from realm.rules.recall import Recall, StandIn
from realm.rules.records import BattleKind, Holding, Outcome, Person, WarStage, Way
from realm.rules.reference import RULEBOOK, PrizeKind, Reward, Settings
from realm.rules.search_queue import PutSearchFirst, QueueSearch, WithdrawQueuedSearch
from realm.rules.searches import InvadeMonsters, Search
from realm.rules.seasons import RefuseUpkeep, SettleSeason
from realm.rules.seats import MoveCapitol, MoveTreasury, WithdrawMove
from realm.rules.ships import Anchor, Sail
from realm.rules.state import Realm
from realm.rules.transfers import AcceptOffer, OfferHex, OfferShip, WithdrawOffer
from realm.rules.turn import CloseEvent, LockEvent
from realm.rules.war.declarations import Cease, Counterattack, DeclareWar, OfferPeace, PressOn
from realm.rules.war.standing_orders import LeaveStandingOrder

GRID = grid_of("""
    h h h f h h h ~
    h h h h m h h ~
    ~ ~ ~ ~ ~ ~ ~ ~
    h h f h h h w h
    h m h h h h h h
""")
LAND = [at for at in GRID.terrain if GRID.is_land(at)]
SEA = [at for at in GRID.terrain if GRID.is_sea(at)]
REALMS = {
    1: ("A1 A2 B1 B2", "A3 B3"),
    2: ("C1 C2 D1 D2", "C3 D3"),
    3: ("G1 G2 F1 F2", "F3 H2"),
    4: ("D5 D4 C4 E4", "E3"),
}
ASSETS = [asset.key for asset in RULEBOOK_ASSETS]


def opening(ids=None, version=1):
    """The commands that lay the realm out."""
    yield SetMap(version=version)
    for number, (land, fleet) in REALMS.items():
        country = ids[number] if ids else number
        capitol, castle, tower, plain = land.split()
        yield AdoptCountry(
            country=country,
            name=f"Country {number}",
            capitol=capitol,
            treasury=castle if number % 2 else capitol,
            founding=(capitol,),
            holdings=(
                Holding(at=capitol, owner=country, structure="castle", settlement="city"),
                Holding(at=castle, owner=country, structure="castle"),
                Holding(at=tower, owner=country, structure="tower"),
                Holding(at=plain, owner=country),
            ),
            coffers=150_000,
            ships=tuple((at, "caravel") for at in fleet.split()),
        )


def new_realm():
    realm = Realm(maps={1: GRID})
    first = OpenRealm(
        seed="seed",
        first_season=date(2030, 5, 25),
        settings=Settings(coinage=100_000),
        assets=RULEBOOK_ASSETS,
        chart_rows=tuple(house_charts.rows()),
        edition=NEWEST,
    )
    for command in (first, *opening()):
        engine.play(realm, command)
    return realm


def outcome(dice: Random, battle, settings=RULEBOOK):
    sides = list(battle.sides)
    winner = sides[0] if dice.random() < 0.7 else dice.choice(sides)
    some = tuple(side for side in sides if dice.random() < 0.3)
    if dice.random() < 0.1:
        return Outcome(postponed=True)
    if battle.war:
        bouts = (winner,) * settings.bouts_to_win
        return Outcome(absent=some) if len(some) == 2 else Outcome(bouts=bouts)
    if battle.kind is BattleKind.SEA:
        return Outcome(winner=None if len(some) == 2 else winner, sunk=some)
    if dice.random() < 0.5:
        return Outcome(escaped=tuple(side for side in sides if side not in some), killed=some)
    return Outcome(winner=winner)


def next_step(dice: Random, realm, event=0):
    """Locks the event, or closes it."""
    turn = realm.clock.current
    if not realm.clock.locked:
        return LockEvent(turn=turn)
    return CloseEvent(
        turn=turn,
        event=event,
        day=date(2000, 1, 1),  # Before any season, so that none holds the event up.
        results={
            battle.at: outcome(dice, battle, realm.settings) for battle in docket.battles(realm)
        },
        kinds={battle.at: battle.kind for battle in docket.battles(realm)},
        attendance={c.id: 0 if c.name == "Country 4" else 3 for c in realm.living()},
    )


def season(realm):
    return SettleSeason(day=realm.clock.next_season)


def filing(dice: Random, realm, country=None):
    def pick(choices, otherwise="none"):
        choices = sorted(choices)
        return dice.choice(choices) if choices else otherwise

    me, other = country or pick(realm.countries), pick(realm.countries)
    own = pick((h.at for h in realm.land_of(me)), "A1")
    theirs = pick((at for at in realm.holdings if realm.owner(at) != me), "A1")
    empty = pick(set(LAND) - realm.holdings.keys(), "A1")
    ship = pick(s.id for s in realm.ships.values() if s.owner == me)
    war = pick(w.id for w in realm.live_wars(me))
    lost = pick((at for w in realm.live_wars(me) for at in w.lost), "A1")
    way = {"ship": ship} if dice.random() < 0.35 else {"swift": dice.random() < 0.2}
    leader = Person(
        player=dice.randint(1, 6), character=1, name="Robin", country=me, calling="ranger", rank=3
    )
    price, asset = dice.choice((0, 4_000)), dice.choice(ASSETS)

    def mine(table):
        return pick(key for key, record in table.items() if record.country == me)

    escape = realm.escapes.get(mine(realm.escapes))
    choices = [
        (4, Search, {"at": empty, "leader": leader, **way}),
        (1, QueueSearch, {"at": empty, "leader": leader, **way}),
        (0.5, PutSearchFirst, {"search": mine(realm.queued_searches)}),
        (0.5, WithdrawQueuedSearch, {"search": mine(realm.queued_searches)}),
        (3, InvadeMonsters, {"at": escape.at if escape else empty}),
        (3, DeclareWar, {"at": theirs, **way}),
        (9, PressOn, {"at": theirs, **way}),
        (6, Counterattack, {"at": lost, **way}),
        (1, Cease, {"war": war}),
        (1, OfferPeace, {"war": war}),
        (0.5, NameHex, {"at": own, "name": "Old Wood"}),
        (1, LeaveStandingOrder, {"war": war, "targets": dice.choice(((), (theirs,)))}),
        (1, Recall, {"party": mine(realm.parties)}),
        (1, Reroute, {"party": mine(realm.parties)}),
        (
            2,
            Build,
            {
                "asset": asset,
                "at": dice.choice((own, dice.choice(SEA))),
                "queue": dice.random() < 0.3,
            },
        ),
        (2, Upgrade, {"asset": asset, "at": own}),
        (1, WithdrawWork, {"work": mine(realm.works)}),
        (3, Sail, {"ship": ship, "to": dice.choice(SEA)}),
        (1, Anchor, {"ship": ship}),
        (2, GrantPassage, {"to": other, "over": dice.choice(list(Way))}),
        (2, EndPassage, {"passage": pick(realm.passages)}),
        (1, OfferHex, {"to": other, "at": own, "price": price}),
        (1, OfferShip, {"to": other, "ship": ship, "price": price}),
        (4, AcceptOffer, {"offer": pick(realm.offers)}),
        (1, WithdrawOffer, {"offer": pick(realm.offers)}),
        (1, MoveCapitol, {"to": own, "treasury_stays": dice.random() < 0.5}),
        (1, MoveTreasury, {"to": own}),
        (1, WithdrawMove, {}),
        (1, SendMoney, {"to": other, "stones": dice.choice((0, 5_000, 30_000))}),
        (1, HandOverCoin, {"stones": 4_000}),
        (1, RefuseUpkeep, {"at": own}),
        (
            1,
            PlacePrize,
            {"prize": mine(realm.prizes), "at": dice.choice((own, empty, dice.choice(SEA)))},
        ),
    ]
    ((_, kind, fields),) = dice.choices(choices, [weight for weight, _, _ in choices])
    return kind(country=me, **fields)


def ruling(dice: Random, realm):
    """Something that the Marshall does, overrides above all."""
    country, at = dice.choice(sorted(realm.countries)), dice.choice(LAND)
    owner, why = dice.choice((None, country)), {"reason": "Because"}
    party = dice.choice([*(p for _, p in sorted(realm.parties.items())), None])
    war = dice.choice([*realm.live_wars(), None])
    held = sorted(holding.at for holding in realm.land_of(country)) or ["A1"]
    reward = Reward(dice.choice(list(PrizeKind)), 1_000, dice.choice(ASSETS))
    return dice.choice(
        [
            ConfirmLapse(country=country),
            AwardPrize(country=country, reward=reward, **why),
            RollContents(at=party.target if party else at, **why),
            StandIn(
                at=party.target if party else at,
                country=party.country if party else country,
                leader=None,
            ),
            overrides.OverrideHex(
                at=at, owner=owner, structure=dice.choice((None, "tower", "castle")), **why
            ),
            overrides.OverrideShip(at=dice.choice(SEA), owner=owner, asset="frigate", **why),
            overrides.OverrideCoffers(country=country, stones=dice.choice((0, 90_000)), **why),
            overrides.OverrideSeats(
                country=country, capitol=dice.choice(held), treasury=dice.choice(held), **why
            ),
            overrides.OverrideParty(
                country=party.country if party else country,
                party=party.id if party else "none",
                points_left=dice.choice((None, 0, 9)),
                **why,
            ),
            overrides.OverrideWar(
                war=war.id if war else "none",
                stage=dice.choice(list(WarStage)),
                target=dice.choice(sorted(realm.holdings)),
                turn=dice.choice((None, realm.clock.current)),
                **why,
            ),
        ]
    )
