"""What each setting is called, how its value reads, and which values can be played (A1)."""

from calendar import day_name as day_names
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from club.refusals import Refusal
from club.text import count, listing
from realm.rules import ledger
from realm.rules.reference import RULEBOOK, Settings
from realm.rules.season_dates import day_name, in_year

LONGEST_LOCK_DAYS = 60
LOCK_WEEKDAYS = ("not set", *day_names)
LARGEST_PARTY = 500
HIGHEST_RANK = 100
MOST_POINTS = 100
MOST_SEASONS = 52
LONGEST_WORD = 40


class FigureGroup(StrEnum):
    WORDS = "Names"
    MONEY = "Money and seasons"
    FOUNDING = "Founding and lapse"
    TRAVEL = "Marching and sailing"
    SEARCHES = "Land Searches"
    WAR = "War"
    FIELD = "On the field"
    MAGIC = "Magic"
    EVENTS = "Events"


@dataclass(frozen=True)
class Figure:
    """The description of one field of `Settings`."""

    label: str
    ruling: str
    group: FigureGroup
    words: Callable[[Settings, Any], str]
    limits: tuple[int, int] | None = None
    """The least and the most, for a number that is not an amount of money."""
    house: bool = False
    """Whether the rulebook leaves it to the club."""

    @property
    def is_money(self) -> bool:
        return self.words is Settings.money


def class_name(key: str) -> str:
    return key.replace("-", " ").title()


def _leaders(settings: Settings, ranks: dict[str, int]) -> str:
    """Who may lead, as in "a Ranger of rank 3 or more, or a Scout of rank 5 or more"."""
    return ", or ".join(
        f"{'an' if key.startswith(tuple('aeiou')) else 'a'} {class_name(key)} "
        f"of rank {rank} or more"
        for key, rank in ranks.items()
    )


def classes(keys: Iterable[str], last: str = "and") -> str:
    """As in "Druids, Hunters and Rangers"."""
    return listing(("Thieves" if k == "thief" else f"{class_name(k)}s" for k in keys), last)


def share(percent: int) -> str:
    return {10: "a tenth", 25: "a quarter", 50: "half"}.get(percent, f"{percent}%")


def _unit(noun: str, plural: str = "") -> Callable[[Settings, int], str]:
    return lambda settings, number: count(number, noun, plural)


def _as(template: str) -> Callable[[Settings, Any], str]:
    return lambda settings, value: template.format(value)


def _each(say: Callable[[Any], str]) -> Callable[[Settings, Iterable[Any]], str]:
    return lambda settings, values: listing(map(say, values)) or "none"


def _terrain(settings: Settings, points: dict[str, int]) -> str:
    return listing(f"{terrain} {points[terrain]}" for terrain in RULEBOOK.terrain_points)


_G, _money, _TEXT, _PERCENT = FigureGroup, Settings.money, _as("“{}”"), _as("{}%")
_HEXES, _EVENTS, _MEMBERS = _unit("hex", "hexes"), _unit("campaign event"), _unit("member")
_POINTS, _FEET, _SPEEDS = _unit("point"), _unit("foot", "feet"), (1, MOST_POINTS)

