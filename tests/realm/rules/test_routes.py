"""Routes, against a search that shares no code with them, not even which hexes touch."""

from math import dist, inf, sqrt
from random import Random

import pytest

from club.refusals import Refusal
from realm.rules import marching
from realm.rules.grid import Grid, Stagger, Terrain, hex_name
from realm.rules.records import CountryState, Holding, Passage, Way
from realm.rules.searches import InvadeMonsters
from realm.rules.state import Realm

COST = {"hills": 1, "wasteland": 1, "forest": 2, "mountains": 3}
US, FRIEND, FOE = 1, 2, 3


def centre(stagger, column, row):
    line, along = (column, row) if "columns" in stagger else (row, column)
    set_off = line % 2 == (1 if "odd" in stagger else 0)
    return line * sqrt(3) / 2, along + set_off / 2


def random_realm(stagger, dice):
    places = {
        hex_name(c, r): (c, r) for c in range(-2, 6) for r in range(-2, 5) if dice.random() < 0.95
    }
    terrain = {at: dice.choice(list(Terrain)) for at in places}
    realm = Realm(map_version=1, maps={1: Grid(terrain, stagger)})
    land = [at for at in places if terrain[at] != "sea"]
    for owner, at in zip([US] * 2 + [FRIEND] * 5 + [FOE] * 6, dice.sample(land, 13), strict=True):
        realm.put(CountryState(id=owner, name="", capitol=at, treasury=at, founding=(), since=1))
        realm.put(Holding(at=at, owner=owner))
    realm.put(Passage(id="p", over=Way.LAND, grantor=FRIEND, grantee=US, open=True))
    points = {at: centre(stagger, *place) for at, place in places.items()}
    touching = {(a, b) for a in land for b in land if 0 < dist(points[a], points[b]) < 1.01}
    return realm, land, touching


def bellman_ford(realm, land, touching):
    best = {at: 0 if realm.owner(at) == US else inf for at in land}
    for _ in land:
        for here, there in touching:
            if realm.owner(here) != FOE:
                best[there] = min(best[there], best[here] + COST[realm.grid.terrain[there]])
    return best


@pytest.mark.parametrize("stagger", Stagger)
@pytest.mark.parametrize("seed", range(6))
def test_every_route_is_legal_and_as_cheap_as_any(stagger, seed):
    realm, land, touching = random_realm(stagger, Random(seed))
    best = bellman_ford(realm, land, touching)
    assert marching.travel_points(realm, US) == {at: n for at, n in best.items() if n < inf}

    for at in (at for at in land if realm.owner(at) != US):
        expedition = InvadeMonsters(country=US, at=at)
        if best[at] == inf:
            with pytest.raises(Refusal, match="no open way"):
                expedition.plan(realm)
            continue
        journey = expedition.plan(realm)
        start, *entered = journey.way
        assert (realm.owner(start), entered[-1]) == (US, at)
        assert set(zip(journey.way, entered, strict=False)) <= touching
        assert all(realm.owner(step) != FOE for step in entered[:-1])
        assert journey.points == sum(COST[realm.grid.terrain[step]] for step in entered) == best[at]
