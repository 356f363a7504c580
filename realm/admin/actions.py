"""Admin actions that give commands, after a page that says what each would do."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.utils.html import format_html

from club.refusals import Refusal
from club.web import Request, explain, submission_key
from realm import commands
from realm.rules.command import Command
from realm.selectors import sight


def giving(
    name: str, label: str, command: Callable[[Any], Command], execute: Callable = commands.execute
) -> Callable[..., HttpResponse | None]:
    """An action that gives `command(row)` for each chosen row."""

    @admin.action(description=label)
    def action(page: admin.ModelAdmin, request: Request, rows: QuerySet) -> HttpResponse | None:
        if "confirmed" not in request.POST:
            foreseen = [(row.pk, _foreseen(request, command, row)) for row in rows]
            context = {"title": f"{label}?", "label": label, "action": name, "rows": foreseen}
            return admin_page(page, request, "admin/realm/confirm.html", context)
        key = submission_key(request)
        for row in rows:
            try:
                receipt = execute(command(row), request.viewer, key=key and f"{key} {row.pk}")
            except Refusal as refusal:
                messages.error(request, explain(refusal))
            else:
                messages.success(request, receipt.text)
        return None

    action.__name__ = name
    return action


def _foreseen(request: Request, command: Callable[[Any], Command], row: Any) -> str:
    try:
        return commands.preview(command(row), request.viewer, sight.of(request)).receipt.text
    except Refusal as refusal:
        return format_html("This would be refused: {}", explain(refusal))


def admin_page(
    page: admin.ModelAdmin, request: Request, template: str, context: dict[str, Any]
) -> HttpResponse:
    request.current_app = page.admin_site.name
    frame = page.admin_site.each_context(request) | {"opts": page.opts}
    return TemplateResponse(request, template, frame | context)
