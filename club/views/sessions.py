"""Signing in and out."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import authenticate, login
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, LogoutView
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from club import journal, known_devices, unsent
from club.forms.accounts import SignInForm
from club.models import User
from club.web import Request, signed_in


class SignInView(LoginView):
    """Carries a form that was waiting for this sign-in, through any wrong password too."""

    form_class = SignInForm
    template_name = "club/accounts/sign_in.html"
    extra_context = {"title": "Sign in", "button": "Sign in"}
    http_method_names = ["get", "head", "post"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(unsent=self.request.POST.get(unsent.FIELD), **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_valid(form)
        if token := self.request.POST.get(unsent.FIELD):
            self.request.session[unsent.FIELD] = token
            response = redirect("club:unsent")
        known_devices.remember(response, form.get_user())
        return response


sign_in = SignInView.as_view()
sign_out = LogoutView.as_view()


@require_safe
@signed_in
def unsent_form(request: Request) -> HttpResponse:
    kept = unsent.Unsent.from_token(request.session.get(unsent.FIELD, ""))
    if kept is None:
        return redirect("home")
    if entry := journal.made_with(request.viewer, kept.key):
        messages.success(request, f"That has already been sent. {entry.summary}")
        return redirect("home")
    return unsent.offer(request, kept)


def start_session(request: Request, account: User) -> None:
    """Signs in an account that was authenticated by a link, not by a password."""
    login(request, account, backend="django.contrib.auth.backends.ModelBackend")


def repeat_sign_in(request: Request, username: str, password: str) -> bool:
    """For the second tap on a one-use link, whose first tap set this password.

    The browser threw the first answer away, and its sign-in with it.
    """
    account = authenticate(request, username=username, password=password) if password else None
    if account:
        login(request, account)
    return account is not None
