"""Tags and filters that every template has without loading them."""

import html
from collections.abc import Mapping
from functools import cache, lru_cache
from secrets import token_urlsafe

from django import template
from django.conf import settings
from django.template import defaulttags
from django.template.base import Parser, Token
from django.template.context import Context
from django.template.defaulttags import URLNode
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from club.events.replies import takes_replies
from club.models import Country
from club.submissions import KEY_FIELD, TERMS_FIELD, Terms, seal
from club.terms import terms_of
from club.web import explain

register = template.Library()
register.filter(explain)
register.filter(takes_replies)
register.filter("terms", terms_of)


@lru_cache(maxsize=4096)
def _address(route: str, *arguments: int | str) -> str:
    return escape(reverse(route, args=arguments))


class _RememberedURL(URLNode):
    def render(self, context: Context) -> str:
        arguments = [argument.resolve(context) for argument in self.args]
        if self.asvar or self.kwargs or any(type(each) not in (int, str) for each in arguments):
            return super().render(context)
        return _address(self.view_name.resolve(context), *arguments)


@register.tag
def url(parser: Parser, token: Token) -> URLNode:
    """Django's own tag, but it remembers plain addresses. A page may have hundreds of them."""
    node = defaulttags.url(parser, token)
    return _RememberedURL(node.view_name, node.args, node.kwargs, node.asvar)


def hidden(name: str, value: object) -> SafeString:
    """Every form has several, and `format_html` takes a few times as long to draw one."""
    name, text = html.escape(name), html.escape(str(value))
    return SafeString(f'<input type="hidden" name="{name}" value="{text}">')


@register.simple_tag(takes_context=True)
def once(context: Context, terms: Terms | None = None, key: str | None = None) -> SafeString:
    """Goes in every POST form: the CSRF token, and a key that makes a double tap act once.

    With `terms`, the form also carries what the person is being shown.
    """
    csrf = hidden("csrfmiddlewaretoken", context["csrf_token"])
    return csrf + hidden(KEY_FIELD, key or token_urlsafe(16)) + terms_token(terms)


@register.simple_tag
def terms_token(terms: Terms | None) -> SafeString:
    """The terms alone, for a part of a form that htmx draws again."""
    if not isinstance(terms, Mapping):
        return SafeString()
    return _terms_field(tuple(terms.items()), settings.SECRET_KEY)


@lru_cache(maxsize=512)
def _terms_field(terms: tuple[tuple[str, str], ...], signed_with: str) -> SafeString:
    """Terms seldom change between visits. `signed_with` keeps apart the tokens of two keys."""
    return hidden(TERMS_FIELD, seal(dict(terms)))


@register.filter
def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


@register.filter
def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−") if number else "0"


@register.simple_tag
@cache
def icon(name: str) -> str:
    """One of img/icons.svg. Decoration: a label always stands beside it."""
    sprite = static("img/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def shield(country: Country) -> str:
    """A country's banner, or else its arms. Decoration: its name always stands beside it."""
    if not country.banner_url:
        return drawn_shield(country)
    return format_html(
        '<img class="shield tint-{}" src="{}" alt="">', country.colour, country.banner_url
    )


@register.simple_tag
def drawn_shield(country: Country) -> str:
    return format_html(
        '<svg class="shield tint-{}" viewBox="0 0 20 24" aria-hidden="true">'
        '<use href="{}#{}"/></svg>',
        country.colour,
        static("img/arms.svg"),
        country.emblem,
    )
