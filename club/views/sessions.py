"""Signing in and out."""

from django.contrib.auth import login
from django.contrib.auth.views import LoginView, LogoutView

from club.forms.accounts import SignInForm
from club.models import User
from club.web import Request

sign_in = LoginView.as_view(
    form_class=SignInForm,
    template_name="club/accounts/sign_in.html",
    extra_context={"title": "Sign in", "button": "Sign in"},
    http_method_names=["get", "head", "post"],
)
sign_out = LogoutView.as_view()


def start_session(request: Request, account: User) -> None:
    """Signs in an account that a link, and not a password, has vouched for."""
    login(request, account, backend="django.contrib.auth.backends.ModelBackend")
