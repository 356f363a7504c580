import re
from contextlib import contextmanager
from dataclasses import dataclass
from html import unescape
from urllib.parse import urlsplit

import pytest

from club.refusals import Refusal
from tests.guards.reading import Page


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code


def shown_to_copy(response):
    """The token, or the path of the link, that a page offers for copying."""
    return urlsplit(re.search(r'id="copied" value="([^"]+)"', response.text)[1]).path


@dataclass
class OpenForm:
    action: str
    fields: dict


def form_in(response, button):
    """The form with that button, holding what a browser would send if nothing were touched."""
    forms = re.findall(r"<form.*?</form>", response.text, re.DOTALL)
    html = next(f for f in forms if re.search(rf'(<button[^>]*>|value="){re.escape(button)}', f))
    page = Page(html)
    fields = page.forms[0].values
    for tag, attributes in page.tags:
        unticked = attributes.get("type") == "checkbox" and "checked" not in attributes
        if unticked or tag == "button" or "disabled" in attributes:
            fields.pop(attributes.get("name"), None)
    for name, text in re.findall(
        r'<textarea name="(\w+)"[^>]*>\n?(.*?)</textarea>', html, re.DOTALL
    ):
        fields[name] = unescape(text)
    here = response.request["PATH_INFO"], response.request.get("QUERY_STRING", "")
    return OpenForm(page.forms[0].action or "?".join(here), fields)


def send(client, form, **typed):
    return client.post(form.action, form.fields | typed, follow=True)
