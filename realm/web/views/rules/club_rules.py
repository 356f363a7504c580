"""The pages for the club's own rulebook and rulings."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from club.submissions import Terms, submission_key
from club.views.base import confirm_terms, form_page, get_or_post, posted, reporting, under_lock
from club.web import Request, attachment, officers_only
from realm.forms.club_rules import ClubRulingForm, RulebookForm
from realm.models import ClubRuling, Rulebook
from realm.services import club_rules


@require_safe
def rulebook(request: Request) -> HttpResponse:
    """Always a download under a fixed name, so that nothing in the file runs as this site."""
    uploaded = get_object_or_404(Rulebook, pdf_size__gt=0)
    return attachment(bytes(uploaded.pdf), "application/pdf", "rulebook.pdf")


@officers_only
@get_or_post
@under_lock
def change_rulebook(request: Request) -> HttpResponse:
    def save(**fields: Any) -> HttpResponse:
        club_rules.change_rulebook(request.viewer, key=submission_key(request), **fields)
        messages.success(request, "The rulebook is saved.")
        return redirect("realm:rules")

    now = Rulebook.current()
    form = RulebookForm(posted(request), request.FILES or None, initial={"link": now.link})
    if not now.pdf_size:
        del form.fields["remove_pdf"]
    return form_page(
        request,
        form,
        save,
        title="The club’s rulebook",
        intro="Give a link, a PDF or both. Anyone can open them from the Rules page, even without "
        "signing in, so upload only what the club may share.",
        button="Save",
        back=reverse("realm:rules"),
    )


@officers_only
@get_or_post
def publish_ruling(request: Request) -> HttpResponse:
    def save(title: str, text: str) -> HttpResponse:
        key = submission_key(request)
        return redirect(club_rules.publish(request.viewer, title=title, text=text, key=key).path)

    return form_page(
        request,
        ClubRulingForm(posted(request)),
        save,
        title="Publish a ruling",
        intro="Anyone can read it on the Rules page, and every member is told. It does not change "
        "what the site allows or charges. For that, make an amendment.",
        button="Publish",
        back=reverse("realm:rules"),
    )


@officers_only
@get_or_post
@under_lock
def edit_ruling(request: Request, pk: int) -> HttpResponse:
    ruling = get_object_or_404(ClubRuling, pk=pk)

    def save(title: str, text: str) -> HttpResponse:
        club_rules.edit(request.viewer, ruling, title=title, text=text, key=submission_key(request))
        return redirect(ruling.path)

    return form_page(
        request,
        ClubRulingForm(posted(request), initial={"title": ruling.title, "text": ruling.text}),
        save,
        "realm/rules/edit_ruling.html",
        title="Edit a ruling",
        intro="Every member is told that it has changed.",
        button="Save",
        back=ruling.path,
        ruling=ruling,
        withdrawal_terms=_terms_of(ruling),
    )


@officers_only
@require_POST
@under_lock
def withdraw_ruling(request: Request, pk: int) -> HttpResponse:
    ruling = get_object_or_404(ClubRuling, pk=pk)
    with reporting(request, "The ruling is withdrawn."):
        confirm_terms(request, _terms_of(ruling))
        club_rules.withdraw(request.viewer, ruling, key=submission_key(request))
    return redirect("realm:rules")


def _terms_of(ruling: ClubRuling) -> Terms:
    return {"Title": ruling.title, "Ruling": ruling.text}
