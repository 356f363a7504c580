"""The terms that a button carries, as in `{% once command|terms:request %}`."""

from django import template

from club.submissions import Terms
from club.web import Request, terms_to_carry
from realm.rules.command import Command
from realm.rules.records import Battle
from realm.selectors import sight, terms

register = template.Library()


@register.filter("terms")
def terms_of(command: Command, request: Request) -> Terms:
    return terms.of(command, request.viewer, sight.of(request))


@register.simple_tag(takes_context=True)
def battle_terms(context: template.Context, battle: Battle, do: str) -> Terms | None:
    """For the form of a battle that is named `do`. A result carries a fingerprint instead."""
    request, seen = context["request"], sight.of(context["request"])
    match do.partition("_"):
        case "muster", *_:
            present = terms.of_muster(seen, battle)
        case "referee", *_:
            present = terms.of_referee(seen, battle, context["referees"])
        case "leader", _, country:
            present = terms.of_leader(seen, battle.at, int(country))
        case _:
            return None
    came_back = context.get("sent") == do
    return terms_to_carry(request, context["refused"], present) if came_back else present
