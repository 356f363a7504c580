"""Pictures of the map for other pages to show.

They differ by viewer, so only the viewer's own browser may keep one, and it asks by ETag whether
the picture has changed.
"""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.views.decorators.http import conditional_page, require_safe

from club.web import Request, signed_in
from realm.selectors import scenes, sight

SVG = "image/svg+xml"


@require_safe
@conditional_page
def lands(request: Request, country_id: int) -> HttpResponse:
    sees_map = request.viewer.sees_map(request.club)
    if not (sees_map or country_id in request.viewer.countries):
        raise PermissionDenied
    return HttpResponse(
        scenes.of_lands(sight.of(request), country_id, sees_map=sees_map), content_type=SVG
    )


@require_safe
@signed_in
@conditional_page
def overview(request: Request) -> HttpResponse:
    sees_map = request.viewer.sees_map(request.club)
    return HttpResponse(scenes.of_realm(sight.of(request), sees_map=sees_map), content_type=SVG)
