"""Wraps each club service in one transaction, with one lock and one journal entry."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from secrets import token_hex
from typing import Any, TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import Model
from django.utils.crypto import salted_hmac

from club import journal
from club.models import Club
from club.models.journal import new_uid
from club.refusals import Refusal, not_allowed
from club.viewer import Viewer

M = TypeVar("M", bound=Model)


def lock_club() -> Club:
    """Locks the club's row, so that two requests with one key cannot both act."""
    return Club.objects.select_for_update().first() or Club()


class JournalledChange:
    """One submission. If it is a `repeat`, the service answers as before and writes nothing."""

    def __init__(self, actor: Viewer, kind: str, key: str | None, payload: Any) -> None:
        self.club = lock_club()
        self.repeat = journal.earlier(actor, key, kind, payload)
        self._actor, self._kind, self._key, self._payload = actor, kind, key, payload
        self._uid = self.repeat.uid if self.repeat else new_uid()

    def record(self, summary: str, *, made: Model | None = None, **fields: Any) -> None:
        journal.record(
            self._actor,
            self._kind,
            summary,
            key=self._key,
            uid=self._uid,
            payload=self._payload,
            made=made.pk if made else None,
            **fields,
        )

    def made_before(self, model: type[M]) -> M:
        """The record that the first submission made."""
        found = self.repeat and model._default_manager.filter(pk=self.repeat.made).first()
        if not found:
            raise Refusal("undone", "This was already sent, and has since been undone.")
        return found

    def secret(self) -> str:
        """A 64-digit hex token derived from the submission's key, so a repeat gets the same."""
        if self._key is None:
            return token_hex(32)
        return salted_hmac(self._kind, f"{self._uid}:{self._key}", algorithm="sha256").hexdigest()


@contextmanager
def change(
    actor: Viewer, kind: str, key: str | None, /, **payload: Any
) -> Iterator[JournalledChange]:
    with transaction.atomic():
        yield JournalledChange(actor, kind, key, plain(payload))


def plain(value: Any) -> Any:
    """A value as the journal stores it: JSON, with each record as its id."""
    return json.loads(json.dumps(value, cls=_Encoder))


class _Encoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        return o.pk if isinstance(o, Model) else super().default(o)


def fingerprint(*private: str | None) -> str:
    """A hash of the details, which identifies a repeat without storing personal data."""
    return salted_hmac("private details", repr(private)).hexdigest()


def differences(old: M, new: M) -> Iterator[tuple[str, str, str]]:
    """The label of each field that differs, with its old and new values in words."""
    for field in new._meta.fields:
        if getattr(old, field.attname) != getattr(new, field.attname):
            yield str(field.verbose_name), _in_words(old, field.name), _in_words(new, field.name)


def _in_words(record: Model, field: str) -> str:
    choice = getattr(record, f"get_{field}_display", None)
    value = choice() if choice else getattr(record, field)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value)) or "none"
    if value in (None, ""):
        return "none"
    return f"“{value}”" if isinstance(value, str) else str(value)


def require_officer(actor: Viewer, to: str) -> None:
    if not actor.is_officer:
        raise not_allowed(f"Only the Marshall or a deputy can {to}.")
