"""Handing somebody a link with no mail server: by copying it, or by its QR code."""

from typing import Any

import segno
from django import template
from django.template.context import RequestContext

from club.web import full_address, is_local

register = template.Library()


@register.inclusion_tag("club/share.html", takes_context=True)
def share(context: RequestContext, path: str) -> dict[str, Any]:
    url = full_address(context.request, path)
    return {
        "url": url,
        "qr": segno.make(url, error="m", micro=False).svg_data_uri(scale=8, light="#fff"),
        "local": is_local(url),
    }
