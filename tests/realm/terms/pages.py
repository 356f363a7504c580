"""A page that is left open, and whose forms are sent later with the values that it holds."""

import re
from html import unescape
from urllib.parse import urljoin

from django.utils.html import strip_tags

from tests.guards.reading import Page
from tests.realm.country.pages import words

CHANGED = "Nothing was done, because this has changed"


class Open:
    def __init__(self, client, address, response=None):
        self.client, self.address = client, address
        self.response = response or client.get(address)
        assert self.response.status_code in (200, 422), self.response.status_code
        self.html, self.words = self.response.text, words(self.response)

    def form(self, button):
        """The address and the values of the first form that has this button."""
        for html in re.findall(r"<form.*?</form>", self.html, re.S):
            labels = re.findall(r'<button.*?</button>|(?<=type="submit").*?>', html, re.S)
            if any(button in unescape(strip_tags(label)) for label in labels):
                [form] = Page(html).forms
                return urljoin(self.address, form.action), _values(form, html)
        raise AssertionError(f"no button “{button}” in: {self.words}")

    def value(self, button, name):
        return self.form(button)[1][name]

    def press(self, button, **typed):
        """Sends the form, and gives the page that comes next."""
        address, values = self.form(button)
        return Open(self.client, address, self.client.post(address, values | typed, follow=True))

    def swap_in(self, address, **typed):
        """Takes the token from a part that htmx fetches."""
        part = self.client.get(address, typed, headers={"HX-Request": "true"}).text
        token = r'name="terms_token" value="[^"]*"'
        place = list(re.finditer(token, self.html))[-1]
        self.html = (
            self.html[: place.start()] + re.search(token, part)[0] + self.html[place.end() :]
        )
        return self


def _values(form, html):
    unticked = {n for n, kind in form.kinds.items() if kind == "checkbox"}
    unticked -= set(re.findall(r'name="(\w+)"[^>]* checked', html))
    values = {name: value for name, value in form.values.items() if name not in unticked}
    for name, options in re.findall(r'<select name="(\w+)"(.*?)</select>', html, re.S):
        chosen = re.search(r'value="([^"]*)" selected', options) or re.search(
            'value="(.*?)"', options
        )
        values[name] = chosen[1]
    for name, text in re.findall(r'<textarea name="(\w+)".*?>\n?(.*?)</textarea>', html, re.S):
        values[name] = unescape(text)
    return values


def amend(page, button="See what it does", **typed):
    """Fills in an amendment's form, and passes what its review shows."""
    vote = {"passed_by": "The Council", "reason": "A vote"}
    return page.press(button, **vote | typed).press("Pass the amendment")
