"""One event's gazette: its words, its marked map and its picture."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils import dateformat

from club.models import Club, Country, Event
from club.text import count
from club.viewer import Viewer
from realm.map.drawing import changes
from realm.map.drawing.features import Arms, BattleMarker, MapFeatures
from realm.map.drawing.front_page import GazetteBattle, GazettePage, StandingsRow
from realm.map.drawing.geometry import Box
from realm.models import BattleRecord, ChronicleLine, Snapshot
from realm.rules import hex_names
from realm.rules.grid import Hex
from realm.rules.records import CountryId, Turn
from realm.rules.state import Realm
from realm.selectors import past_events, sight
from realm.selectors.calendar import day_of
from realm.selectors.gazette import story
from realm.selectors.gazette.happenings import Happenings
from realm.selectors.gazette.remembering import digest, remembered
from realm.selectors.map import base_map, map_features
from realm.storage import snapshots

Status = BattleRecord.Status


@dataclass(frozen=True)
class MarkedMap:
    svg: str
    """The whole map."""
    key: list[tuple[str, str]]
    part: Box
    """What a sheet of paper or a picture shows of it."""
    in_part: list[Hex]
    """The marked hexes there."""
    caption: str


@dataclass
class Gazette:
    """Make one for each request. What is slow to work out is `remembered` between them."""

    club: Club
    turn: Turn
    event: Event
    before: Snapshot
    after: Snapshot

    @classmethod
    def of(cls, club: Club, turn: Turn) -> "Gazette | None":
        """As corrections have left it. None unless the event is closed."""
        held = past_events.closed_events().filter(turn=turn).first()
        around = held and _snapshots_around(turn)
        if not (held and held.event and around):
            return None
        return cls(club, turn, held.event, *around)

    @property
    def file_name(self) -> str:
        return f"gazette-{self.turn}.png"

    @cached_property
    def page(self) -> GazettePage:
        happened, arms = self._happened, self._arms
        today = self._today
        lines = list(ChronicleLine.objects.current().filter(turn=self.turn))
        for line in lines:
            line.text = hex_names.named(today, self._mention.sub("this event", line.text))
        table = list(_standings(happened, arms))
        name = self.club.name
        day = dateformat.format(self.club.date_of(self.event.starts_at), "l j F Y")
        return GazettePage(
            title=f"{name} Gazette" if name.lower().startswith("the ") else f"The {name} Gazette",
            number=self.turn,
            day=f"{self.event.name}, {day}" if self.event.name else day,
            headline=hex_names.named(today, story.headline(happened, self._fought)),
            lead=story.lead(happened, self._fought, table),
            sections=story.sections(lines),
            battles=[_result(today, record) for record in self._records],
            standings=table,
        )

    @property
    def map(self) -> MarkedMap | None:
        """None for a realm that had no map."""
        return remembered("map", self._sources, self._draw_map)

    def picture(self, *, with_map: bool = True) -> bytes:
        """A PNG."""
        sources = digest(self._sources, self.page, with_map)
        return remembered("picture", sources, lambda: self._paint(with_map))

    @cached_property
    def countries(self) -> dict[CountryId, Country]:
        return Country.objects.order_by("pk").in_bulk()

    @cached_property
    def _today(self) -> Realm:
        """Hexes are given the names that they have now."""
        return sight.visible(Viewer(None))

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        """How earlier news spoke of this event: by its day, or by its number if it had no day."""
        calendars = [{self.turn: day_of(self.event, self.club.zone)}, {}]
        phrases = (self._today.draft(dates=dates).when(self.turn) for dates in calendars)
        return re.compile("|".join(rf"{re.escape(phrase)}\b" for phrase in phrases))

    @cached_property
    def _records(self) -> list[BattleRecord]:
        counted = (Status.FOUGHT, Status.POSTPONED)
        found = BattleRecord.objects.filter(turn=self.turn, public=True, status__in=counted)
        return list(found.order_by("status", "id"))

    @property
    def _fought(self) -> list[BattleRecord]:
        return [record for record in self._records if record.status == Status.FOUGHT]

    @cached_property
    def _sources(self) -> str:
        """A digest of what the map is drawn from. It covers secrets, so it is never sent out."""
        looks = list(Country.objects.order_by("pk").values_list())
        states = (self.before.data, self.after.data)
        names = sorted(hex_names.all_names(self._today).items())
        return digest(*states, looks, names, [record.at for record in self._fought])

    @cached_property
    def _then(self) -> Realm:
        return past_events.map_after(self.turn) or _public(self.after)

    @cached_property
    def _happened(self) -> Happenings:
        return remembered(
            "happenings",
            self._sources,
            lambda: Happenings.between(_public(self.before), self._then),
        )

    @property
    def _arms(self) -> dict[CountryId, Arms]:
        return remembered("arms", self._sources, lambda: dict(self._features().arms))

    @property
    def _marks(self) -> changes.Marks:
        def mapped(hexes: Iterator[Hex]) -> list[Hex]:
            return [at for at in dict.fromkeys(hexes) if at in self._then.grid]

        return changes.Marks(
            changed_hands=mapped(each.at for each in self._happened.handovers),
            built=mapped(each.at for each in self._happened.buildings),
            battles=mapped(record.at for record in self._fought),
        )

    def _features(self, *, standalone: bool = False) -> MapFeatures:
        """Swords stand where this event's battles were fought, and not where the next will be."""
        swords = [BattleMarker(at, "") for at in self._marks.battles]
        return replace(map_features(self._then, standalone=standalone), battle_markers=swords)

    def _draw_map(self) -> MarkedMap | None:
        if not self._then.grid.terrain:
            return None
        base, marks = base_map(self._then), self._marks
        capitols = [country.capitol for country in self._then.living()]
        part = changes.busiest_part(base.layout, marks, capitols)
        in_part = [at for at in marks.hexes if changes.shows(part, base.layout.centre(at))]
        caption = "The realm after the event."
        if part != base.layout.box:
            caption = "Part of the realm after the event."
        if elsewhere := len(marks.hexes) - len(in_part):
            caption += f" {count(elsewhere, 'more hex', 'more hexes')} changed elsewhere."
        svg = base.svg(*changes.layers(base.layout, self._features(), marks))
        return MarkedMap(svg, changes.key(marks), part, in_part, caption)

    def _paint(self, with_map: bool) -> bytes:
        # It loads ReportLab, which a server that paints nothing does not need.
        from realm.map.drawing import broadsheet

        then, features, inset = self._then, self._features(standalone=True), None
        if with_map and (shown := self.map):
            region = then.settings.forbidden_region
            markup, box = changes.excerpt(then.grid, region, features, self._marks, shown.part)
            inset = broadsheet.Inset(markup, box, shown.key, shown.caption)
        standings = [replace(row, arms=features.arms[row.country]) for row in self.page.standings]
        return broadsheet.png(replace(self.page, standings=standings), inset)


