"""The realm's additions to `club.views.base`, for forms and buttons that execute commands."""

from dataclasses import replace
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.vary import vary_on_headers

from club import journal
from club.refusals import Refusal
from club.submissions import Submission, Terms, TermsChanged
from club.views.base import posted, reporting, submit
from club.web import P, Request, View, terms_to_carry
from realm.forms.amendments import AmendmentForm
from realm.forms.base import CommandForm
from realm.rules.command import Command, Receipt
from realm.selectors import figures, quotes
from realm.services import commands
from realm.storage import store


def under_realm_lock(view: View[P]) -> View[P]:
    """Holds the realm's lock through a POST, for a view whose command depends on the state."""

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
    subject: dict[str, Any] | None = None,
    initial: dict[str, Any] | None = None,
    form_options: dict[str, Any] | None = None,
    template: str = "realm/command_page.html",
    **context: Any,
) -> HttpResponse:
    """Shows a form, quotes it as it is filled in, and on POST executes it and goes to `done`.

    The quote is a GET from htmx with the form's fields, answered with `realm/quote_part.html`.
    """
    options = {"request": request, "subject": subject, "initial": initial, **(form_options or {})}
    quoted = form_class.quoted
    if quoted and request.method == "GET" and request.htmx:
        form = form_class(request.GET, **options)
        context |= {"form": form, **_quote_context(form)}
        return render(request, "realm/quote_part.html", context)

    form = form_class(posted(request), **options)
    if submit_command(request, form):
        return redirect(done)
    if not quoted:
        context["terms"] = form_terms(form)
    elif not form.is_bound:
        filled = {field.html_name: field.value() for field in form if field.value() is not None}
        context |= _quote_context(form_class(filled, **options))
    elif form.has_error(NON_FIELD_ERRORS, TermsChanged.CODE):
        context |= _quote_context(form_class(request.POST, **options))
    else:
        context["quote_terms"] = Submission.of(request).shown
    page = {"title": title, "button": button, "back": done, "form": form, "quoted": quoted}
    return render(request, template, page | context)


def _quote_context(form: CommandForm) -> dict[str, Any]:
    viewer, club, command = form.request.viewer, form.request.club, None
    try:
        command = form.command() if form.is_valid() else None
        quote = quotes.of(command, viewer, form.realm, club) if command else None
    except Refusal as refusal:
        quote = quotes.Quote(command, refusal=refusal)
    return {"quote": quote, "quote_terms": quotes.to_carry(quote, viewer, form.realm)}


def submit_command(request: Request, form: CommandForm) -> bool:
    """Returns whether the form's command was executed. A refusal becomes an error on the form."""

    def execute() -> bool:
        submission = Submission.of(request)
        if not form.is_reviewed(submission):
            return False
        if form.quoted and submission.shown is not None:
            shown = quotes.shown(submission.shown, form.command(), request.viewer, form.realm)
            submission = replace(submission, shown=shown)
        _report_receipt(request, form.send(submission))
        return True

    if form.is_bound and not form.is_valid():
        # A repeated POST can be invalid because the first one used up its name or its choice.
        return already_done(request)
    return bool(submit(form, execute))


def form_terms(form: CommandForm) -> Terms | None:
    """The terms to pass to `{% once %}` in a form that has no quote."""
    present = form.terms()
    if isinstance(form, AmendmentForm):  # The page shows its present terms each time.
        return present
    return None if present is None else terms_to_carry(form.request, form, present)


def command_button(request: Request, command: Command, *, done: str) -> HttpResponse:
    """Handles a button: executes the command, and shows its receipt or refusal at `done`."""
    submission = Submission.of(request)
    with reporting(request):
        receipt = commands.execute(
            command, request.viewer, key=submission.key, shown=submission.shown
        )
        _report_receipt(request, receipt)
    return redirect(done)


def missing_record(request: Request, what: str, *, done: str) -> HttpResponse:
    """A 404 for a missing record, or a message at `done` if a form was submitted for it."""
    if Submission.of(request).key is None:
        raise Http404
    if not already_done(request):
        messages.error(request, f"Nothing was done, because {what} is no longer there.")
    return redirect(done)


def already_done(request: Request) -> bool:
    """Whether this POST repeats an earlier one. If so, it repeats the success message too."""
    entry = journal.made_with(request.viewer, Submission.of(request).key)
    if entry:
        messages.success(request, entry.summary)
    return entry is not None


def _report_receipt(request: Request, receipt: Receipt) -> None:
    text, stones = receipt.text, figures.current().money(abs(receipt.cost))
    if receipt.cost and f" {stones}" not in f" {text}":
        text += f" {stones} {'paid' if receipt.cost > 0 else 'received'}."
    messages.success(request, text)
