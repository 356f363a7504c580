"""Sends requests as a browser would: compressed, with cookies, and with a form's hidden fields."""

import gzip
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from html.parser import HTMLParser
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.test import Client

from club.models import User

Fields = dict[str, str]


class Failed(Exception):
    """A request did not do its job, so its time would mean nothing."""


class _Markup(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.links: list[str] = []
        self.forms: dict[str, Fields] = {}
        self.buttons: Fields = {}
        self._form: Fields = {}
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "a":
            self.links.append(given.get("href", ""))
        elif tag == "form" and given.get("method") == "post":
            self._form = self.forms[given.get("action", "")] = {}
        elif tag == "input" and given.get("type") == "hidden":
            self._form[given["name"]] = given.get("value", "")
        elif tag == "button" and "name" in given:
            self.buttons[given["name"]] = given.get("value", "")


@dataclass
class Page:
    """An answer. It is read only when something is asked of it, so reading it is not timed."""

    response: Any

    @cached_property
    def text(self) -> str:
        body: bytes = self.response.content
        return (gzip.decompress(body) if "Content-Encoding" in self.response else body).decode()

    @cached_property
    def _markup(self) -> _Markup:
        return _Markup(self.text)

    def form(self, action: str = "") -> Fields:
        """The hidden fields of the form that posts to `action`, or else to the page itself."""
        here = self.response.wsgi_request.path
        for written, fields in self._markup.forms.items():
            if (urlsplit(written).path or here) == (action or here):
                return fields
        raise Failed(f"{here} has no form that posts to {action or 'itself'}.")

    def part(self) -> Fields:
        """The hidden fields of a part that htmx puts inside a form."""
        return _Markup(f'<form method="post">{self.text}').forms[""]

    def button(self, name: str) -> Fields:
        if name not in self._markup.buttons:
            raise Failed(f"The page has no button named {name}.")
        return {name: self._markup.buttons[name]}

    def link(self, start: str) -> str:
        """The first link whose address begins with `start`."""
        for address in self._markup.links:
            if address.startswith(start):
                return address
        raise Failed(f"The page has no link to {start}.")


class Browser:
    def __init__(self, user: User) -> None:
        self.client = Client(
            enforce_csrf_checks=True, SERVER_NAME="localhost", headers={"Accept-Encoding": "gzip"}
        )
        self.client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")

    def get(self, path: str, headers: Mapping[str, str] | None = None) -> Page:
        response = self.client.get(path, headers=headers)
        if response.status_code != 200:
            raise Failed(f"{path} answered {response.status_code}.")
        return Page(response)

    def get_part(self, path: str, fields: Mapping[str, object] | None = None) -> Page:
        """Asks as htmx does."""
        return self.get(f"{path}?{urlencode(fields or {})}", {"HX-Request": "true"})

    def post(self, path: str, fields: Mapping[str, object]) -> Page:
        response = self.client.post(
            path,
            urlencode(fields),
            "application/x-www-form-urlencoded",
            headers={"X-CSRFToken": self.client.cookies[settings.CSRF_COOKIE_NAME].value},
        )
        if response.status_code >= 400:
            raise Failed(f"{path} answered {response.status_code}.")
        return Page(response)

    def follow(self, answer: Page) -> Page:
        """The page that an accepted form leads to."""
        if "Location" not in answer.response:
            raise Failed(f"{answer.response.wsgi_request.path} sent its form back.")
        return self.get(answer.response["Location"])
