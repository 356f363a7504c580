"""An event's battles as the club's members see them, and what a head count would allow."""

from collections.abc import Set
from dataclasses import dataclass
from datetime import datetime, timedelta

from club.events.replies import HeadCount, head_counts, takes_replies
from club.models import Club, Event
from club.text import count, listing
from club.viewer import Viewer
from realm.models import BattleCall, BattleTime
from realm.rules import docket, muster
from realm.rules.grid import Hex
from realm.rules.records import Battle, CountryId, Muster
from realm.rules.state import Realm
from realm.selectors import battles, calendar, sight
from realm.storage import store


def times(event: Event, club: Club) -> dict[Hex, datetime]:
    """A time on a day that the event has since lost is left out."""
    first = club.date_of(event.starts_at)
    return {
        row.at: datetime.combine(first + timedelta(days=row.day), row.time, club.zone)
        for row in BattleTime.objects.filter(event=event, day__lt=event.days)
    }


def calls(realm: Realm) -> set[tuple[CountryId, Hex]]:
    return set(BattleCall.objects.filter(turn=realm.clock.current).values_list("country", "at"))


def told_sides(battle: Battle, called: set[tuple[CountryId, Hex]]) -> list[CountryId]:
    """The sides whose members may know of the battle."""
    public = docket.in_the_open(battle)
    return [side for side in battle.sides if public or (side, battle.at) in called]


def fought_at(realm: Realm, event: Event) -> list[Battle]:
    """Only the locked event has battles."""
    found = docket.battles(realm)
    return found if found and event == calendar.current_event() else []


@dataclass(frozen=True)
class EventBattle:
    at: Hex
    title: str
    sides: str
    starts_at: datetime | None
    is_own: bool
    """The viewer's country fights in it."""
    may_set_time: bool
    may_call: bool
    """The viewer is the liaison of a side whose members have not been told of it."""


def listed(viewer: Viewer, club: Club, event: Event) -> list[EventBattle]:
    """In order of time. It reads the whole state, because `sight` shows a member no search."""
    realm = store.load()
    return _described(realm, fought_at(realm, event), viewer, viewer.countries, club, event)


def wanted_for(
    whole: Realm, viewer: Viewer, own: Set[CountryId], club: Club, event: Event
) -> list[EventBattle]:
    """Those of the viewer's `own` countries, at the locked event. It makes two queries at most."""
    theirs = [battle for battle in docket.battles(whole) if not own.isdisjoint(battle.sides)]
    return [row for row in _described(whole, theirs, viewer, own, club, event) if row.is_own]


def _described(
    realm: Realm,
    fought: list[Battle],
    viewer: Viewer,
    own: Set[CountryId],
    club: Club,
    event: Event,
) -> list[EventBattle]:
    if not fought:
        return []
    called = set() if all(map(docket.in_the_open, fought)) else calls(realm)
    starts, found = times(event, club), []
    for battle in fought:
        told, runs = told_sides(battle, called), sight.runs_battle(viewer, battle)
        known = [
            side for side in battle.sides if viewer.sees(side) or (side in told and side in own)
        ]
        public = docket.in_the_open(battle)
        if not (known or runs or (public and viewer.sees_map(club))):
            continue
        names = map(realm.name, battle.sides if public or runs else known)
        found.append(
            EventBattle(
                at=battle.at,
                title=docket.title(battle),
                sides=" against ".join(names) if public else listing(names),
                starts_at=starts.get(battle.at),
                is_own=not own.isdisjoint(known),
                may_set_time=runs and viewer.is_officer,
                may_call=viewer.liaison_for in battle.sides and viewer.liaison_for not in told,
            )
        )
    return sorted(found, key=lambda row: (row.starts_at is None, row.starts_at or event.starts_at))


@dataclass(frozen=True)
class CountryStrength:
    replies: HeadCount
    allies: list[str]
    """A sentence for each of its battles."""


def strengths(viewer: Viewer, club: Club, event: Event) -> list[CountryStrength]:
    """W10, if all who are going wear a surcoat. It never uses another country's replies."""
    counts = head_counts(viewer, event) if takes_replies(club, event) else []
    if not counts:
        return []
    realm = sight.visible(viewer)
    fought = fought_at(realm, event)
    return [
        CountryStrength(heads, _allies(realm, fought, heads) if event.land_play else [])
        for heads in counts
        if heads.going or heads.maybe or heads.not_going or heads.country.pk == viewer.liaison_for
    ]


def _allies(realm: Realm, fought: list[Battle], heads: HeadCount) -> list[str]:
    country, going = heads.country.pk, len(heads.going)
    own = [battle for battle in fought if country in battle.sides]
    if not own:
        allies = count(going * realm.settings.allies_per_surcoat, "ally", "allies")
        return [f"In an attack, {going} in surcoats could bring {allies}."]
    return [f"{docket.title(b)}: {_limit(realm, b, country, going)}." for b in own]


def _limit(realm: Realm, battle: Battle, country: CountryId, going: int) -> str:
    side = next(side for side in battles.sides(realm, battle) if side.id == country)
    limits = [] if side.most is None else [max(0, side.most - going)]
    expected = {country: Muster(country=country, surcoats=going)}
    allowed = muster.allies_allowed(realm, battle, country, expected)
    if allowed is not None:
        limits.append(allowed)
    if limits:
        return f"{going} in surcoats could bring {count(min(limits), 'ally', 'allies')}"
    if side.allies != "match":
        return "there is no limit on allies"
    walls = f", and {side.extra} more for the walls" if side.extra else ""
    return f"one ally for each attacker beyond your {going}{walls}"
