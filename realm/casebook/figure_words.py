"""The club's figures in words, under the names that the rulings and the newcomer's guide use."""

from club.models import Club
from club.text import count, listing
from realm.rules import building, figures, lapse, search_queue
from realm.rules.catalogue import RULEBOOK_ASSETS
from realm.rules.figures import FIGURES, FigureGroup, say
from realm.rules.reference import CASTLE, CITY, Asset, AssetKind, Settings
from realm.rules.state import Realm
from realm.rules.war import standing_orders


def catalogue_of(realm: Realm) -> dict[str, Asset]:
    """By kind and then by cost. A realm that is not yet open will have the rulebook's."""
    assets = realm.assets.values() or RULEBOOK_ASSETS
    ordered = sorted(assets, key=lambda asset: (list(AssetKind).index(asset.kind), asset.cost))
    return {asset.key: asset for asset in ordered}


def figure_words(realm: Realm, club: Club) -> dict[str, str]:
    """Every public setting, and the phrases that are worked out from them or the catalogue."""
    settings, assets = realm.settings, catalogue_of(realm)
    words = {
        name: getattr(settings, name) if figure.group is FigureGroup.WORDS else say(settings, name)
        for name, figure in FIGURES.items()
        if name != "coinage"
    }
    land_income = settings.founding_hexes * settings.hex_income
    seat_income = sum(assets[key].income - assets[key].upkeep for key in (CASTLE, CITY))
    return words | {
        "lock_time": _lock_time(settings),
        "longest_lock_days": str(figures.LONGEST_LOCK_DAYS),
        "longest_build_queue": str(building.LONGEST_QUEUE),
        "longest_search_queue": str(search_queue.LONGEST_QUEUE),
        "largest_party": str(figures.LARGEST_PARTY),
        "most_targets": str(standing_orders.MOST_TARGETS),
        "lapse_warning": count(lapse.warned_from(settings), "campaign event"),
        "new_country_income": settings.money(max(0, land_income + seat_income)),
        "leader_country": (
            "The leader may be a member of any country."
            if settings.borrowed_leaders
            else "The leader must be a member of the searching country."
        ),
        "siege_allies": " ".join(
            _defences(asset) for asset in assets.values() if asset.kind == AssetKind.STRUCTURE
        ),
        "ship_capacities": " ".join(
            f"The {asset.name} carries up to {count(asset.capacity, 'person', 'people')}."
            for asset in assets.values()
            if asset.kind == AssetKind.SHIP
        ),
        "rank_ladder": _rank_ladder(club),
    }


def _lock_time(settings: Settings) -> str:
    if settings.lock_weekday:
        return f"on the {say(settings, 'lock_weekday')} before it, at {say(settings, 'lock_hour')}"
    if settings.lock_hours_before:
        return f"{count(settings.lock_hours_before, 'hour')} before it starts"
    return f"{say(settings, 'lock_days')} after the previous one ended"


def _defences(structure: Asset) -> str:
    extra, shelter = structure.extra_defenders, structure.shelter
    allies = count(extra, "ally", "allies") if extra else "no allies"
    room = "" if shelter is None else f", and shelters {count(shelter, 'defender')}"
    return f"The {structure.name} adds {allies}{room}."


def _rank_ladder(club: Club) -> str:
    step = count(club.credits_per_rank, "more credit")
    if not club.rank_ladder:
        return f"Each new rank needs {step}."
    ladder = listing(map(str, club.rank_ladder))
    return f"The next ranks need {ladder} credits in total, and each rank after that needs {step}."
