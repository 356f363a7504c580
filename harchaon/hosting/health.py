"""/healthz. It is middleware, since the later middleware needs the database to be up."""

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponseNotAllowed, JsonResponse
from django.http.response import HttpResponseBase
from django.utils import timezone

from harchaon.hosting.middleware import Handler
from realm.selectors import sweeps


def healthz(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path_info not in ("/healthz", "/healthz/"):
            return get_response(request)
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        report = _report()
        status = 200 if report["status"] == "ok" else 503
        return JsonResponse(report, status=status, headers={"Cache-Control": "no-store"})

    return middleware


def _report() -> dict[str, object]:
    try:
        last_sweep, stalled = sweeps.last_sweep(), sweeps.stalled(timezone.now())
    except DatabaseError:
        return {"status": "down", "database": "unreachable", "last_sweep": None}
    return {"status": "stalled" if stalled else "ok", "database": "ok", "last_sweep": last_sweep}
