"""The realm's public past: each event's chronicle, the map as it stood, and the standings."""

from dataclasses import dataclass

from django.db.models import QuerySet

from club.models import Country, JournalEntry
from club.viewer import Viewer
from realm.models import ChronicleLine, LandEvent, Snapshot
from realm.rules.hex_names import given_name
from realm.rules.records import CountryId, Turn
from realm.rules.state import Realm
from realm.selectors import sight
from realm.storage import snapshots, store


def closed_events() -> QuerySet[LandEvent]:
    return LandEvent.objects.exclude(event=None).select_related("event")


def _closes(turn: Turn) -> QuerySet[Snapshot]:
    return Snapshot.objects.filter(moment=Snapshot.Moment.CLOSE, turn=turn)


def map_after(turn: Turn, before: JournalEntry | None = None) -> Realm | None:
    """As anyone could see it at an event's close. Even one's own old plans are left out.

    With `before`, it is the map that this correction replaced.
    """
    return _public(_closes(turn).filter(replaced_by=before).first())


def _moves_in() -> QuerySet[Snapshot]:
    return Snapshot.objects.current().filter(entry__kind=snapshots.MOVED_IN)


def first_turn() -> Turn:
    """Where the history starts. 0 stands for the realm as it was moved in."""
    return 0 if _moves_in().exists() else 1


def map_moved_in() -> Realm | None:
    return _public(_moves_in().last())


def _public(snapshot: Snapshot | None) -> Realm | None:
    """Its hexes have today's names, as old news does, so that a removed name is seen nowhere."""
    if snapshot is None:
        return None
    then = sight.visible(Viewer(None), snapshots.read(snapshot)).draft(dates={})
    now = store.load()
    for at, holding in list(then.holdings.items()):
        if (name := given_name(now, at)) != holding.name:
            then.change(holding, name=name)
    return then


def corrections_of(turn: Turn) -> QuerySet[JournalEntry]:
    """The corrections that replayed this event, oldest first."""
    return JournalEntry.objects.filter(pk__in=_closes(turn).values("replaced_by")).defer("payload")


def chronicle(turn: Turn) -> tuple[list[str], list[str]]:
    """An event's current chronicle lines, and the lines that a correction removed."""
    lines = list(ChronicleLine.objects.filter(turn=turn).values_list("text", "replaced_by"))
    current = [text for text, replaced_by in lines if replaced_by is None]
    return current, list(dict.fromkeys(text for text, _ in lines if text not in current))


@dataclass(frozen=True)
class CountryStanding:
    country: Country
    hexes: int
    change: int
    """Since the close before the last."""
    lapsed: bool
    past: list[int]
    """Its hexes at each close, the first event first."""


def standings(seen: Realm) -> list[CountryStanding]:
    closes = Snapshot.objects.current().filter(moment=Snapshot.Moment.CLOSE).order_by("turn")
    held: list[dict[str, int]] = list(closes.values_list("land", flat=True))
    now = snapshots.land_held(seen)

    def standing(country: Country, key: CountryId) -> CountryStanding:
        past = [land.get(str(key), 0) for land in held]
        hexes = now.get(key, 0)
        change = hexes - past[-2] if len(past) > 1 else 0
        return CountryStanding(country, hexes, change, seen.countries[key].lapsed, past)

    found = [standing(c, c.pk) for c in Country.objects.filter(pk__in=seen.countries)]
    return sorted(found, key=lambda each: -each.hexes)