# fmt: off
FIGURES = {
    "money_singular": Figure("Name of one unit of money", "M1", _G.WORDS, _TEXT),
    "money_plural": Figure("Name of the money", "M1", _G.WORDS, _TEXT),
    "forbidden_region": Figure("Region where no country may be founded", "F1", _G.WORDS, _TEXT),

    "season_dates": Figure("Dates of the seasons", "M2", _G.MONEY, _each(day_name)),
    "hex_income": Figure("Income of a hex each season", "M3", _G.MONEY, _money),
    "mine_income": Figure("Usual income of a mine", "M7", _G.MONEY, _money, house=True),
    "transfer_percent": Figure("Share of its coffers that a country may send between events",
                               "M5", _G.MONEY, _PERCENT, (0, 100)),
    "coinage": Figure("Coin that the club owns", "M6", _G.MONEY, _money, house=True),
    "coin_percent": Figure("Share of the club’s coin that a country may draw between events",
                           "M6", _G.MONEY, _PERCENT, (0, 100)),

    "founding_hexes": Figure("Size of a new country", "F1", _G.FOUNDING, _HEXES, (1, 200)),
    "founding_radius": Figure("Furthest that a new country’s hex may be from its Capitol",
                              "F1", _G.FOUNDING, _HEXES, (0, 50)),
    "founding_grant": Figure("Grant to a new country", "F1", _G.FOUNDING, _money),
    "founding_criteria": Figure("Checklist for a new country", "F1", _G.FOUNDING, _each(str),
                                house=True),
    "most_liaisons": Figure("Most liaisons that a country may have",
                            "F1", _G.FOUNDING, _unit("liaison"), (1, 20)),
    "lapse_members": Figure("Members that a country must bring to a campaign event",
                            "F2", _G.FOUNDING, _MEMBERS, (1, 100)),
    "lapse_events": Figure("Campaign events in a row with too few members before a country lapses",
                           "F2", _G.FOUNDING, _EVENTS, (1, 1_000)),

    "march_points": Figure("Points that a party marches each event",
                           "V1", _G.TRAVEL, _POINTS, _SPEEDS),
    "terrain_points": Figure("Points to enter a hex", "V1", _G.TRAVEL, _terrain),
    "swift_points": Figure("Points that a swift party marches each event",
                           "V2", _G.TRAVEL, _POINTS, _SPEEDS),
    "swift_classes": Figure("Classes in a swift party", "V2", _G.TRAVEL,
                            lambda settings, keys: classes(keys)),
    "ship_points": Figure("Hexes that a ship sails each event", "H1", _G.TRAVEL, _HEXES, _SPEEDS),
    "ship_leg": Figure("Fare for each event that a ship carries a party", "H2", _G.TRAVEL, _money),

    "basic_party": Figure("Size of a basic party", "S1", _G.SEARCHES, _MEMBERS, (1, LARGEST_PARTY)),
    "search": Figure("Land Search with a basic party", "S1", _G.SEARCHES, _money),
    "extra_searcher": Figure("Each further member of a search", "S1", _G.SEARCHES, _money),
    "monster_invasion": Figure("Invasion of monsters", "S4", _G.SEARCHES, _money),
    "leader_ranks": Figure("Who may lead a search", "S2", _G.SEARCHES, _leaders),
    "borrowed_leaders": Figure("A leader may be borrowed from another country", "S2", _G.SEARCHES,
                               lambda settings, allowed: "yes" if allowed else "no"),
    "leader_rest": Figure("Campaign events that a leader rests after a search",
                          "S2", _G.SEARCHES, _EVENTS, (0, 100)),
    "killed_leader_rest": Figure("Campaign events that a leader rests after being killed",
                                 "S2", _G.SEARCHES, _EVENTS, (0, 100)),

    "declare_war": Figure("Declaration of war", "W1", _G.WAR, _money),
    "press_on": Figure("Pressing on, for each hex", "W6", _G.WAR, _money),
    "counterattack": Figure("Counterattack, for each hex", "W7", _G.WAR, _money),
    "allies_per_surcoat": Figure("Allies that attackers may bring for each member in a surcoat",
                                 "W10", _G.WAR, _unit("ally", "allies"), (0, 100)),
    "bouts_to_win": Figure("Bouts that a side must win to take a battle of a war",
                           "W4", _G.WAR, _unit("bout"), (1, 3)),

    "escape_feet": Figure("Feet from the monsters at which a leader has escaped",
                          "S4", _G.FIELD, _FEET, (1, 10_000)),
    "deck_gap_feet": Figure("Feet of water between two ships", "H4", _G.FIELD, _FEET, (0, 100)),
    "planks": Figure("Planks on a ship", "H4", _G.FIELD, _unit("plank"), (0, 100)),
    "plank_feet": Figure("Greatest width of a plank, in feet", "H4", _G.FIELD, _FEET, (1, 100)),
    "swimming_armour": Figure("Highest armour class that a warrior can swim in",
                              "H4", _G.FIELD, _as("AC {}"), (0, 100)),
    "gate_bolts": Figure("Lightning Bolts that break a gate",
                         "W5", _G.FIELD, _unit("Lightning Bolt"), (1, 100)),
    "gate_blows": Figure("Blows of a ram that break a gate",
                         "W5", _G.FIELD, _unit("blow"), (1, 100)),

    "magic_points_per_rank": Figure("Magic points for each rank",
                                    "G2", _G.MAGIC, _POINTS, (1, MOST_POINTS)),
    "held_spell_steps": Figure("Steps that a caster may take while holding a spell",
                               "G2", _G.MAGIC, _unit("step"), (0, 100)),
    "fewer_words_rank": Figure("Rank from which a spell needs fewer words",
                               "G4", _G.MAGIC, _as("rank {}"), (1, HIGHEST_RANK)),

    "lock_days": Figure("Days from the end of an event to the next deadline", "T2", _G.EVENTS,
                        _unit("day"), (0, LONGEST_LOCK_DAYS), house=True),
    "lock_weekday": Figure("Or a deadline on this weekday before the event", "T2", _G.EVENTS,
                           lambda settings, day: LOCK_WEEKDAYS[day], (0, 7), house=True),
    "lock_hour": Figure("Hour of the deadline on that weekday", "T2", _G.EVENTS, _as("{:02}:00"),
                        (0, 23), house=True),
    "lock_hours_before": Figure("Or a deadline this many hours before the event", "T2", _G.EVENTS,
                                lambda settings, hours: f"{hours} h" if hours else "not set",
                                (0, 24 * LONGEST_LOCK_DAYS), house=True),
}
# fmt: on
"""Every field of `Settings`, in the order in which pages list them."""


