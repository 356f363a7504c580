"""A small realm for the map's tests: two countries with a forest between them, over a sea."""

from dataclasses import dataclass
from itertools import product

from club.models import Country, User
from club.viewer import SYSTEM
from realm import commands, store
from realm.rules.atlas import SetMap
from realm.rules.founding import Found
from realm.rules.grid import Grid, Terrain, hex_name
from tests.factories import UserFactory


@dataclass
class Side:
    id: int
    liaison: User


def play(command):
    return commands.execute(command, SYSTEM)


def settle():
    """Aster holds A1 to C4 and D2, and Bryn J1 to L4 and I2. E to H are forest, and row 7 sea."""
    terrain = {
        hex_name(column, row): (
            Terrain.SEA if row == 7 else Terrain.FOREST if 5 <= column <= 8 else Terrain.HILLS
        )
        for column, row in product(range(1, 13), range(1, 8))
    }
    play(SetMap(version=store.save_map(Grid(terrain, labels={"F6": "Old Mill"}))))
    sides = []
    for name, capitol, columns, spur in (("Aster", "B2", "ABC", "D2"), ("Bryn", "K2", "JKL", "I2")):
        country = Country.with_fresh_arms(name)
        country.save()
        block = [f"{column}{row}" for column, row in product(columns, "1234")]
        land = tuple(dict.fromkeys([capitol, *block, spur]))
        play(Found(country=country.pk, name=name, land=land))
        sides.append(Side(country.pk, UserFactory(liaison_for=country)))
    return sides
