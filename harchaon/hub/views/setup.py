from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from club.forms.accounts import NewAccountForm
from club.forms.fields import LineField, TimeZoneField
from club.views.base import form_page, get_or_post, posted
from club.views.sessions import start_session
from club.web import Request
from harchaon.hub.setup import open_club, setup_path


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
    expected = setup_path()
    if expected is None:
        return redirect("home")
    if not constant_time_compare(request.path, expected):
        raise Http404

    def act(name: str, time_zone: str, username: str, password1: str, **_: str) -> HttpResponse:
        marshall = open_club(name=name, time_zone=time_zone, username=username, password=password1)
        start_session(request, marshall)
        messages.success(request, f"{name} is open, and you are its Land Marshall.")
        return redirect("realm:map_source")

    return form_page(
        request,
        SetupForm(posted(request)),
        act,
        "hub/setup.html",
        title="Set up your club",
        intro="Name the club and make the Land Marshall’s account. The map comes next.",
        button="Open the club",
    )
