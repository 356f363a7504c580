from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from club.forms.accounts import NewAccountForm
from club.forms.fields import LineField, TimeZoneField
from club.models import Office, User
from club.refusals import Refusal
from club.views.base import form_page, get_or_post, posted
from club.views.sessions import repeat_sign_in, start_session
from club.web import Request
from harchaon.new_club import open_club, setup_path, setup_token


class SetupForm(NewAccountForm):
    name = LineField(label="The club’s name", max_length=80)
    time_zone = TimeZoneField(initial="UTC", help_text="Events and seasons follow its clock.")
    field_order = ["name", "time_zone"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["username"].widget.attrs["autofocus"]


@get_or_post
@never_cache
@sensitive_post_parameters()
def setup(request: Request, token: str) -> HttpResponse:
    is_the_link = constant_time_compare(token, setup_token())
    if setup_path() is None:
        return _after_setup(request) if is_the_link else redirect("home")
    if not is_the_link:
        raise Http404

    def save(name: str, time_zone: str, username: str, password1: str, **_: str) -> HttpResponse:
        try:
            marshall = open_club(
                name=name, time_zone=time_zone, username=username, password=password1
            )
        except Refusal:
            if not repeat_sign_in(request, username, password1):  # Two taps may race.
                raise
        else:
            start_session(request, marshall)
        return _opened(request, name)

    return form_page(
        request,
        SetupForm(posted(request)),
        save,
        "hub/setup.html",
        title="Set up your club",
        intro="Name the club and make the Land Marshall’s account. The map comes next.",
        button="Open the club",
    )


def _after_setup(request: Request) -> HttpResponse:
    """Signs in a repeated POST that has the Marshall's password."""
    username, password = request.POST.get("username", ""), request.POST.get("password1", "")
    marshall = User.objects.filter(office=Office.MARSHALL).first()
    if marshall and marshall.username == username and repeat_sign_in(request, username, password):
        return _opened(request, request.club.name)
    return redirect("home")


def _opened(request: Request, name: str) -> HttpResponse:
    messages.success(request, f"{name} is open, and you are its Land Marshall.")
    return redirect("realm:map_source")
