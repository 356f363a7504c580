from collections import Counter

import pytest

from realm.map.generator import generate
from realm.rules.grid import HARCHAON_HILL, Terrain, position


def test_a_seed_always_gives_the_same_map_and_another_seed_another():
    assert generate(7, 30, 20) == generate("7", 30, 20) != generate(8, 30, 20)


@pytest.mark.parametrize(("columns", "rows"), [(12, 12), (30, 22), (80, 12)])
@pytest.mark.parametrize("seed", range(6))
def test_a_map_has_every_terrain_a_sea_all_round_and_room_for_countries(seed, columns, rows):
    grid = generate(seed, columns, rows)
    shares = Counter(grid.terrain.values())
    assert shares.keys() == set(Terrain)
    assert shares.total() == columns * rows
    assert 0.35 < shares[Terrain.SEA] / shares.total() < 0.45
    for at in filter(grid.is_land, grid.terrain):
        column, row = position(at)
        assert 1 < column < columns and 1 < row < rows
    assert set(grid.regions.values()) == {HARCHAON_HILL}
    assert {grid.terrain[at] for at in grid.regions} == {Terrain.WASTELAND}

    free = {at for at in grid.terrain if grid.is_land(at) and at not in grid.regions}
    countries = 0
    for capitol in sorted(free):
        land = {capitol} & free
        for _ in range(3):
            land |= {near for at in land for near in grid.neighbours(at) if near in free}
        if len(land) >= 13:
            free -= set(sorted(land, key=lambda at: (grid.distance(at, capitol), at))[:13])
            countries += 1
    assert countries >= columns * rows // 50


def test_a_size_out_of_range_is_refused():
    with pytest.raises(ValueError, match="from 12 to 250"):
        generate(1, 5, 40)
