from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from club.events import announcements, replies
from club.events.forms import AnnouncementForm, OfferForm, ReplyForm
from club.models import Event
from club.terms import terms_of
from club.views.base import (
    confirm_terms,
    fields_of,
    form_page,
    get_or_post,
    posted,
    reporting,
    under_lock,
)
from club.web import Request, came_from, requires, signed_in, submission_key


@require_POST
@signed_in
@under_lock
def reply(request: Request, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    form = OfferForm if "offer" in request.POST else ReplyForm
    with reporting(request):
        confirm_terms(request, terms_of(event))
        sent = fields_of(form(request.POST))
        saved = replies.reply(request.viewer, event, key=submission_key(request), **sent)
        messages.success(request, f"Your reply for {event} is saved: {saved.get_answer_display()}.")
    return redirect(came_from(request))


@get_or_post
@requires(lambda request: announcements.may_announce(request.viewer))
def announce(request: Request) -> HttpResponse:
    viewer = request.viewer

    def save(**values: Any) -> HttpResponse:
        announcements.announce(viewer, key=submission_key(request), **values)
        messages.success(request, "Your message is sent.")
        return redirect("club:inbox")

    initial = {"event": request.GET.get("event")}
    intro = "It goes to each reader’s inbox, and by e-mail to those who asked for that. "
    if viewer.is_officer:
        intro += "A message to every member also goes to Discord, if that is connected. "
    return form_page(
        request,
        AnnouncementForm(posted(request), initial=initial, viewer=viewer, club=request.club),
        save,
        title="Write to the members" if viewer.is_officer else "Write to your country",
        intro=intro + "You cannot take it back.",
        button="Send",
        back=reverse("club:inbox"),
    )
