from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from club.models import CalendarLink
from club.notices import services
from club.viewer import Viewer
from club.views.base import get_or_post, reporting
from club.web import Request, signed_in, submission_key
from harchaon.hub.feed.ical import calendar_for


@require_safe
def feed(request: Request, token: str) -> HttpResponse:
    """Uses the current rights of the link's owner, whoever is signed in."""
    link = get_object_or_404(CalendarLink, token=token, user__is_active=True)
    calendar = calendar_for(Viewer(link.user), request.club)
    return HttpResponse(calendar, content_type="text/calendar; charset=utf-8")


@get_or_post
@signed_in
def calendar_link(request: Request) -> HttpResponse:
    if request.method == "POST":
        revoke = "revoke" in request.POST
        change = services.revoke_calendar_link if revoke else services.renew_calendar_link
        with reporting(request):
            change(request.viewer, key=submission_key(request))
        return redirect("calendar_link")
    context = {}
    if link := CalendarLink.objects.filter(user=request.viewer.user).first():
        path = reverse("calendar_feed", args=[link.token])
        url = request.build_absolute_uri(settings.PUBLIC_URL + path)
        context = {"url": url, "webcal": f"webcal://{url.partition('://')[2]}"}
    return render(request, "hub/calendar_link.html", context)
