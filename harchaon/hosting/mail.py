"""EMAIL_URL, as Django's mail settings."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

USUAL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def settings_for(url: str, sender: str) -> dict[str, Any]:
    if not url:
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in USUAL_PORTS and parts.hostname:
            config = environ.Env.email_url_config(url)
            user = config["EMAIL_HOST_USER"] or ""
            fallback = user if "@" in user else f"harchaon@{parts.hostname}"
            return config | {
                "EMAIL_BACKEND": "club.notices.smtp.EmailBackend",
                "EMAIL_PORT": parts.port or USUAL_PORTS[parts.scheme],
                "DEFAULT_FROM_EMAIL": sender or fallback,
            }
    raise ImproperlyConfigured(
        "EMAIL_URL should be like smtp+tls://user:password@host:587 (or smtp+ssl://, or smtp://)."
    )
