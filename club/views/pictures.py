from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from club.models import Picture
from club.web import Request


@require_safe
@cache_control(private=True, max_age=365 * 24 * 60 * 60, immutable=True)
def picture(request: Request, uid: str) -> HttpResponse:
    """Open to whoever has been shown its address, which is random and changes with the picture."""
    return HttpResponse(get_object_or_404(Picture, uid=uid).webp, content_type="image/webp")
