"""Work that takes seconds, such as a replay or a large PDF. It shows progress and delays nobody.

    with long_work.running(request):
        for player in long_work.steps(players):
            draw_card(player)

The threads of a Python process run one at a time. Beside a thread that only computes, an ordinary
request has to wait for its turn again after every query. So at each step, long work waits until
the ordinary requests of its process have been answered.
"""

import time
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, wraps
from hashlib import sha256
from threading import BoundedSemaphore, Condition, Lock, get_ident, local
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.api.base import ApiRequest
from club.refusals import Refusal
from club.submissions import KEY_FIELD, submission_key
from club.web import Request, View, signed_in

P = ParamSpec("P")
T = TypeVar("T")
AnyRequest = Request | ApiRequest
Handler = Callable[[HttpRequest], HttpResponseBase]

AT_ONCE = 2
"""How many downloads one process makes at once. As many forms again may be doing long work."""
LONGEST_WAIT, WORK_AFTER_WAIT = 0.1, 0.015
"""Seconds. However busy the site is, long work still gets about an eighth of the time."""
REPORT_EVERY = 0.25


class _Work(local):
    """The long work of the current thread."""

    progress_key: str | None = None
    next_report = 0.0
    next_wait = 0.0


_work = _Work()
_ordinary_threads: set[int] = set()
_quiet = Condition()
_downloads, _forms = BoundedSemaphore(AT_ONCE), BoundedSemaphore(AT_ONCE)


def step(done: int = 0, total: int = 0) -> None:
    """Call this every millisecond or so, in any thread. With a `total`, it also reports progress.

    It never waits inside a transaction, which may hold a lock that other requests need.
    """
    if total and _work.progress_key and time.monotonic() >= _work.next_report:
        _work.next_report = time.monotonic() + REPORT_EVERY
        with suppress(OSError):  # The work matters more than its progress bar.
            _reports().set(_work.progress_key, {"done": done, "total": total})
    if not _ordinary_threads or get_ident() in _ordinary_threads:
        return
    if time.monotonic() >= _work.next_wait and not connection.in_atomic_block:
        with _quiet:
            if not _quiet.wait_for(lambda: not _ordinary_threads, LONGEST_WAIT):
                _work.next_wait = time.monotonic() + WORK_AFTER_WAIT


def shared(most: int) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Like `lru_cache`, for slow answers that several ordinary requests may want at once.

    One request works it out, and the others wait for its answer. It takes a step first, so a
    page that needs many new answers delays no other request.
    """

    def decorate(work: Callable[..., T]) -> Callable[..., T]:
        remembered, one_at_a_time = lru_cache(most)(work), Lock()

        @lru_cache(most)
        def answer(*arguments: Hashable) -> T:
            with giving_way():
                step()
                with one_at_a_time:
                    return remembered(*arguments)

        return answer

    return decorate


def steps(items: Collection[T]) -> Iterator[T]:
    """Yields the items, and takes a step before each."""
    total = len(items)
    for done, item in enumerate(items):
        step(done, total)
        yield item


def paced(items: Iterable[T]) -> Iterator[T]:
    """As `steps`, for items that cannot be counted beforehand. It reports no progress."""
    for item in items:
        step()
        yield item


@contextmanager
def giving_way() -> Iterator[None]:
    """Makes this request's steps wait for other requests, without a limit or a progress bar."""
    was_ordinary = get_ident() in _ordinary_threads
    _leave_ordinary()
    try:
        yield
    finally:
        if was_ordinary:
            _ordinary_threads.add(get_ident())


@contextmanager
def running(request: AnyRequest) -> Iterator[None]:
    """Marks part of a request as long work. Its progress is kept under the submission's key.

    It refuses rather than queues, because a request in a queue would hold one of the threads.
    """
    places = _forms if request.method == "POST" else _downloads
    key = _progress_key(request, submission_key(request))
    if not places.acquire(blocking=False):
        raise Refusal("busy", "The site is busy with other long tasks. Try again in a moment.")
    _work.progress_key, _work.next_report = key, time.monotonic() + REPORT_EVERY
    try:
        with giving_way():
            yield
    finally:
        places.release()
        _work.progress_key = None
        with suppress(OSError):
            _reports().delete(key)


def download(view: View[P]) -> View[P]:
    """Marks a view that makes a large file. Put it below the view's check of access."""

    @wraps(view)
    def long_view(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        try:
            with running(request):
                return view(request, *args, **kwargs)
        except Refusal as refusal:
            if refusal.code != "busy":
                raise
            page = {"title": "The file cannot be made yet", "advice": refusal.message}
            response = render(request, "error.html", page, status=429)
            response["Retry-After"] = "2"
            return response

    return long_view


@require_safe
@signed_in
def progress(request: Request) -> HttpResponse:
    """How far the viewer's own long work has got. `static/js/progress.js` asks for this."""
    report = {}
    with suppress(OSError):
        report = _reports().get(_progress_key(request, request.GET.get(KEY_FIELD)), {})
    return JsonResponse(report)


def note_ordinary_requests(get_response: Handler) -> Handler:
    """Middleware that tells long work when there are requests to wait for."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        _ordinary_threads.add(get_ident())
        try:
            return get_response(request)
        finally:
            _leave_ordinary()

    return middleware


def _leave_ordinary() -> None:
    with _quiet:
        _ordinary_threads.discard(get_ident())
        if not _ordinary_threads:
            _quiet.notify_all()


def _reports() -> FileBasedCache:
    """Kept in files, since another process may receive the request for the progress."""
    return FileBasedCache(str(settings.DATA_DIR / "progress"), {"TIMEOUT": 600})


def _progress_key(request: AnyRequest, key: str | None) -> str:
    return sha256(ascii((request.viewer.user_id, key)).encode()).hexdigest()
