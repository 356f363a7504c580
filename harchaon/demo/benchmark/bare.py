"""The baseline: a site with one signed-in page, and only Django's session and auth."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.test import override_settings
from django.test.client import ClientHandler
from django.urls import path

MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]


def bare_page(request: HttpRequest) -> HttpResponse:
    return HttpResponse(request.user.get_username())


urlpatterns = [path("", bare_page)]


class BareSite(ClientHandler):
    """Answers beside the real site. Changing ROOT_URLCONF would empty that site's URL caches."""

    def __init__(self) -> None:
        super().__init__()
        with override_settings(MIDDLEWARE=MIDDLEWARE):
            self.load_middleware()

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        request.urlconf = __name__
        return super().get_response(request)
