"""The few places that are always in sight: at the foot of a phone, or along the top of a screen."""

from dataclasses import dataclass
from functools import lru_cache

from django.template.loader import render_to_string

from club.web import Request

ROOM = 5


@dataclass(frozen=True)
class BarLink:
    label: str
    icon: str
    route: str
    leads_to: tuple[str, ...] = ()
    """Other routes on which the place is marked as the current one."""


HOME = BarLink("Home", "home", "home")
CARD = BarLink("My card", "card", "my_card", ("club:card",))
EVENT = BarLink("Next event", "event", "next_event", ("club:event", "club:calendar"))
COUNTRY = BarLink("Country", "country", "my_country", ("realm:country", "realm:country_profile"))
MAP = BarLink("Map", "map", "realm:map")
OWN_LANDS = BarLink("Map", "map", "my_lands")
BATTLES = BarLink("Battles", "battles", "realm:battles", ("realm:battle",))
CHECK_IN = BarLink("Check-in", "check", "club:gate", ("club:check_in",))
DESK = BarLink("Desk", "desk", "realm:desk")
TOOLS = BarLink("Tools", "tools", "tools")
RULES = BarLink("Rules", "rules", "realm:rules")
SIGN_IN = BarLink("Sign in", "person", "club:sign_in")


def places(request: Request) -> tuple[BarLink, ...]:
    """Chosen by the viewer's highest role, with no query. The More page has the rest."""
    viewer = request.viewer
    is_liaison = viewer.liaison_for is not None
    if viewer.user is None:
        wanted = [HOME, MAP, RULES, SIGN_IN]
    elif viewer.is_officer:
        wanted = [HOME, DESK, COUNTRY if is_liaison else CHECK_IN, MAP, TOOLS]
    elif viewer.is_referee:
        wanted = [HOME, BATTLES, CHECK_IN, COUNTRY if is_liaison else EVENT, MAP, CARD]
    else:
        return HOME, CARD, EVENT, COUNTRY, MAP if viewer.sees_map(request.club) else OWN_LANDS
    if not viewer.sees_map(request.club):
        wanted.remove(MAP)
    return tuple(wanted[:ROOM])


def draw(request: Request) -> str:
    shown = places(request)
    route = request.resolver_match.view_name if request.resolver_match else ""
    current = next((place for place in shown if route in (place.route, *place.leads_to)), None)
    return _drawn(shown, current)


@lru_cache(maxsize=128)
def _drawn(shown: tuple[BarLink, ...], current: BarLink | None) -> str:
    return render_to_string("hub/bar.html", {"places": shown, "current": current})
