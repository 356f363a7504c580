"""House charts. The rulebook names a Mine & Ruins Chart and a Monster Encounter Chart, and prints
neither. Each is one d20, and a low roll finds nothing. Encounters are sized for a party of three:
add a monster for each two members beyond that.
"""

from collections.abc import Iterator
from dataclasses import replace

from realm.rules.grid import Terrain
from realm.rules.reference import Chart, ChartRow, PrizeKind, Reward

# fmt: off
_MONSTERS = {
    Terrain.HILLS: [
        (7, 8, "Sheep rustlers", "3 bandits with short weapons. The last one standing runs."),
        (9, 10, "Wolf pack", "4 wolves with a dagger in each hand. They go for whoever strays."),
        (11, 12, "Goblin foragers", "5 goblins with daggers. Any hit fells one."),
        (13, 14, "Toll knight", "1 knight in armour and 2 squires. He offers single combat first."),
        (15, 16, "Barrow wights", "2 wights. Each rises once more, after a count of 30."),
        (17, 18, "Gnoll raiders", "4 gnolls, one with a bow, who fall back and strike again."),
        (19, 19, "Hill giant", "1 giant with a great club, felled by 8 hits. He cannot run."),
        (20, 20, "The Barrow King", "1 king, felled by 6 hits, and 3 wights who fall when he does."),
    ],
    Terrain.WASTELAND: [
        (5, 7, "Carrion pickers", "3 scavengers with knives and 1 shield. They can be bribed."),
        (8, 10, "Restless dead", "6 skeletons who only walk. A hit to a limb does nothing."),
        (11, 12, "Giant scorpions", "2 scorpions with a sword and a spear each. The spear’s hit is mortal."),
        (13, 14, "Ash cultists", "3 cultists, and 1 Mage of rank 2 whom they guard."),
        (15, 16, "Ghoul pack", "4 ghouls with daggers. Each stops to feed on the fallen for a count of 10."),
        (17, 18, "Deserters", "4 soldiers with shields, who fight in line."),
        (19, 19, "Dust wraith", "1 wraith, felled by 5 hits. It returns unless its grave flag is pulled."),
        (20, 20, "Lich of the waste", "1 Mage of rank 6, and 4 skeletons who rise while it stands."),
    ],
    Terrain.FOREST: [
        (6, 7, "Wild boars", "3 boars with two daggers each. They charge in straight lines."),
        (8, 9, "Outlaw band", "2 archers and 2 swordsmen, who start hidden."),
        (10, 11, "Giant spiders", "3 spiders. Whoever is hit on a leg is webbed for a count of 10."),
        (12, 13, "Orc hunters", "4 orcs with spears and axes."),
        (14, 15, "Mother bear", "1 bear, felled by 6 hits, who never goes 20 paces from her den."),
        (16, 17, "Fey court", "3 sprites, and 1 Druid of rank 3. They ask a riddle, then fight."),
        (18, 19, "Werewolves", "2 werewolves, felled by 4 hits each, whose limbs heal at a count of 20."),
        (20, 20, "Waking oak", "1 oak with two long swords, felled by 10 hits or 2 Fireballs, and 2 dryads."),
    ],
    Terrain.MOUNTAINS: [
        (5, 6, "Kobold miners", "6 kobolds with daggers. They rout when four are down."),
        (7, 8, "Brigands of the pass", "4 brigands, one with a bow, holding a narrow way."),
        (9, 10, "Harpies", "3 harpies with javelins. Only missiles reach one until she has thrown."),
        (11, 12, "Ogre brothers", "2 ogres with great weapons, felled by 4 hits each."),
        (13, 14, "Claim jumpers", "3 dwarves in armour, with shields, who will not give ground."),
        (15, 16, "Cave troll", "1 troll, felled by 6 hits, who rises unless all the party strikes it down."),
        (17, 19, "Orc warband", "5 orcs, and a chief in armour. They fall back if he falls."),
        (20, 20, "Young dragon", "1 dragon played by 3, felled by 12 hits, with 3 Fireballs."),
    ],
}

_MINES = {
    Terrain.HILLS: [(17, 18, "Tin workings", 1_500), (19, 20, "Iron mine", 0)],
    Terrain.WASTELAND: [(20, 20, "Salt pans", 0)],
    Terrain.FOREST: [(19, 19, "Bog iron", 1_000), (20, 20, "Amber pits", 0)],
    Terrain.MOUNTAINS: [(14, 17, "Iron mine", 0), (18, 19, "Silver lode", 4_000),
                        (20, 20, "Gold vein", 6_000)],
}

_RUINS: dict[Terrain, list[tuple[int, int, str, int | str]]] = {
    Terrain.HILLS: [(14, 15, "Old barrow", 2_500), (16, 16, "Fallen watchtower", "tower")],
    Terrain.WASTELAND: [(13, 16, "Buried caravan", 2_500), (17, 18, "Sunken temple", 7_500),
                        (19, 19, "Dead king’s vault", 15_000)],
    Terrain.FOREST: [(15, 17, "Overgrown shrine", 2_500), (18, 18, "Forsaken hamlet", "village")],
    Terrain.MOUNTAINS: [(11, 12, "Hermit’s hoard", 5_000), (13, 13, "Broken beacon", "tower")],
}
# fmt: on


def rows() -> Iterator[ChartRow]:
    def row(chart: Chart, terrain: Terrain, low: int, high: int, name: str) -> ChartRow:
        key = f"house-{chart}-{terrain}-{low}"
        return ChartRow(id=key, chart=chart, terrain=terrain, low=low, high=high, name=name)

    for terrain, encounters in _MONSTERS.items():
        for low, high, name, note in encounters:
            yield replace(row(Chart.MONSTERS, terrain, low, high, name), note=note)
        for low, high, name, income in _MINES[terrain]:
            yield replace(row(Chart.FINDS, terrain, low, high, name), mine=income)
        for low, high, name, prize in _RUINS[terrain]:
            reward = (
                Reward(PrizeKind.STONES, prize)
                if isinstance(prize, int)
                else Reward(PrizeKind.ASSET, asset=prize)
            )
            yield replace(row(Chart.FINDS, terrain, low, high, name), reward=reward)
