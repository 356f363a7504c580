"""Where the bar and the header lead. A fixed address for "my card" saves every page a query."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from club.forms.people import JoinForm
from club.models import Country, Player
from club.navigation import TOOLS, Group, Page
from club.selectors import calendar, people
from club.web import Request, officers_only, signed_in
from harchaon.hub import menu
from realm.selectors import sight


@require_safe
def more(request: Request) -> HttpResponse:
    groups = _grouped(request, (group for group in Group if group not in TOOLS))
    return render(request, "hub/more.html", {"groups": groups})


@require_safe
@officers_only
def tools(request: Request) -> HttpResponse:
    return render(request, "hub/tools.html", {"groups": _grouped(request, TOOLS)})


def _grouped(request: Request, groups: Iterable[Group]) -> list[tuple[str, list[Page]]]:
    pages = menu.pages(request)
    return [(group.value, [page for page in pages if page.group is group]) for group in groups]


@require_safe
@signed_in
def my_card(request: Request) -> HttpResponse:
    if player := Player.objects.filter(user=request.viewer.user).first():
        return redirect("club:card", player.pk)
    messages.info(request, "You get your card when you have a character.")
    return redirect("player_page")


@require_safe
@signed_in
def next_event(request: Request) -> HttpResponse:
    event = calendar.next_event(request.club)
    return redirect("club:event", event.pk) if event else redirect("club:calendar")


@require_safe
@signed_in
def my_country(request: Request) -> HttpResponse:
    """Somebody with no country is asked to join one, and somebody with several to choose."""
    viewer = request.viewer
    if viewer.liaison_for is not None:
        return redirect("realm:country", viewer.liaison_for)
    if len(viewer.countries) == 1:
        return redirect("realm:country_profile", *viewer.countries)
    playing = people.characters().filter(player__user=viewer.user, retired=False)
    context = {
        "characters": playing.select_related("join_request__country"),
        "any_country": Country.objects.exists(),
        "form": JoinForm(auto_id=False),
    }
    return render(request, "hub/my_country.html", context)


@require_safe
@signed_in
def my_lands(request: Request) -> HttpResponse:
    """Stands in for the map, for a player who may see only their own country's part of it."""
    if request.viewer.sees_map(request.club):
        return redirect("realm:map")
    own = [each for each in sight.of(request).living() if each.id in request.viewer.countries]
    return render(request, "hub/my_lands.html", {"countries": own})
