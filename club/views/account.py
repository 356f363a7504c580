"""An account's own pages, and the links that make or recover one."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from club.forms.accounts import NewAccountForm, TokenForm, shorten_password_help
from club.models import AccessLink, User
from club.services import credentials, links, roles
from club.views.base import (
    account_of,
    form_page,
    get_or_post,
    posted,
    reporting,
)
from club.views.sessions import repeat_sign_in, start_session
from club.web import Request, signed_in, submission_key


@get_or_post
@sensitive_post_parameters()
@signed_in
def change_password(request: Request) -> HttpResponse:
    account = account_of(request)
    form = PasswordChangeForm(account, posted(request))
    shorten_password_help(form, "new_password1", "new_password2")

    def save(new_password1: str, **_: str) -> HttpResponse:
        credentials.change_password(account, new_password1, key=submission_key(request))
        update_session_auth_hash(request, account)
        messages.success(request, "Your password is changed, and other devices are signed out.")
        return redirect("home")

    return form_page(request, form, save, title="Change your password", button="Change it")


@get_or_post
@never_cache
@signed_in
def tokens(request: Request) -> HttpResponse:
    account = account_of(request)
    held = credentials.tokens_of(account).exclude(expiry__lte=timezone.now()).order_by("created")

    def save(days: int) -> HttpResponse:
        token = credentials.make_token(account, days=days, key=submission_key(request))
        return render(request, "club/accounts/new_token.html", {"token": token})

    return form_page(
        request,
        TokenForm(posted(request)),
        save,
        "club/accounts/tokens.html",
        title="API tokens",
        intro="A token lets a program of yours do all that your account can.",
        button="Make a token",
        tokens=held,
    )


@require_POST
@signed_in
def revoke_token(request: Request, token_key: str) -> HttpResponse:
    with reporting(request, "The token no longer works."):
        credentials.revoke_token(account_of(request), token_key, key=submission_key(request))
    return redirect("club:tokens")


@get_or_post
@never_cache
@sensitive_post_parameters()
def use_link(request: Request, token: str) -> HttpResponse:
    """A GET does not use the link up, since chat apps open links to preview them."""
    if link := links.find(token):
        answer = _reset(request, link, link.account) if link.account else _join(request, link)
        # No lock is held while a password is hashed, so a double tap may have used the link since.
        if isinstance(answer, HttpResponseRedirect) or links.find(token):
            return answer
    return _spent(request, links.account_served(token))


def _spent(request: Request, account: User | None) -> HttpResponse:
    """Signs in a repeated POST that has the password which the first one set."""
    if account and account == request.viewer.user:
        return redirect("home")
    if account and request.POST.get("username", account.username).strip() != account.username:
        account = None
    password = request.POST.get("password1") or request.POST.get("new_password1", "")
    if account and repeat_sign_in(request, account.username, password):
        messages.success(request, f"Welcome to {request.club}, {account.known_as}.")
        return redirect("home")
    return render(request, "club/accounts/link_spent.html", status=404)


def _join(request: Request, link: AccessLink) -> HttpResponse:
    def save(username: str, password1: str, **_: str) -> HttpResponse:
        account = links.accept_invitation(link, username=username, password=password1)
        start_session(request, account)
        messages.success(request, f"Welcome to {request.club}, {account.known_as}.")
        return redirect("home")

    return form_page(
        request,
        NewAccountForm(posted(request)),
        save,
        "club/accounts/use_link.html",
        title=f"Join {request.club}",
        intro=f"You are invited as {roles.describe(link)}. Choose a username and a password.",
        button="Make my account",
    )


def _reset(request: Request, link: AccessLink, account: User) -> HttpResponse:
    form = SetPasswordForm(account, posted(request))
    shorten_password_help(form, "new_password1", "new_password2")

    def save(new_password1: str, **_: str) -> HttpResponse:
        links.reset_password(link, account, password=new_password1)
        start_session(request, account)
        messages.success(request, "Your new password is set.")
        return redirect("home")

    return form_page(
        request,
        form,
        save,
        "club/accounts/use_link.html",
        title="Set a new password",
        intro=f"Your username is {account}.",
        button="Set it and sign in",
    )
