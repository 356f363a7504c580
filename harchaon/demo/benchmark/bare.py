"""The baseline: a site with one signed-in page, and only Django's session and auth."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

SETTINGS = {
    "ROOT_URLCONF": __name__,
    "MIDDLEWARE": [
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
    ],
}


def bare_page(request: HttpRequest) -> HttpResponse:
    return HttpResponse(request.user.get_username())


urlpatterns = [path("", bare_page)]
