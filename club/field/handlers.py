"""The interface through which each offline page applies its taps and reports conflicts."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import QueryDict

from club.models import Club, Tap
from club.refusals import Refusal, not_found
from club.submissions import Terms
from club.viewer import Viewer

M = TypeVar("M", bound=Model)


class Conflict(Refusal):
    """The tap was valid on its device, but contradicts what the server has recorded."""

    def __init__(self, code: str, message: str, *, words: str) -> None:
        super().__init__(code, message)
        self.words = words
        """Describes the tap to the officer. It is written here, never taken from the device."""


@dataclass(frozen=True)
class TapPreview:
    """Everything that keeping a tap would change, beyond the record that it names."""

    html: str
    terms: Terms


class TapHandler(ABC):
    """Applies one tap to the current records. Any method may raise a Refusal."""

    def __init__(self, tap: Tap, club: Club) -> None:
        self.tap, self.club = tap, club
        self.data = QueryDict(tap.form)

    @abstractmethod
    def apply(self, sender: Viewer) -> bool:
        """Records the tap, or raises a Conflict. False if the record already said the same."""

    @abstractmethod
    def describe_record(self) -> str:
        """Describes what the server has recorded, for the officer who settles a conflict."""

    @abstractmethod
    def overwrite(self, officer: Viewer) -> None:
        """Applies the tap in spite of the conflict, replacing what was recorded."""

    def consequence(self) -> str:
        """Describes the side effects of `overwrite`."""
        return ""

    def preview(self, officer: Viewer) -> TapPreview | None:
        return None

    def locked(self) -> AbstractContextManager[object]:
        """Keeps the record from changing while a conflict is compared and settled."""
        return nullcontext()

    def secret_of(self) -> list[int] | None:
        """The value for `Tap.secret_of`. It must not raise a Refusal."""
        return None

    @cached_property
    def undone(self) -> Tap | None:
        """The sender's earlier tap that this one takes back, if it names one."""
        key = self.data.get("undoes", "")
        if not key.isalnum():
            return None
        earlier = Tap.objects.filter(sender=self.tap.sender, key=key).exclude(pk=self.tap.pk)
        return earlier.select_for_update().first()

    def subject(self, records: QuerySet[M], what: str) -> M:
        """The record whose page the tap was made on."""
        found = self.tap.about.isdigit() and records.filter(pk=self.tap.about).first()
        if not found:
            raise not_found(what)
        return found
