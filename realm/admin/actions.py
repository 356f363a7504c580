"""Admin actions that give commands, after a page that says what each would do."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

import msgspec
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import QuerySet
from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.utils.html import format_html

from club.journal import made_with
from club.refusals import Refusal
from club.submissions import Submission, Terms, TermsChanged
from club.web import Request, explain, refuse_button
from realm.rules.command import Command
from realm.selectors import previews, sight, terms, under_way
from realm.services import commands
from realm.storage import store


def giving(
    name: str, label: str, command: Callable[[Any], Command], execute: Callable = commands.execute
) -> Callable[..., HttpResponse | None]:
    """An action that gives `command(row)` for each chosen row."""

    @admin.action(description=label)
    def action(page: admin.ModelAdmin, request: Request, rows: QuerySet) -> HttpResponse | None:
        if "confirmed" not in request.POST:
            return ask(page, request, rows)
        sent = Submission.of(request)

        def key(pk: object) -> str | None:
            return sent.key and f"{sent.key} {pk}"

        with store.locked():
            if done := [e for pk in _chosen(request) if (e := made_with(request.viewer, key(pk)))]:
                messages.success(request, " ".join(entry.summary for entry in done))
                return None
            try:
                sent.confirm(_terms(request, command, rows.all(), _chosen(request)))
            except TermsChanged as refusal:
                return ask(page, request, rows.all(), refusal)
            for row in rows.all():
                try:
                    receipt = execute(command(row), request.viewer, key=key(row.pk))
                except Refusal as refusal:
                    refuse_button(request, refusal)
                else:
                    messages.success(request, receipt.text)
        return None

    def ask(
        page: admin.ModelAdmin, request: Request, rows: QuerySet, refusal: Refusal | None = None
    ) -> HttpResponse:
        context = {
            "title": f"{label}?",
            "label": label,
            "action": name,
            "rows": [(row.pk, _foreseen(request, command, row)) for row in rows],
            "terms": _terms(request, command, rows, [str(row.pk) for row in rows]),
            "refusal": refusal,
        }
        return admin_page(page, request, "admin/realm/confirm.html", context)

    action.__name__ = name
    return action


def declared_actions(record_type: type) -> list[Callable[..., HttpResponse | None]]:
    """The `admin_actions` that a module in `realm.declarations.kinds` gives a type of record."""

    def for_row(command: Callable[[Any], Command]) -> Callable[[Any], Command]:
        def of_row(row: Any) -> Command:
            values = {f.name: row.serializable_value(f.name) for f in fields(record_type)}
            return command(msgspec.convert(values, record_type))

        return of_row

    kind = under_way.BY_RECORD.get(record_type)
    declared = kind.admin_actions if kind else ()
    return [giving(name, label, for_row(command)) for name, label, command in declared]


def _chosen(request: Request) -> list[str]:
    return request.POST.getlist(ACTION_CHECKBOX_NAME)


def _terms(
    request: Request, command: Callable[[Any], Command], rows: QuerySet, listed: list[str]
) -> Terms:
    """Each row's terms, under its number in the list that asks for confirmation."""
    numbers = {pk: number for number, pk in enumerate(listed, start=1)}
    return {
        f"{label} (item {numbers.get(str(row.pk), row.pk)})": words
        for row in rows
        for label, words in terms.of(command(row), request.viewer, sight.of(request)).items()
    }


def _foreseen(request: Request, command: Callable[[Any], Command], row: Any) -> str:
    try:
        return previews.preview(command(row), request.viewer, sight.of(request)).receipt.text
    except Refusal as refusal:
        return format_html("This would be refused: {}", explain(refusal))


def admin_page(
    page: admin.ModelAdmin, request: Request, template: str, context: dict[str, Any]
) -> HttpResponse:
    request.current_app = page.admin_site.name
    frame = page.admin_site.each_context(request) | {"opts": page.opts}
    return TemplateResponse(request, template, frame | context)
