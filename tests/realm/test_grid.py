import pytest
from hypothesis import given
from hypothesis import strategies as st

from realm.rules.grid import Grid, Stagger, Terrain, hex_name, parse_hex, position

places = st.tuples(st.integers(-900, 900), st.integers(-900, 900))


@pytest.mark.parametrize("typed", ["C5", "c5", " c 5 ", "0305", "305", "3,5", "03.05", "003005"])
def test_a_hex_can_be_typed_in_many_ways(typed):
    assert parse_hex(typed) == "C5"


@pytest.mark.parametrize("typed", ["", "C", "5", "5C", "C5x", "٠٣٠٥"])
def test_other_text_is_no_hex(typed):
    with pytest.raises(ValueError, match="is not a hex"):
        parse_hex(typed)


def test_names_run_past_z_and_west_of_a():
    names = [hex_name(column, -1) for column in (27, 26, 23, 1, 0, -1)]
    assert names == ["AA-1", "Z-1", "W-1", "A-1", "W-A-1", "W-B-1"]


@given(places)
def test_a_name_gives_its_position_back(place):
    assert position(hex_name(*place)) == place


def test_even_columns_sit_lower():
    grid = Grid({hex_name(c, r): Terrain.HILLS for c in (1, 2, 3) for r in (1, 2)})
    assert grid.neighbours("B1") == ("A1", "A2", "B2", "C1", "C2")


@given(st.sampled_from(Stagger), places, places)
def test_distance_counts_steps_between_neighbours(stagger, start, end):
    nearest = min(stagger.distance(step, end) for step in stagger.around(start))
    assert stagger.distance(start, end) == (0 if start == end else nearest + 1)
