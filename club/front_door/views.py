from typing import Any

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from club import journal, pictures
from club.front_door import editing, selectors, sign_ups
from club.front_door.forms import PICTURE_SIDE, AnswersForm, FrontPageForm, SignUpForm
from club.models import FrontPage, JoinLink, SignUp
from club.submissions import Terms
from club.text import count
from club.views.base import (
    confirm_terms,
    form_page,
    get_or_post,
    page_of,
    posted,
    reporting,
    submit,
    under_lock,
)
from club.web import Request, full_address, officers_only, submission_key


@get_or_post
@officers_only
def change_front_page(request: Request) -> HttpResponseBase:
    pictures.encode_ahead(request.FILES.get("picture"), PICTURE_SIDE)
    return _change_front_page(request)


@under_lock
def _change_front_page(request: Request) -> HttpResponse:
    page = FrontPage.current()
    initial = model_to_dict(page, exclude=["picture"])
    form = FrontPageForm(posted(request), request.FILES or None, initial=initial)
    if page.picture is None:
        del form.fields["remove_picture"]

    def save(**values: Any) -> HttpResponse:
        editing.change_front_page(request.viewer, key=submission_key(request), **values)
        messages.success(request, "The front page is saved. This is what visitors see.")
        return redirect("front_page")

    template = "club/front_door/change.html"
    return form_page(request, form, save, template, title="The front page", button="Save")


@get_or_post
@never_cache
@sensitive_post_parameters()
def sign_up(request: Request, token: str) -> HttpResponse:
    link = JoinLink.objects.filter(token=token).first()
    if link is None:
        return render(request, "club/front_door/link_revoked.html", status=404)

    def save(password1: str, password2: str, **typed: Any) -> HttpResponse:
        address, key = request.META.get("REMOTE_ADDR", ""), submission_key(request)
        waiting = sign_ups.sign_up(link, password=password1, address=address, key=key, **typed)
        request.session[selectors.SESSION_KEY] = waiting.username
        if request.viewer.user:
            messages.success(request, f"The sign-up of {waiting} is waiting for an officer.")
        return redirect("home")

    return form_page(
        request,
        SignUpForm(posted(request)),
        save,
        "club/front_door/sign_up.html",
        title=f"Join {request.club}",
        button="Sign up",
        own_sign_up=selectors.own_sign_up(request),
    )


@get_or_post
@officers_only
def waiting_sign_ups(request: Request) -> HttpResponse:
    """A second tap is answered from the journal, since its sign-ups have left the form."""
    page = page_of(request, SignUp.objects.select_related("character_class"))
    form = AnswersForm(posted(request), waiting=page)

    def save() -> HttpResponse:
        records, key = form.ticked(), submission_key(request)
        if "decline" in request.POST:
            sign_ups.decline(request.viewer, records, key=key)
            messages.success(request, f"You declined {count(len(records), 'sign-up')}.")
        else:
            sign_ups.approve(request.viewer, records, key=key)
            messages.success(request, f"You approved {count(len(records), 'sign-up')}.")
        return redirect("club:sign_ups")

    if first_answer := journal.made_with(request.viewer, submission_key(request)):
        messages.success(request, first_answer.summary)
        return redirect("club:sign_ups")
    if response := submit(form, save):
        return response
    link = JoinLink.objects.first()
    context = {"form": form, "page": page, "link": link, "link_terms": _terms_of(link)}
    return render(request, "club/front_door/sign_ups.html", context)


@require_POST
@officers_only
@under_lock
def change_join_link(request: Request) -> HttpResponse:
    revoke = "revoke" in request.POST
    done = "The join link no longer works." if revoke else "The new join link is ready."
    with reporting(request, done):
        confirm_terms(request, _terms_of(JoinLink.objects.first()))
        act = editing.revoke_join_link if revoke else editing.renew_join_link
        act(request.viewer, key=submission_key(request))
    return redirect("club:sign_ups")


@require_safe
@officers_only
def poster(request: Request) -> HttpResponse:
    link = JoinLink.objects.first()
    if link is None:
        messages.info(request, "Make a join link first.")
        return redirect("club:sign_ups")
    context = {
        "link": link,
        "address": full_address(request, link.path),
        "front_page": FrontPage.current(),
    }
    return render(request, "club/front_door/poster.html", context)


def _terms_of(link: JoinLink | None) -> Terms:
    return {"The join link": link.path if link else ""}
