"""A hex in words, for its panel and for the map's table. They describe what the drawing shows."""

from dataclasses import dataclass

from realm.map.drawing.features import Arms, MapFeatures, is_built
from realm.rules import building, prizes
from realm.rules.grid import Hex
from realm.rules.state import Realm


@dataclass(frozen=True)
class HexDescription:
    at: Hex
    terrain: str
    region: str
    is_named_by_owner: bool
    owner: Arms | None
    features: list[str]
    news: list[str]


def describe(seen: Realm, on_map: MapFeatures, at: Hex) -> HexDescription:
    grid, holding = seen.grid, on_map.holdings.get(at)
    seats = {"Capitol": on_map.capitols, "Treasury": on_map.treasuries}
    features = [name for name, places in seats.items() if at in places]
    if holding:
        keys = filter(None, (holding.structure, holding.settlement))
        features += [on_map.assets[key].name for key in keys]
        if holding.mine is not None:
            features.append(f"Mine ({holding.mine:,} a season)")
    features += [
        f"{on_map.assets[ship.asset].name} of {on_map.arms[ship.owner].name}"
        for ship in on_map.ships
        if ship.at == at
    ]
    return HexDescription(
        at=at,
        terrain=grid.terrain[at].capitalize(),
        region=seen.settings.region_name(grid.regions.get(at, "")),
        is_named_by_owner=bool(holding and holding.name),
        owner=on_map.arms[holding.owner] if holding else None,
        features=features,
        news=_news(seen, on_map, at),
    )


def noteworthy(on_map: MapFeatures) -> set[Hex]:
    """The hexes that have more to tell than their terrain and their owner."""
    built = filter(is_built, on_map.holdings.values())
    found = {
        thing.at
        for things in (built, on_map.ships, on_map.works, on_map.battle_markers)
        for thing in things
    }
    found.update(on_map.hex_names)
    return found | {journey.route[end] for journey in on_map.journeys for end in (0, -1)}


def hidden_in(seen: Realm, at: Hex) -> list[str]:
    """S3: what an unclaimed hex holds, as far as the viewer knows."""
    contents = seen.contents.get(at)
    if contents is None or at in seen.holdings:
        return []
    found = [f"Monsters: {contents.monsters}." if contents.guarded else "No monsters."]
    if contents.mine is not None:
        found.append(f"{contents.find or 'A mine'}: {seen.settings.money(contents.mine)} a season.")
    if contents.reward and not contents.cleared:
        found.append(f"{contents.find or 'Ruins'}: {prizes.describe(seen, contents.reward)}.")
    return found


def _news(seen: Realm, on_map: MapFeatures, at: Hex) -> list[str]:
    news = [marker.what for marker in on_map.battle_markers if marker.at == at]
    for work in on_map.works:
        if work.at == at:
            when = seen.when(building.due(seen, work))
            news.append(
                f"Being built: {on_map.assets[work.asset].name}, to be finished at the end of "
                f"{when}."
            )
    for journey in on_map.journeys:
        who = f"The {journey.what} of {on_map.arms[journey.country].name}"
        if at == journey.route[-1]:
            news.append(f"{who} is due here: {journey.arrival}.")
        elif at in journey.route:
            verb = "is here" if at == journey.route[0] else "will pass"
            news.append(f"{who} {verb} on its way to {journey.route[-1]}: {journey.arrival}.")
    return news
