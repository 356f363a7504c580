"""What is in an answer."""

import re
import shutil
import subprocess
from dataclasses import dataclass, field
from html.parser import HTMLParser
from io import BytesIO
from zipfile import ZipFile

from club.spreadsheets import XLSX_TYPE

_TOKENS = re.compile(
    r'(?<=name="csrfmiddlewaretoken" value=")[^"]*|(?<=name="once" value=")[^"]*'
    r'|(?<=X-CSRFToken": ")[^"]*'
)


def text_of(response):
    """The body, unpacked. A PDF is given as its text where poppler is installed."""
    body, kind = response.getvalue(), response.get("Content-Type", "")
    if kind == XLSX_TYPE:
        with ZipFile(BytesIO(body)) as book:
            body = b"".join(map(book.read, book.namelist()))
    elif kind == "application/pdf" and shutil.which("pdftotext"):
        done = subprocess.run(["pdftotext", "-", "-"], input=body, capture_output=True, check=True)
        body = done.stdout
    return body.decode(errors="replace")


def all_of(response):
    """The status, headers, cookies and body, less the tokens that are new each time."""
    headers = [f"{name}: {value}" for name, value in sorted(response.items())]
    cookies = [f"{name}={c.value}" for name, c in response.cookies.items() if name != "csrftoken"]
    body = _TOKENS.sub("", text_of(response))
    return "\n".join([str(response.status_code), *headers, *cookies, body])


@dataclass
class Form:
    method: str
    action: str
    values: dict = field(default_factory=dict)
    kinds: dict = field(default_factory=dict)
    """Each field's type of input."""


class Page(HTMLParser):
    """The tags and forms of a page, as a browser would find them."""

    def __init__(self, text):
        super().__init__()
        self.tags, self.forms, self._form, self._select = [], [], None, None
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.tags.append((tag, attributes))
        name, value = attributes.get("name"), attributes.get("value") or ""
        if tag == "form":
            self._form = Form(attributes.get("method", "get").upper(), attributes.get("action", ""))
            self.forms.append(self._form)
        elif self._form and tag == "option" and self._select:
            if "selected" in attributes or not self._form.values[self._select]:
                self._form.values[self._select] = value
        elif self._form and name and tag in ("input", "select", "textarea", "button"):
            self._select = name if tag == "select" else None
            self._form.kinds[name] = attributes.get("type", "text") if tag == "input" else tag
            if name not in self._form.values or "checked" in attributes:
                self._form.values[name] = value or ("on" if "checked" in attributes else "")

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
