"""Who is looking or acting, and what that lets them see (the Secrets ruling)."""

from functools import cached_property

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.utils import timezone

from club.models import Character, Club, Country, MapAudience, Office, User
from club.prepared import prepared


@prepared
def _countries_played(user: int) -> QuerySet[Character, int | None]:
    played = Character.objects.filter(player__user=user, retired=False).order_by()
    return played.values_list("country", flat=True)


class Viewer:
    """One account's rights, for the length of one request."""

    def __init__(self, user: User | AnonymousUser | None) -> None:
        self.user = user if isinstance(user, User) and user.is_active else None
        self.user_id = self.user.pk if self.user else None
        self.is_officer = bool(self.user and self.user.is_officer)
        self.is_marshall = bool(self.user and self.user.office == Office.MARSHALL)
        self.is_referee = bool(self.user and self.user.is_referee)
        self.liaison_for = self.user.liaison_for_id if self.user else None

    @cached_property
    def countries(self) -> frozenset[int]:
        """The countries that the viewer belongs to, as a liaison or through a character."""
        if self.user is None:
            return frozenset()
        found = {self.liaison_for, *_countries_played(self.user.pk)}
        return frozenset(country for country in found if country is not None)

    @property
    def is_impartial(self) -> bool:
        """An officer with no country of their own, who sees every secret."""
        return self.is_officer and not self.countries

    def sees(self, country: int) -> bool:
        """May the viewer know this country's secrets, and so file for it?"""
        if country == self.liaison_for or self.is_impartial:
            return True
        return self.is_officer and (country in self.countries or country in self._revealed)

    def countries_seen(self) -> list[int]:
        """The ids of every country that the viewer `sees`."""
        return list(filter(self.sees, Country.objects.values_list("pk", flat=True)))

    @property
    def sees_hidden(self) -> bool:
        """May the viewer know what lies in unclaimed hexes?"""
        return self.is_impartial or (self.is_officer and None in self._revealed)

    def sees_map(self, club: Club) -> bool:
        """May the viewer see the map, assets, wars and chronicle?"""
        if self.is_officer or self.liaison_for is not None:
            return True
        if club.map_audience == MapAudience.MEMBERS:
            return self.user is not None
        return club.map_audience == MapAudience.EVERYONE

    @cached_property
    def _revealed(self) -> frozenset[int | None]:
        if self.user is None:
            return frozenset()
        open_now = self.user.reveals.filter(until__gt=timezone.now())
        return frozenset(open_now.values_list("country", flat=True))


class _System(Viewer):
    """Scheduled work and the command line: every right, and no account."""

    def __init__(self) -> None:
        super().__init__(None)
        self.is_officer = self.is_marshall = True


SYSTEM: Viewer = _System()
