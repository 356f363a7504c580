"""Choosing one player or account. A short list is a menu, and a long one is searched."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import Http404, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

from club.models import Office, User
from club.selectors import people
from club.text import fold
from club.web import Request, officers_only

LONGEST_MENU = 40
MATCHES_SHOWN = 8

Choice = tuple[str, str]


@dataclass(frozen=True)
class Source:
    """Records to choose from. The first of the `searched` fields is the record's own name."""

    records: Callable[[], QuerySet[Any]]
    searched: tuple[str, ...]
    label: Callable[[Any], str]

    def choices(self, ids: Iterable[int]) -> list[Choice]:
        """In the order of the ids. Those that are not on offer are left out."""
        found = self.records().in_bulk(ids := list(ids))
        return [(str(pk), self.label(found[pk])) for pk in ids if pk in found]

    def search(self, query: str) -> list[int]:
        """Whole names come first, so that a short name is not hidden by those that contain it."""
        rows = list(self.records().values_list("pk", *self.searched))
        matches = people.matching(rows, query)
        names = {pk: fold(name) for pk, name, *_ in rows if pk in matches}
        return sorted(names, key=lambda pk: (names[pk] != fold(query), names[pk], pk))


def _players(**only: Any) -> Source:
    return Source(
        lambda: people.with_characters(people.players().filter(**only)),
        ("name", "real_name", "characters__name"),
        people.with_character_names,
    )


def _accounts(**only: Any) -> Source:
    return Source(
        lambda: User.objects.filter(**only).select_related("player"),
        ("username", "player__name"),
        lambda account: account.name_and_username,
    )


SOURCES = {
    "players": _players(),
    "players-without-accounts": _players(user=None),
    "accounts": _accounts(),
    "open-accounts": _accounts(is_active=True),
    "successors": _accounts(is_active=True, office__in=[Office.NONE, Office.DEPUTY]),
}


class Picker(forms.Select):
    """For a field of an officer's form, which still decides what is a valid choice.

    It searches the named source, leaving out the record `without`. A field that is not a
    ModelChoiceField names the choices that are `always` shown.
    """

    def __init__(self, source: str, *, without: int = 0, always: Iterable[Choice] = ()) -> None:
        super().__init__()
        self.source, self.without, self.always = source, without, list(always)

    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        if len(self.choices) <= LONGEST_MENU:  # type: ignore[arg-type]
            return super().render(name, value, attrs, renderer)
        chosen, attrs = str(value or ""), dict(attrs or {})
        shown = dict(self.always)
        if (field := getattr(self.choices, "field", None)) and not field.required:
            shown[""] = field.empty_label
        if chosen.isdecimal() and len(chosen) < 10 and chosen not in shown:
            shown.update(SOURCES[self.source].choices([int(chosen)]))
        attrs.pop("required", None)  # It is the choice that is required, and not the search.
        query = urlencode({"among": self.source, "without": str(self.without)})
        context = {
            "name": name,
            "widget": {"attrs": attrs},
            "address": f"{reverse('club:pick')}?{query}",
            "choices": shown.items(),
            "chosen": chosen,
        }
        return mark_safe(render_to_string("forms/picker.html", context))


@require_safe
@officers_only
def matches(request: Request) -> HttpResponse:
    """The first few choices that match what was typed in a picker, and how many there are."""
    source = SOURCES.get(request.GET.get("among", "players"))
    if source is None:
        raise Http404
    found = source.search(request.GET.get("q", "")[:100])
    found = [pk for pk in found if str(pk) != request.GET.get("without")]
    return JsonResponse({"choices": source.choices(found[:MATCHES_SHOWN]), "count": len(found)})
