"""The two checks that every form, button, tap and API call passes, in this order, under a lock.

1. It acts once for its key: `require_same_details`.
2. It acts only on the terms that its sender was shown: `Submission.confirm`.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django.core import signing
from django.http import HttpRequest

from club.refusals import Refusal

KEY_FIELD, KEY_HEADER = "once", "Idempotency-Key"
TERMS_FIELD, TERMS_HEADER = "terms_token", "Terms-Token"
_SALT = "club.submissions"

Terms = Mapping[str, str]
"""What a page says about an action, in words: `{"Cost": "50,000 stones"}`.

The sender can read the token, so terms hold only what the sender may see.
"""


@dataclass(frozen=True)
class ChangedTerm:
    label: str
    was: str
    now: str

    def __str__(self) -> str:
        both = (self.was.rstrip("."), self.now.rstrip("."))
        was, now = (f"“{words}”" if words else "nothing" for words in both)
        return f"{self.label}: was {was}, and is now {now}."


class TermsChanged(Refusal):
    """What the sender was shown is out of date. `terms` are the present ones."""

    CODE = "terms_changed"
    HEADLINE = "Nothing was done, because this has changed since you were shown it."

    def __init__(self, changes: Sequence[ChangedTerm], terms: Terms) -> None:
        super().__init__(self.CODE, " ".join([self.HEADLINE, *map(str, changes)]))
        self.changes = changes
        self.terms = terms


@dataclass(frozen=True)
class Submission:
    key: str | None = None
    shown: Terms | None = None
    """None if no token was sent, and then nothing is compared."""

    @classmethod
    def of(cls, request: HttpRequest) -> "Submission":
        token = request.headers.get(TERMS_HEADER) or request.POST.get(TERMS_FIELD)
        return cls(submission_key(request), unseal(token) if token else None)

    def confirm(self, terms: Terms) -> None:
        """Refuses unless the present terms are the ones that were shown."""
        if self.shown is None:
            return
        changes = [
            ChangedTerm(label, self.shown.get(label, ""), terms.get(label, ""))
            for label in {**terms, **self.shown}
            if self.shown.get(label, "") != terms.get(label, "")
        ]
        if changes:
            raise TermsChanged(changes, terms)


def submission_key(request: HttpRequest) -> str | None:
    """The idempotency key of a form drawn with `{% once %}`, or of an API call."""
    return request.headers.get(KEY_HEADER) or request.POST.get(KEY_FIELD) or None


def require_same_details(first: object, again: object, summary: str = "") -> None:
    """Refuses a reused key whose details differ. If it passes, repeat the first answer."""
    if first != again:
        what = f" ({summary})" if summary else ""
        raise Refusal(
            "key_reused",
            f"This was already sent with other details{what}. "
            "Send it again if you mean to do both.",
        )


def details_digest(details: object) -> str:
    """For a store that keeps a key without the details that came with it."""
    return sha256(json.dumps(details, default=str).encode()).hexdigest()


def seal(shown: Mapping[str, Any]) -> str:
    """A token that a page carries, and sends back with its form."""
    is_long = len(str(shown)) > 500  # Compressing a few words costs time, and saves nothing.
    return signing.Signer(salt=_SALT).sign_object(dict(shown), compress=is_long)


def unseal(token: str) -> dict[str, Any]:
    """A token that cannot be read, as after a new secret key, counts as nothing shown."""
    try:
        return dict(signing.Signer(salt=_SALT).unsign_object(token))
    except signing.BadSignature:
        return {}
