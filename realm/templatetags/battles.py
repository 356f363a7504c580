from typing import Any

from django import template
from django.template.context import Context

from club.models import Event, Player
from realm.selectors import battle_records, battle_rolls, event_battles
from realm.selectors.gazette.issue import number_of

register = template.Library()


@register.inclusion_tag("realm/battles/_at_event.html", takes_context=True)
def battles_at(context: Context, event: Event) -> dict[str, Any]:
    """The land game's part of an event's page: its battles, and the viewer's head counts."""
    viewer, club = context["viewer"], context["club"]
    return {
        "request": context["request"],
        "event": event,
        "viewer": viewer,
        "days": event.dates(club.zone),
        "battles": event_battles.listed(viewer, club, event),
        "records": battle_records.of_event(viewer, club, event),
        "gazette": number_of(event) if viewer.sees_map(club) else None,
        "strengths": event_battles.strengths(viewer, club, event),
    }


@register.simple_tag(takes_context=True)
def battles_of(context: Context, player: Player) -> battle_rolls.BattleRoll:
    """The land game's part of a player's page."""
    return battle_rolls.of_player(context["viewer"], context["club"], player)