def say(settings: Settings, name: str) -> str:
    """A setting's value in words, such as "13 hexes"."""
    return FIGURES[name].words(settings, getattr(settings, name))


def require_playable(settings: Settings) -> None:
    for name, fault in faults(settings):
        raise Refusal("bad_setting", f"{FIGURES[name].label}: {fault}", "A1")
    for name, figure in FIGURES.items():
        if figure.is_money:
            ledger.require_amount(getattr(settings, name), least=0)


def faults(settings: Settings) -> Iterator[tuple[str, str]]:
    """Each setting whose value would break the game, and why."""
    for name, figure in FIGURES.items():
        value = getattr(settings, name)
        if figure.limits and not figure.limits[0] <= value <= figure.limits[1]:
            yield name, "It must be from {:,} to {:,}.".format(*figure.limits)
        if figure.group is FigureGroup.WORDS and not _is_name(value):
            yield name, f"It must be one line of 1 to {LONGEST_WORD} characters."
    radius = settings.founding_radius
    if settings.founding_hexes > (room := 1 + 3 * radius * (radius + 1)):
        fit = f"There is room for only {count(room, 'hex', 'hexes')} within {radius} of a Capitol"
        yield "founding_hexes", f"{fit}, so no country could be founded."
    if settings.lock_weekday and settings.lock_hours_before:
        yield "lock_hours_before", "Set either a weekday or a number of hours, but not both."
    if settings.swift_points < settings.march_points:
        yield "swift_points", "A swift party cannot be slower than any other party."
    if settings.terrain_points.keys() != RULEBOOK.terrain_points.keys():
        yield "terrain_points", f"Give points only for {listing(RULEBOOK.terrain_points)}."
    if not all(1 <= points <= MOST_POINTS for points in settings.terrain_points.values()):
        yield "terrain_points", f"Each terrain must cost from 1 to {MOST_POINTS} points."
    if not settings.swift_classes:
        yield "swift_classes", "Name at least one. For no advantage, give them the usual points."
    if not settings.leader_ranks:
        yield "leader_ranks", "At least one class must be able to lead, or nobody could search."
    if not all(1 <= rank <= HIGHEST_RANK for rank in settings.leader_ranks.values()):
        yield "leader_ranks", f"Each rank must be from 1 to {HIGHEST_RANK}."
    if not 1 <= len(settings.season_dates) <= MOST_SEASONS:
        yield "season_dates", f"There must be from 1 to {MOST_SEASONS} seasons in a year."
    for month_day in settings.season_dates:
        try:
            in_year(month_day)
        except ValueError:
            yield "season_dates", f"“{month_day}” is not a month and day of every year, like 05-25."


def _is_name(text: str) -> bool:
    return bool(text.strip()) and len(text) <= LONGEST_WORD and text.isprintable()
