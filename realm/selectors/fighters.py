"""Who is at an event, who could fight or lead, and what looks wrong about it (T7, S2)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from django.db.models import Q, QuerySet

from club.models import Character, CheckIn, Club, Event
from realm.rules import docket, leaders, searches
from realm.rules.grid import Hex
from realm.rules.records import Battle, CountryId, Person
from realm.rules.state import Realm
from realm.selectors import event_battles, facts
from realm.storage import store


@dataclass(frozen=True)
class Turnout:
    """An event's check-ins."""

    characters: dict[int, dict[int, str]]
    """By player: the characters that they checked in as, with their names."""
    members: dict[CountryId | None, set[int]]
    """By country: its players."""
    days: int = 1
    battle_days: dict[Hex, date] = field(default_factory=dict)
    """The day of each battle that has been given a time, at an event of several days."""
    by_day: dict[date, "Turnout"] = field(default_factory=dict)

    def came_as(self, person: Person) -> bool:
        return person.character in self.characters.get(person.player, ())


def turnout(event: Event | None) -> Turnout:
    if event is None:
        return Turnout({}, {})
    found = _turnout_of(event.check_ins.all(), event.days)
    if event.days > 1:
        for at, start in event_battles.times(event, Club.current()).items():
            found.battle_days[at] = start.date()
        for day in set(found.battle_days.values()):
            found.by_day[day] = _turnout_of(event.check_ins.filter(day=day), 1)
    return found


def _turnout_of(check_ins: QuerySet[CheckIn], days: int) -> Turnout:
    found = Turnout({}, {}, days)
    rows = check_ins.values_list("player", "character", "character__name", "country")
    for player, character, name, country in rows:
        found.characters.setdefault(player, {})[character] = name
        found.members.setdefault(country, set()).add(player)
    return found


def roll_call(club: Club, attendance: Turnout, battle: Battle) -> list[Person]:
    """Every character of a player who checked in, the sides' members, and those already named."""
    named = {person.character: person for side in battle.musters for person in side.fighters}
    wanted = Q(player__in=attendance.characters) | Q(country__in=battle.sides)
    living = facts.people(Character.objects.filter(wanted, retired=False), club)
    people = {person.character: person for person in living} | named
    return sorted(people.values(), key=lambda person: person.name.casefold())


def _participants(realm: Realm) -> Iterator[tuple[Hex, Person]]:
    for at, parties in searches.searching(realm).items():
        yield from ((at, party.leader) for party in parties if party.leader)
    yield from _mustered(realm.battles.values())


def _mustered(battles: Iterable[Battle]) -> Iterator[tuple[Hex, Person]]:
    for battle in battles:
        yield from ((battle.at, person) for side in battle.musters for person in side.fighters)


def _after_merges(people: set[Person]) -> dict[Person, Person]:
    """Each person under the ids that they have now, since a party or muster keeps its old ones."""
    rows = Character.objects.filter(pk__in=[person.character for person in people])
    now: dict[int, dict[str, Any]] = {
        pk: {"character": merged_into or pk, "player": player}
        for pk, merged_into, player in rows.values_list("pk", "merged_into", "player")
    }
    return {person: replace(person, **now.get(person.character, {})) for person in people}


def flags_for_referee(realm: Realm, attendance: Turnout, at: Hex) -> list[str]:
    """Besides the referee's own battles, it counts those of wars and ships, which are public.

    Another referee's search is a secret, so a clash with one is left to the officers' desk.
    """
    public = filter(docket.in_the_open, store.load().battles.values())
    return flags(realm, attendance, public).get(at, [])


def flags(
    realm: Realm, attendance: Turnout, other_battles: Iterable[Battle] = ()
) -> dict[Hex, list[str]]:
    """Warnings by hex, for those who run the battles. They never block anything."""
    participants = list(_participants(realm)) if realm.clock.locked else []
    if not participants:
        return {}
    elsewhere = list(_mustered(other_battles))
    merged = _after_merges({person for _, person in (*participants, *elsewhere)})
    participants = [(at, merged[person]) for at, person in participants]
    hexes_by_player: dict[int, set[Hex]] = defaultdict(set)
    for at, person in (*participants, *((at, merged[person]) for at, person in elsewhere)):
        hexes_by_player[person.player].add(at)
    found: dict[Hex, list[str]] = defaultdict(list)
    for at, person in participants:
        found[at] += _clashes(person, attendance, at, hexes_by_player[person.player] - {at})
        day = attendance.battle_days.get(at)
        found[at] += _check_in_warnings(person, attendance.by_day[day] if day else attendance)
    for at, parties in searches.searching(realm).items():
        for leader in (party.leader for party in parties if party.leader):
            if (free := leaders.free_from(realm, leader.player)) > realm.clock.current:
                found[at].append(
                    f"{leader.name} is resting until {realm.when(free)}. Choose somebody else to "
                    "lead."
                )
    return {at: list(dict.fromkeys(words)) for at, words in found.items() if words}


def _clashes(person: Person, attendance: Turnout, at: Hex, others: set[Hex]) -> Iterator[str]:
    """T7. Two battles that have been put on different days do not clash."""
    day = attendance.battle_days.get(at)
    other_days = {attendance.battle_days.get(other) for other in others}
    if others and (attendance.days == 1 or (day and day in other_days)):
        yield f"{person.name} is also in another Land Event. The limit is one a day."
    elif others and None in {day, *other_days}:
        yield f"{person.name} is also in another Land Event. It must be on another day."


def _check_in_warnings(person: Person, attendance: Turnout) -> Iterator[str]:
    others = attendance.characters.get(person.player)
    if others and not attendance.came_as(person):
        yield f"{person.name}’s player checked in as {' and '.join(others.values())}."
    elif attendance.characters and not others:
        yield f"{person.name} has not checked in."