def number_of(event: Event) -> Turn | None:
    """The number of the event's gazette, if it has one."""
    turns = past_events.closed_events().filter(event=event).values_list("turn", flat=True)
    return turns.first() if event.closed else None


def _snapshots_around(turn: Turn) -> tuple[Snapshot, Snapshot] | None:
    """The realm at the close before an event, and at its own close.

    The first event starts from the move in or else from its lock, so that setting the game up is
    not counted as part of it.
    """
    current = Snapshot.objects.current()
    closes = current.filter(moment=Snapshot.Moment.CLOSE)
    after = closes.filter(turn=turn).last()
    if after is None:
        return None
    before = (
        closes.filter(turn=turn - 1).last()
        or current.filter(entry__kind=snapshots.MOVED_IN).last()
        or current.filter(moment=Snapshot.Moment.LOCK, turn=turn).last()
    )
    return before or after, after


def _public(snapshot: Snapshot) -> Realm:
    return sight.visible(Viewer(None), snapshots.read(snapshot))


def _result(today: Realm, record: BattleRecord) -> GazetteBattle:
    title, result = (hex_names.named(today, text) for text in (str(record), record.result))
    return GazetteBattle(
        title, f"{record.sides}. {result}.", record.get_absolute_url(), record.is_corrected
    )


def _standings(happened: Happenings, arms: dict[CountryId, Arms]) -> Iterator[StandingsRow]:
    held = {country: happened.land_after.get(country, 0) for country in arms}
    counts = sorted(held.values(), reverse=True)
    for country in sorted(held, key=lambda each: (-held[each], arms[each].name)):
        gained = held[country] - happened.land_before.get(country, 0)
        change = f"{gained:+}".replace("-", "−") if gained else ""
        change = "new" if country in happened.founded else change
        yield StandingsRow(
            counts.index(held[country]) + 1, country, arms[country], held[country], change
        )
