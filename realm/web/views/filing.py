"""Pages that give commands."""

from dataclasses import replace
from functools import wraps
from typing import Any, ParamSpec

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.vary import vary_on_headers

from club import journal
from club.refusals import Refusal
from club.submissions import Submission, Terms, TermsChanged
from club.text import count
from club.web import Request, View, refuse_button, refuse_form, terms_to_carry
from realm.forms.base import CommandForm
from realm.rules.command import Command, Receipt
from realm.selectors import quotes
from realm.services import commands
from realm.storage import store

P = ParamSpec("P")


def under_realm_lock(view: View[P]) -> View[P]:
    """For a page whose command is built from the present state, which must not move meanwhile."""

    @wraps(view)
    def locked(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        with store.locked():
            return view(request, *args, **kwargs)

    return locked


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
        return render(request, "realm/quote_part.html", context | {"form": asked} | _quote(asked))

    form = form_class(request.POST if request.method == "POST" else None, **options)
    if sent(request, form, quoted=quoted):
        return redirect(done)
    if not quoted:
        context["terms"] = carried_by(form)
    elif not form.is_bound:
        filled = {field.html_name: field.value() for field in form if field.value() is not None}
        context |= _quote(form_class(filled, **options))
    elif form.has_error(NON_FIELD_ERRORS, TermsChanged.CODE):
        context |= _quote(form_class(request.POST, **options))
    else:
        context["quote_terms"] = Submission.of(request).shown
    page = {"title": title, "button": button, "back": done, "form": form, "quoted": quoted}
    return render(request, template, page | context)


def _quote(form: CommandForm) -> dict[str, Any]:
    viewer = form.request.viewer
    try:
        quote = quotes.of(form.command(), viewer, form.realm) if form.is_valid() else None
    except Refusal as refusal:
        quote = quotes.Quote(refusal=refusal)
    return {"quote": quote, "quote_terms": quotes.to_carry(quote, viewer, form.realm)}


def sent(request: Request, form: CommandForm, *, quoted: bool = False) -> bool:
    """Gives a valid form's command. If it is refused, the form is left showing why."""
    if not form.is_valid():  # As a second tap is, if the first took its name or its choice.
        return form.is_bound and already_done(request)
    submission = Submission.of(request)
    try:
        if quoted and submission.shown is not None:
            shown = quotes.shown(submission.shown, form.command(), request.viewer, form.realm)
            submission = replace(submission, shown=shown)
        _tell(request, form.send(submission))
    except Refusal as refusal:
        refuse_form(form, refusal)
        return False
    return True


def carried_by(form: CommandForm) -> Terms | None:
    """For `{% once terms %}` on a form with no quote."""
    present = form.terms()
    return None if present is None else terms_to_carry(form.request, form, present)


def act(request: Request, command: Command, *, done: str) -> HttpResponse:
    """For a POST that is one button: executes, and shows the receipt or refusal at `done`."""
    submission = Submission.of(request)
    try:
        receipt = commands.execute(
            command, request.viewer, key=submission.key, shown=submission.shown
        )
    except Refusal as refusal:
        refuse_button(request, refusal)
    else:
        _tell(request, receipt)
    return redirect(done)


def gone(request: Request, what: str, *, done: str) -> HttpResponse:
    """For a page whose subject does not exist. A form that was open for it is told so."""
    if Submission.of(request).key is None:
        raise Http404
    if not already_done(request):
        messages.error(request, f"Nothing was done, because {what} is no longer there.")
    return redirect(done)


def already_done(request: Request) -> bool:
    """Whether this is a second tap. If so, the next page repeats what the first one did."""
    entry = journal.made_with(request.viewer, Submission.of(request).key)
    if entry:
        messages.success(request, entry.summary)
    return entry is not None


def _tell(request: Request, receipt: Receipt) -> None:
    text, stones = receipt.text, count(abs(receipt.cost), "stone")
    if receipt.cost and f" {stones}" not in f" {text}":
        text += f" {stones} {'paid' if receipt.cost > 0 else 'received'}."
    messages.success(request, text)
