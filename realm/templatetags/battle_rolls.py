from django import template
from django.template.context import Context

from club.models import Player
from realm.selectors import battle_rolls

register = template.Library()


@register.simple_tag(takes_context=True)
def battles_of(context: Context, player: Player) -> battle_rolls.BattleRoll:
    """The land game's part of a player's page."""
    return battle_rolls.of_player(context["viewer"], context["club"], player)
