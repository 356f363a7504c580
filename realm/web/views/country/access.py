"""Finding the country that a page is about. One that may not be seen is not there."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from club.models import Country
from club.web import Request
from realm.rules.records import CountryState
from realm.selectors import sight


def own_company(request: Request, country_id: int, *, any_officer: bool = False) -> Country:
    """`any_officer` is for pages that hold no secret from an officer who plays."""
    if not (request.viewer.sees(country_id) or (any_officer and request.viewer.is_officer)):
        raise Http404
    return get_object_or_404(Country, pk=country_id)


def on_the_map(request: Request, company: Country) -> CountryState | None:
    country = sight.of(request).countries.get(company.pk)
    return None if country is None or country.lapsed else country
