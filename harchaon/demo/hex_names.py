"""The names that the demo's countries give to their hexes."""

from harchaon.demo.simulation import Simulation
from realm.rules.grid import Terrain, in_order
from realm.rules.naming import NameHex

_CAPITOLS = ("Highgate", "Kingsrest", "Saint Oswin’s Seat", "Thornhold", "Larkspire", "Greywatch")
_BY_TERRAIN = {
    Terrain.FOREST: ("Old Wood", "Hartshaw", "The Whispering Pines", "Foxglove Chase", "Owlet"),
    Terrain.HILLS: ("Sheep’s Back", "Barrow Downs", "Windy Knoll", "Miller’s Rise", "Long Acre"),
    Terrain.MOUNTAINS: ("Crow’s Tooth", "Giant’s Stair", "Cold Pass", "The Anvil"),
    Terrain.WASTELAND: ("Ashfield", "The Bitter Flats", "Dead Man’s Mile", "Saltpan"),
}


def give_names(game: Simulation) -> None:
    """Each country names its Capitol and its two outermost hexes, while the names last."""
    realm, capitols = game.realm, iter(_CAPITOLS)
    unused = {terrain: iter(names) for terrain, names in _BY_TERRAIN.items()}
    for country in realm.living():
        land = in_order(h.at for h in realm.land_of(country.id) if h.at != country.capitol)
        names = {at: next(unused[realm.grid.terrain[at]], "") for at in (land[0], land[-1])}
        names[country.capitol] = next(capitols, "")
        for at, name in names.items():
            if name:
                game.run(NameHex(country=country.id, at=at, name=name))
