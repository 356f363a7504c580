"""Keeping a form that could not be sent, because its sign-in or its CSRF token had run out.

The form's fields travel in the sign-in page, and the site stores nothing for a visitor. After
signing in, the person sees them and chooses whether to send them.
"""

import re
from dataclasses import asdict, dataclass, field
from urllib.parse import urlsplit

import msgspec
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from club.forms.accounts import SignInForm
from club.forms.editing import AS_OPENED
from club.submissions import TERMS_FIELD, Terms, seal, submission_key, unseal
from club.web import Request, came_from, typed_fields

FIELD = "unsent"
"""Names the token in the sign-in form, and in the session afterwards."""
AS_SHOWN = "as_shown"
"""Names the `Description` that site.js adds to a form as it is sent."""
_FOR_MACHINES = (TERMS_FIELD, AS_OPENED, AS_SHOWN, "command", "digest", "do", "drawn_with", "next")
_NUMBER_OR_ID = re.compile(r"\d*|[0-9a-f]{16,}")


@dataclass(frozen=True)
class Description:
    """A form in the words that its sender saw."""

    page: str = ""
    button: str = ""
    entered: list[tuple[str, str]] = field(default_factory=list)
    """Each label, with what was typed or chosen under it."""


@dataclass(frozen=True)
class Unsent:
    action: str
    back: str
    key: str | None
    """The form's original key, so that a form which did arrive does not act again."""
    fields: list[tuple[str, str]]
    is_partial: bool
    """It had a password or a file, and those are never kept."""

    @classmethod
    def of(cls, request: Request) -> "Unsent":
        typed = typed_fields(request)
        fields = [(name, value) for name, value in typed if "password" not in name]
        is_partial = len(fields) < len(typed) or bool(request.FILES)
        if terms := request.POST.get(TERMS_FIELD):
            fields.append((TERMS_FIELD, terms))
        action, key = request.get_full_path(), submission_key(request)
        return cls(action, came_from(request), key, fields, is_partial)

    @classmethod
    def from_token(cls, token: str) -> "Unsent | None":
        kept = unseal(token).get(FIELD)
        return cls(**kept) if isinstance(kept, dict) else None

    @property
    def token(self) -> str:
        return seal({FIELD: asdict(self)})

    @property
    def description(self) -> Description:
        try:
            return msgspec.json.decode(dict(self.fields).get(AS_SHOWN, ""), type=Description)
        except msgspec.DecodeError:
            return Description(entered=self._typed_text())

    @property
    def terms(self) -> Terms:
        """What the form's page said that it would do. A label in lower case is for the program."""
        shown = unseal(dict(self.fields).get(TERMS_FIELD, ""))
        return {label: words for label, words in shown.items() if words and label[:1].isupper()}

    def _typed_text(self) -> list[tuple[str, str]]:
        """Without scripts there are no labels, so numbers and ids are left out as meaningless."""
        return [
            (name.replace("_", " ").capitalize(), "Yes" if value == "on" else value)
            for name, value in self.fields
            if name not in _FOR_MACHINES and not _NUMBER_OR_ID.fullmatch(value)
        ]


def would_be_lost(request: Request, response: HttpResponse) -> bool:
    """Does the response send a page's form, or an htmx request, away to sign in?"""
    if request.viewer.user or "Location" not in response:
        return False
    target = urlsplit(response["Location"])
    pages = (reverse("club:sign_in"), reverse("admin:login"))
    if target.path not in pages or not target.query.startswith("next="):
        return False
    is_from_a_page = "Origin" in request.headers or submission_key(request)
    return bool(request.htmx or (request.method == "POST" and is_from_a_page))


@never_cache
def ask_to_sign_in(request: Request, unsent: Unsent | None = None) -> HttpResponse:
    """Answers a form or an htmx request whose sender is not signed in."""
    if request.htmx:  # The page stays as it is, and site.js offers to sign in beside it.
        return HttpResponse(status=401)
    page = {
        "title": "Sign in",
        "button": "Sign in",
        "form": SignInForm(request),
        "unsent": (unsent or Unsent.of(request)).token,
    }
    return render(request, "club/accounts/sign_in.html", page, status=401)


@never_cache
def offer(request: Request, unsent: Unsent, status: int = 200) -> HttpResponse:
    return render(request, "club/accounts/unsent.html", {"unsent": unsent}, status=status)


def answer_stale_token(request: Request) -> HttpResponse:
    """Answers a form from one of this site's pages that failed the CSRF check."""
    carried = Unsent.from_token(request.POST.get(FIELD, ""))
    if request.viewer.user is None and (carried or _needs_sign_in(request)):
        return ask_to_sign_in(request, carried)
    if not carried and request.viewer.user and any("password" in name for name in request.POST):
        # This is usually the second tap of a double tap, whose first tap signed the person in.
        if _needs_sign_in(request):
            messages.warning(request, "That page was out of date, so nothing was changed.")
        return redirect(request.get_full_path())
    return offer(request, carried or Unsent.of(request), status=403)


def _needs_sign_in(request: Request) -> bool:
    match = request.resolver_match
    return bool(match and (hasattr(match.func, "right") or hasattr(match.func, "admin_site")))
