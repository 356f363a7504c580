"""The parts that members' records add to other pages."""

from datetime import date
from typing import Any

from django import template

from club.members import selectors
from club.models import Club, Player
from club.selectors.calendar import today
from club.viewer import Viewer

register = template.Library()


@register.inclusion_tag("club/members/record.html", takes_context=True)
def member_record(context: template.Context, player: Player) -> dict[str, Any]:
    """Only for a viewer who may act for the player."""
    club = context["club"]
    waiver = selectors.current_waiver(club)
    return {
        "club": club,
        "viewer": context["viewer"],
        "csrf_token": context["csrf_token"],
        "player": player,
        "today": today(club),
        "waiver": waiver,
        "lacks_waiver": selectors.lacking_waiver(club).filter(pk=player.pk).exists(),
        "signatures": player.signatures.select_related("waiver") if waiver else [],
    }


@register.inclusion_tag("club/members/waiver_note.html")
def waiver_note(club: Club, viewer: Viewer) -> dict[str, Any]:
    """Asks a signed-in player to sign, if they have not."""
    if not club.oldest_valid_waiver:
        return {}
    return {"player": selectors.lacking_waiver(club).filter(user=viewer.user).first()}


@register.simple_tag
def gate_warnings(club: Club, day: date | None = None) -> dict[int, list[str]]:
    """Only for a viewer who keeps the gate."""
    return selectors.gate_warnings(club, day or today(club))


@register.filter
def about(warnings: dict[int, list[str]], player: int) -> str:
    return " · ".join(warnings.get(player, ()))
