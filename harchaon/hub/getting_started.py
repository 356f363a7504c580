"""The steps that make a new club ready to play, for the officers' home page."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from club.models import Event
from club.web import Request, officers_only
from realm.selectors import sight

PUT_AWAY = "getting_started_put_away"


@dataclass(frozen=True)
class FirstStep:
    text: str
    button: str
    route: str
    done: bool


def steps(request: Request) -> list[FirstStep]:
    """Empty once all are done, the campaign has begun, or they were put away."""
    realm = sight.of(request)
    has_begun = realm.countries and (realm.clock.closed or realm.clock.locked)
    if has_begun or request.session.get(PUT_AWAY):
        return []
    found = [
        FirstStep(
            "Generate the Realm Map, or bring your own.",
            "The map",
            "realm:map_source",
            bool(realm.grid.terrain),
        ),
        FirstStep(
            "Put the club’s events on the calendar.",
            "Add events",
            "club:schedule",
            bool(realm.dates) or Event.objects.exists(),  # The dates are loaded already.
        ),
        FirstStep(
            "Create each country, and send its liaison the link.",
            "Create a country",
            "club:new_country",
            bool(realm.countries),
        ),
    ]
    return [] if all(step.done for step in found) else found


@require_POST
@officers_only
def put_away(request: Request) -> HttpResponse:
    """Until this officer next signs in."""
    request.session[PUT_AWAY] = True
    return redirect("home")
