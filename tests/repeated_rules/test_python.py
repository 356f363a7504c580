"""The server's half of vectors.yaml."""

from types import SimpleNamespace

import pytest

from club.text import fold
from magic.rules import count_words, pools
from realm.map.drawing.geometry import Layout
from realm.rules import muster
from realm.rules.grid import Stagger, hex_name, parse_hex, position
from realm.rules.records import Muster
from realm.selectors import battles
from tests.repeated_rules.vectors import each, each_battle


@each("hex_names", "typed, expected")
def test_a_hex_is_read_as_typed(typed, expected):
    if expected is None:
        with pytest.raises(ValueError, match="is not a hex"):
            parse_hex(typed)
    else:
        name = parse_hex(typed)
        assert [*position(name), name] == expected


@each("hexes", "stagger, at, centre, neighbours")
def test_a_hex_lies_among_its_neighbours(stagger, at, centre, neighbours):
    layout, (x, y) = Layout(Stagger(stagger)), centre
    assert layout.centre(at) == layout.nearest(x + 24, y - 24) == (x, y)
    assert [hex_name(*place) for place in layout.stagger.around(position(at))] == neighbours


@each_battle
def test_a_side_is_held_to_its_allies_and_its_ship(realm_case, battle):
    realm = realm_case(battle["case"]).realm
    (fight,) = realm.battles.values()
    for own, attackers, allowed, over in battle["rows"]:
        side = battles.sides(realm, fight)[1 if attackers else 0]
        assert {name: getattr(side, name) for name in battle["terms"]} == battle["terms"]

        def is_refused(surcoats, allies, side=side, attackers=attackers):
            counts = {fight.sides[0]: attackers, side.id: (surcoats, allies)}
            musters = {c: Muster(country=c, surcoats=s, allies=a) for c, (s, a) in counts.items()}
            return any(muster.faults(realm, fight, musters))

        assert is_refused(*own) == bool(over)
        assert is_refused(own[0], allowed + 1)
        assert not allowed or not is_refused(own[0], allowed)


@each("folded_names", "name, expected")
def test_a_name_is_folded_for_searching(name, expected):
    assert fold(name) == expected


@each("word_counts", "text, expected")
def test_an_incantations_words_are_counted(text, expected):
    assert count_words(text) == expected


@each("pools", "total, day, expected")
def test_magic_points_are_spent_and_replenished(total, day, expected):
    pool = pools([SimpleNamespace(kind=kind, points=points) for kind, points in day], total)[-1]
    assert [pool.left, pool.in_land_event] == expected
