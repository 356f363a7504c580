"""The terms that a button carries, as in `{% once command|terms:request %}`."""

from html import escape

from django import template
from django.utils.safestring import SafeString

from club.submissions import Terms
from club.templatetags.common import hidden, once
from club.web import Request, terms_to_carry
from realm.rules.command import Command
from realm.rules.records import Battle
from realm.selectors import sight, terms
from realm.selectors.country.items import Action
from realm.templatetags.wording import named

register = template.Library()


@register.filter("terms")
def terms_of(command: Command, request: Request) -> Terms:
    return terms.of(command, request.viewer, sight.of(request))


@register.simple_tag(takes_context=True)
def action_button(context: template.Context, action: Action, subject: str) -> str:
    """A link, or a form whose button files the action's command and comes back to this page.

    Only screen readers hear the `subject`. A page may have dozens of these, and a template or
    `format_html` is slower to draw them.
    """
    request = context["request"]
    url, label = escape(action.url), escape(named(action.label, request))
    if action.command is None:
        look = "button primary" if action.primary else "button"
        return SafeString(f'<a class="{look}" href="{url}">{label}</a>')
    fields = once(context, terms_of(action.command, request))
    fields += hidden("command", action.payload) + hidden("next", request.path)
    question = action.confirm and f' data-confirm="{escape(named(action.confirm, request))}"'
    look = ' class="primary"' if action.primary else ""
    return SafeString(
        f'<form method="post" action="{url}"{question}>{fields}<button{look}>{label}'
        f'<span class="visually-hidden">: {escape(subject)}</span></button></form>'
    )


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
