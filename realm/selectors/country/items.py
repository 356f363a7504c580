"""An entry in a list on a country's pages, and the buttons beside it."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from urllib.parse import urlencode

from django.urls import reverse

from realm.rules.command import Filing
from realm.rules.records import CountryId
from realm.rules.state import Realm


@dataclass(frozen=True)
class Action:
    """A link to a form, or a button that files its `command` at once."""

    label: str
    url: str
    command: Filing | None = None
    confirm: str = ""
    primary: bool = False

    @property
    def payload(self) -> str:
        return json.dumps(self.command.to_json()) if self.command else ""


@dataclass(frozen=True)
class ActionItem:
    text: str
    detail: str = ""
    actions: list[Action] = field(default_factory=list)
    urgent: bool = False


@lru_cache(maxsize=4096)
def address(route: str, *args: int | str) -> str:
    """Cached, because a country's page has about forty links and `reverse` is slow."""
    return reverse(f"realm:{route}", args=args)


def link(
    label: str, form: str, country: CountryId, *, primary: bool = False, **query: str
) -> Action:
    url = address(form, country)
    return Action(label, f"{url}?{urlencode(query)}" if query else url, primary=primary)


def button(label: str, command: Filing, confirm: str = "", *, primary: bool = False) -> Action:
    url = address("file", command.country, command.kind)
    return Action(label, url, command, confirm, primary)


def refund_terms(realm: Realm, command: Filing) -> str:
    """T5: what withdrawing would refund, found by trying the command."""
    refund = -command.apply(realm.draft()).cost
    return f"{realm.settings.money(refund)} are refunded" if refund else "nothing is refunded"


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."
