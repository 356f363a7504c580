"""What a home page says about its viewer: their country, characters, next event and battles."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from club.attendance import day_of
from club.models import Character, CheckIn, Club, Country, Event
from club.prepared import prepared
from club.selectors import calendar, people
from club.viewer import Viewer
from harchaon.hub.player_summary import in_play
from magic.rules import Pool
from magic.selectors import points_by_rank
from realm.rules.grid import Hex
from realm.rules.state import Realm
from realm.selectors import event_battles
from realm.selectors.calendar import events as land_events


@prepared
def _country(pk: int) -> QuerySet[Country]:
    return Country.objects.filter(pk=pk)


@dataclass
class HomeSummary:
    """Each part is loaded on first use, so a role's page pays only for what it shows."""

    viewer: Viewer
    club: Club
    realm: Realm
    _whole: Realm
    """With every secret, for `battles`. A template cannot read a name with an underscore."""

    @cached_property
    def plays(self) -> bool:
        """Whether the page is a player's. An officer's is only if they play for a country."""
        viewer = self.viewer
        return viewer.liaison_for is None and not viewer.is_impartial

    @cached_property
    def characters(self) -> list[Character]:
        return in_play(self.viewer.user_id, by="player__user") if self.plays else []

    @cached_property
    def ranks(self) -> list[tuple[people.RankProgress, Pool | None]]:
        progress = [people.rank_progress(self.club, character) for character in self.characters]
        casters = {p.character.pk: p.rank for p in progress if p.character.character_class.casts}
        pools = points_by_rank(casters, self.club, self.realm.settings)
        return [(each, pools.get(each.character.pk)) for each in progress]

    @cached_property
    def countries(self) -> list[Country]:
        if self.viewer.liaison_for is not None:
            return _country(self.viewer.liaison_for)
        return list(dict.fromkeys(c.country for c in self.characters if c.country))

    @property
    def country(self) -> Country | None:
        return next(iter(self.countries), None)

    @property
    def capitol(self) -> Hex | None:
        """None unless the viewer's country is on the map."""
        state = self.realm.countries.get(self.country.pk) if self.country else None
        return state.capitol if state and not state.lapsed else None

    @cached_property
    def event(self) -> Event | None:
        """The next event, with the viewer's `answer`. For the desk it is the next land event."""
        if self.viewer.is_impartial:
            return land_events(self.realm).get(self.realm.clock.current)
        return calendar.next_event(self.club, self.viewer.user_id)

    @property
    def is_on(self) -> bool:
        return self.event is not None and calendar.is_on(self.club, self.event)

    @property
    def may_reply(self) -> bool:
        return bool(self.characters) or self.viewer.liaison_for is not None

    @cached_property
    def check_in(self) -> CheckIn | None:
        if not (self.event and self.is_on and self.characters):
            return None
        today = self.event.check_ins.filter(day=day_of(self.club, self.event))
        return today.filter(player=self.characters[0].player).select_related("character").first()

    @cached_property
    def battles(self) -> list[event_battles.EventBattle]:
        """Those that the player's country fights at the next event, if its members may know."""
        if not (self.event and self.characters and self.countries and self.realm.clock.locked):
            return []
        if self.event.pk != vars(self.event)["current_land_event"]:  # Only it has battles.
            return []
        own = {country.pk for country in self.countries}
        return event_battles.wanted_for(self._whole, self.viewer, own, self.club, self.event)
