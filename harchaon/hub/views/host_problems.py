"""The Marshall's answer to a problem of the host's."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from club.web import Request, marshall_only
from harchaon.hosting import problems


@require_POST
@marshall_only
def accept_key(request: Request) -> HttpResponse:
    problems.accept_key()
    return redirect("home")
