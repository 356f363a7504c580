"""What the club keeps on its members, its rule for voting, and its waiver."""

from typing import Any

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from club.members import selectors, waivers
from club.members.forms import MemberSettingsForm, WaiverTextForm
from club.models import Waiver
from club.services.settings import change_settings
from club.views.base import form_page, get_or_post, posted, reporting, under_lock
from club.web import Request, officers_only, submission_key


@get_or_post
@officers_only
@under_lock
def settings(request: Request) -> HttpResponse:
    def save(**values: Any) -> HttpResponse:
        change_settings(request.viewer, key=submission_key(request), **values)
        messages.success(request, "The settings are saved.")
        return redirect("members:settings")

    return form_page(
        request,
        MemberSettingsForm(posted(request), initial=model_to_dict(request.club)),
        save,
        "club/members/settings.html",
        title="Members and the waiver",
        button="Save",
        back=reverse("club:settings"),
        waiver=selectors.current_waiver(request.club),
        unsigned=selectors.lacking_waiver(request.club),
    )


@get_or_post
@officers_only
@under_lock
def waiver_text(request: Request) -> HttpResponse:
    latest = Waiver.objects.last()
    form = WaiverTextForm(posted(request), initial={"text": latest.text if latest else ""})
    if latest is None:
        del form.fields["sign_again"]

    def save(text: str, sign_again: bool = False) -> HttpResponse:
        key = submission_key(request)
        waiver = waivers.publish(request.viewer, text=text, sign_again=sign_again, key=key)
        messages.success(request, f"The club now asks for version {waiver.version} of the waiver.")
        return redirect("members:settings")

    return form_page(
        request,
        form,
        save,
        "club/members/waiver_text.html",
        terms={"Newest waiver": str(latest or "")},
        title="The club’s waiver",
        intro="Use your club’s own words. A change makes a new version, and the old ones are kept.",
        button="Publish",
        back=reverse("members:settings"),
        versions=Waiver.objects.order_by("-version"),
    )


@require_POST
@officers_only
def stop_waiver(request: Request) -> HttpResponse:
    with reporting(request, "The club no longer asks for a waiver."):
        waivers.stop_asking(request.viewer, key=submission_key(request))
    return redirect("members:settings")
