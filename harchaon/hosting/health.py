"""/healthz. It is middleware, since the later middleware needs the database to be up."""

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponseNotAllowed, JsonResponse
from django.http.response import HttpResponseBase

from harchaon.hosting import problems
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
    """Anyone can read it, so it names each problem and leaves out the cause."""
    found: list[str] = list(problems.current())
    try:
        sweep = sweeps.latest()
    except DatabaseError:
        return {"status": "down", "database": "unreachable", "last_sweep": None, "problems": found}
    if sweep and sweep.leapt_to:
        found.append("clock_leapt")
    return {
        "status": "stalled" if sweeps.is_stalled(sweep) else "unwell" if found else "ok",
        "database": "damaged" if problems.Problem.DATABASE_DAMAGED in found else "ok",
        "last_sweep": sweep and sweep.at,
        "problems": found,
    }
