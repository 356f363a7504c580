"""What every app's views share."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils.html import format_html
from django_htmx.middleware import HtmxDetails

from club.models import Club
from club.refusals import Refusal
from club.viewer import Viewer

P = ParamSpec("P")


class Request(HttpRequest):
    """A request that has passed the middleware."""

    club: Club
    viewer: Viewer
    htmx: HtmxDetails


View = Callable[Concatenate[Request, P], HttpResponseBase]


def requires(right: Callable[[Request], bool]) -> Callable[[View[P]], View[P]]:
    """Sends a visitor without the right to sign in, and turns an account without it away."""

    def decorate(view: View[P]) -> View[P]:
        @wraps(view)
        def guarded(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
            if right(request):
                return view(request, *args, **kwargs)
            if request.viewer.user is None:
                return redirect_to_login(request.get_full_path())
            raise PermissionDenied

        return guarded

    return decorate


def signed_in(view: View[P]) -> View[P]:
    return requires(lambda request: request.viewer.user is not None)(view)


def officers_only(view: View[P]) -> View[P]:
    return requires(lambda request: request.viewer.is_officer)(view)


def marshall_only(view: View[P]) -> View[P]:
    return requires(lambda request: request.viewer.is_marshall)(view)


def map_viewers_only(view: View[P]) -> View[P]:
    return requires(lambda request: request.viewer.sees_map(request.club))(view)


def submission_key(request: HttpRequest) -> str | None:
    """The idempotency key of a form drawn with `{% once %}`, or of an API call."""
    return request.headers.get("Idempotency-Key") or request.POST.get("once") or None


def full_address(request: HttpRequest, path: str) -> str:
    """A link for use outside the site."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def is_local(url: str) -> bool:
    """It opens only on the computer that hosts the site."""
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def explain(refusal: Refusal) -> str:
    """A refusal's sentence as safe HTML, linked to its ruling."""
    if not refusal.ruling:
        return format_html("{}", refusal.message)
    link = f"{reverse('realm:rules')}#{refusal.ruling}"
    return format_html('{} <a href="{}">Ruling {}</a>', refusal.message, link, refusal.ruling)


def refuse_form(form: BaseForm, refusal: Refusal) -> None:
    """Shows a refusal above a bound form, which keeps all that was typed."""
    form.add_error(None, explain(refusal))


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
