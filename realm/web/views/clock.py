"""The page on which an officer confirms that the site's clock is right."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date

from club.views.base import form_page, get_or_post, posted
from club.web import Request, officers_only, submission_key
from realm.selectors import sweeps
from realm.services import clock_leaps

_MOMENT = r"l j F Y \a\t H:i"


@get_or_post
@officers_only
def confirm(request: Request) -> HttpResponse:
    last, now = sweeps.latest(), timezone.localtime()
    if not (last and last.leapt_to):
        messages.success(request, "The site’s clock does not need to be confirmed.")
        return redirect("realm:desk")

    def save() -> HttpResponse:
        clock_leaps.agree(request.viewer, now, key=submission_key(request))
        messages.success(request, "The site has caught up with its clock.")
        return redirect("realm:desk")

    return form_page(
        request,
        forms.Form(posted(request)),
        save,
        terms={"The site’s date": format_date(now, "j F Y")},
        title=f"Is it {format_date(now, _MOMENT)}?",
        intro=(
            "The clock of the computer that runs this site jumped ahead from "
            f"{format_date(timezone.localtime(last.at), _MOMENT)}. If the new time is wrong, ask "
            "whoever hosts the site to put the clock right, and the site will carry on by itself. "
            "If you confirm it, the site locks any event and pays every season that is now due."
        ),
        button="Yes, that is right",
        back=reverse("realm:desk"),
    )
