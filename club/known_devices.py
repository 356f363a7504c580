"""Browsers that have signed in to an account before, whose wrong passwords are counted apart.

Everyone in a park shares an address. If there were one count for each username and address, any of
them could lock the Marshall out by typing five wrong passwords.
"""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from club.models import User

COOKIE = "known_device"


def remember(response: HttpResponse, account: User) -> None:
    response.set_cookie(
        COOKIE,
        _proof(account),
        max_age=timedelta(days=365),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def counted_as(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name that django-axes counts an attempt under. `SignInForm` lets no space be typed."""
    username = str((credentials or {}).get("username", ""))
    shown = request.COOKIES.get(COOKIE)
    account = User.objects.filter(username=username).first() if shown else None
    if shown and account and constant_time_compare(shown, _proof(account)):
        return f"{username} (known device)"
    return username


def _proof(account: User) -> str:
    """It stops working when the password is changed."""
    return salted_hmac(COOKIE, account.get_session_auth_hash(), algorithm="sha256").hexdigest()
