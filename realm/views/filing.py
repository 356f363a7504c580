"""Pages that give commands."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.vary import vary_on_headers

from club.refusals import Refusal
from club.text import count
from club.web import Request, explain, refuse_form, submission_key
from realm import commands
from realm.forms.base import CommandForm
from realm.rules.command import Command, Receipt
from realm.rules.reference import Stones


@dataclass(frozen=True)
class Quote:
    """What a form would do if it were sent as it stands."""

    receipt: Receipt | None = None
    refusal: Refusal | None = None
    balance: Stones | None = None
    """Of the country that files, afterwards."""


def quote(request: Request, form: CommandForm) -> Quote | None:
    if not form.is_valid():
        return None
    try:
        command = form.command()
        preview = commands.preview(command, request.viewer, form.realm)
    except Refusal as refusal:
        return Quote(refusal=refusal)
    receipt, country = preview.receipt, preview.realm.countries.get(getattr(command, "country", 0))
    return Quote(
        receipt=receipt,
        balance=country.coffers if country and request.viewer.sees(country.id) else None,
    )


@vary_on_headers("HX-Request")
def command_page(
    request: Request,
    form_class: type[CommandForm],
    *,
    title: str,
    button: str,
    done: str,
    initial: dict[str, Any] | None = None,
    form_options: dict[str, Any] | None = None,
    quoted: bool = True,
    template: str = "realm/command_page.html",
    **context: Any,
) -> HttpResponse:
    """Shows a form, quotes it as it is filled in, and on POST executes it and goes to `done`.

    The quote is a GET from htmx with the form's fields, answered by `quote_template`.
    """
    options = {"request": request, "initial": initial, **(form_options or {})}
    if quoted and request.method == "GET" and request.htmx:
        asked = form_class(request.GET, **options)
        context |= {"form": asked, "quote": quote(request, asked)}
        return render(request, context.get("quote_template", "realm/quote.html"), context)

    form = form_class(request.POST if request.method == "POST" else None, **options)
    if form.is_valid():
        try:
            _execute(request, form.command())
        except Refusal as refusal:
            refuse_form(form, refusal)
        else:
            return redirect(done)
    elif quoted and not form.is_bound:
        filled = {field.html_name: field.value() for field in form if field.value() is not None}
        context["quote"] = quote(request, form_class(filled, **options))
    page = {"title": title, "button": button, "back": done, "form": form, "quoted": quoted}
    return render(request, template, page | context)


def act(request: Request, command: Command, *, done: str) -> HttpResponse:
    """For a POST that is one button: executes, and shows the receipt or refusal at `done`."""
    try:
        _execute(request, command)
    except Refusal as refusal:
        messages.error(request, explain(refusal))
    return redirect(done)


def _execute(request: Request, command: Command) -> None:
    receipt = commands.execute(command, request.viewer, key=submission_key(request))
    text, stones = receipt.text, count(abs(receipt.cost), "stone")
    if receipt.cost and f" {stones}" not in f" {text}":
        text += f" {stones} {'paid' if receipt.cost > 0 else 'received'}."
    messages.success(request, text)
