from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.web import Request, officers_only
from harchaon.hub.guides import selectors


@require_safe
def index(request: Request) -> HttpResponse:
    guides = selectors.guides(request, selectors.offered(request))
    shelves = {
        heading: [guide for guide in guides if guide.name.startswith(folder)]
        for heading, folder in (("For members", "members/"), ("For officers", "marshall/"))
    }
    return render(request, "hub/guides/index.html", {"shelves": shelves})


@require_safe
def guide(request: Request, slug: str) -> HttpResponse:
    return _page(request, f"members/{slug}")


@require_safe
@officers_only
def officers_guide(request: Request, slug: str) -> HttpResponse:
    return _page(request, f"marshall/{slug}")


def _page(request: Request, name: str) -> HttpResponse:
    if name not in selectors.offered(request):
        raise Http404
    (found,) = selectors.guides(request, [name])
    return render(request, "hub/guides/guide.html", {"guide": found})
