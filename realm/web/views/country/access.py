"""Finding the country that a page is about. A viewer who may not see it gets a 404."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from club.models import Country
from club.web import P, Request, View, requires
from realm.rules.records import CountryState
from realm.selectors import sight


def members_and_map_viewers(view: View[P]) -> View[P]:
    """Every account, and visitors too if the map is public."""
    return requires(lambda r: r.viewer.user is not None or r.viewer.sees_map(r.club))(view)


def own_country(request: Request, country_id: int, *, any_officer: bool = False) -> Country:
    """`any_officer` also admits an officer who plays for another country."""
    if not (request.viewer.sees(country_id) or (any_officer and request.viewer.is_officer)):
        raise Http404
    return get_object_or_404(Country, pk=country_id)


def state_on_map(request: Request, country: Country) -> CountryState | None:
    state = sight.of(request).countries.get(country.pk)
    return None if state is None or state.lapsed else state
