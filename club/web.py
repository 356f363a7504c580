"""What every app's views share."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied, ValidationError
from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django_htmx.middleware import HtmxDetails

from club import hex_names
from club.models import Club
from club.refusals import Refusal
from club.submissions import KEY_FIELD, TERMS_FIELD, Submission, Terms, TermsChanged
from club.submissions import submission_key as submission_key
from club.viewer import Viewer

P = ParamSpec("P")
T = TypeVar("T")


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

        vars(guarded)["right"] = right  # Tells `club.unsent` that the view is not open to all.
        return guarded

    return decorate


signed_in = requires(lambda request: request.viewer.user is not None)
officers_only = requires(lambda request: request.viewer.is_officer)
marshall_only = requires(lambda request: request.viewer.is_marshall)
map_viewers_only = requires(lambda request: request.viewer.sees_map(request.club))


def or_404(record: T | None) -> T:
    """Like `get_object_or_404`, for the result of any look-up."""
    if record is None:
        raise Http404
    return record


def attachment(content: bytes | str, content_type: str, name: str) -> HttpResponse:
    """A file that the browser saves under this name."""
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type, headers=headers)


def full_address(request: HttpRequest, path: str) -> str:
    """A link for use outside the site."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def is_local(url: str) -> bool:
    """Whether the URL works only on the computer that hosts the site."""
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def came_from(request: HttpRequest) -> str:
    """The page of this site that sent the request, or else the home page.

    It is never the request's own address, which may take nothing but a POST.
    """
    page = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, request.get_host())
    return page if is_ours and urlsplit(page).path != request.path else "/"


def typed_fields(request: HttpRequest) -> list[tuple[str, str]]:
    """What a POST carried, without the fields that `{% once %}` draws."""
    drawn = ("csrfmiddlewaretoken", KEY_FIELD, TERMS_FIELD)
    sent = request.POST.lists()
    return [(name, value) for name, values in sent if name not in drawn for value in values]


def explain(refusal: Refusal) -> str:
    """A refusal as safe HTML, linked to its ruling. Every page shows a refusal through this."""
    if isinstance(refusal, TermsChanged):
        changes = format_html_join("", "<br>{}", ((change,) for change in refusal.changes))
        return format_html("{}{}<br>Send it again if you still want to.", refusal.HEADLINE, changes)
    if not refusal.ruling:
        return format_html("{}", refusal.message)
    link = f"{reverse('realm:rules')}#{refusal.ruling}"
    return format_html('{} <a href="{}">Ruling {}</a>', refusal.message, link, refusal.ruling)


def refuse_form(form: BaseForm, refusal: Refusal) -> None:
    """Shows a refusal above a bound form, which keeps all that was typed."""
    form.add_error(None, ValidationError(hex_names.named(explain(refusal)), refusal.code))


def refuse_button(request: HttpRequest, refusal: Refusal) -> None:
    """Shows a refusal on the next page. Changed terms get a page of their own instead."""
    if isinstance(refusal, TermsChanged):
        raise refusal  # `ClubMiddleware` answers it.
    messages.error(request, explain(refusal))


def send_again(request: HttpRequest, **page: object) -> HttpResponse:
    """A page whose button repeats this POST."""
    same = {"action": request.get_full_path(), "fields": typed_fields(request)}
    return render(request, "club/send_again.html", {**same, "back": came_from(request), **page})


def terms_to_carry(request: HttpRequest, form: BaseForm, present: Terms) -> Terms:
    """For `{% once terms %}` on a form that may have come back.

    It keeps the terms that it was opened with until the person has been told that they changed.
    """
    shown = Submission.of(request).shown
    told = form.has_error(NON_FIELD_ERRORS, TermsChanged.CODE)
    return present if shown is None or told else shown


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
