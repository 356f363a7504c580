"""The base class for the game's tables, which shows only what the viewer may see."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import Model, QuerySet

from club.admin.base import FiltersOnly
from club.models import User
from club.web import Request
from realm.admin.words import LABELS, in_words
from realm.rules.state import KEYS, TABLES
from realm.selectors import sight

_RECORDS = {record.__name__: record for record in TABLES}
_NEVER_SHOWN = {"id", "order", "seniority"}


class SightedAdmin(FiltersOnly):
    """The database finds, filters and sorts the rows. What they say comes from `sight`.

    So a field that `sight` blanks for anyone must be named in `secret`, and nowhere in
    `search_fields` or `list_filter`.
    """

    columns: ClassVar[tuple[str, ...]]
    secret: ClassVar[tuple[str, ...]] = ()

    @property
    def record(self) -> type:
        return _RECORDS[self.model.__name__]

    def seen(self, request: Request) -> dict[Any, Any]:
        return getattr(sight.of(request), TABLES[self.record])

    def knows(self, request: Request, record: Any, secret: str) -> bool:
        """Whether to show what sight left in a secret field, or else the word "Secret"."""
        return True

    def get_queryset(self, request: Any) -> QuerySet:
        return super().get_queryset(request).filter(pk__in=list(self.seen(request)))

    def get_object(self, request: Any, object_id: str, from_field: str | None = None) -> Any:
        """Checks the id first, because one that is too large would raise a database error."""
        known = from_field or object_id in map(str, self.seen(request))
        return super().get_object(request, object_id, from_field) if known else None

    def get_list_display(self, request: Any) -> Any:
        """Cached on the request, because the admin finds a sortable column by equality."""
        shown = [self._column(request, name) for name in self.columns]
        return vars(request).setdefault(f"columns of {self.model.__name__}", shown)

    def get_fields(self, request: Any, obj: Model | None = None) -> Any:
        names = (field.name for field in fields(self.record) if field.name not in _NEVER_SHOWN)
        return [self._column(request, name) for name in names]

    def _column(self, request: Request, name: str) -> Callable[[Model], str]:
        column = "pk" if name == KEYS[self.record] else name

        @admin.display(
            description=LABELS.get(name, name.replace("_", " ")),
            ordering=None if name in self.secret else column,
        )
        def cell(row: Model) -> str:
            record = self.seen(request)[row.pk]
            if name in self.secret and not self.knows(request, record, name):
                return "Secret"
            value = getattr(record, name)
            if name == "referee" and value:
                return _usernames(request)[value]
            return in_words(sight.of(request), name, value)

        cell.__name__ = name
        return cell


def _usernames(request: Request) -> dict[int, str]:
    """Kept on the request, so that a list does not make a query for each row."""
    if "usernames" not in vars(request):
        vars(request)["usernames"] = dict(User.objects.values_list("pk", "username"))
    return vars(request)["usernames"]
