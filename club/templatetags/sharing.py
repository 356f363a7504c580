"""Handing somebody a link with no mail server: by copying it, or by its QR code."""

from typing import Any
from urllib.parse import urlsplit

import segno
from django import template
from django.conf import settings
from django.template.context import RequestContext

register = template.Library()


@register.inclusion_tag("club/share.html", takes_context=True)
def share(context: RequestContext, path: str) -> dict[str, Any]:
    url = (
        settings.PUBLIC_URL + path
        if settings.PUBLIC_URL
        else context.request.build_absolute_uri(path)
    )
    return {
        "url": url,
        "qr": segno.make(url, error="m", micro=False).svg_data_uri(scale=8, light="#fff"),
        "local": urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1"),
    }
