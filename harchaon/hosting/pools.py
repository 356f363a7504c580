"""The visitors' line under granian, or any server that gives each request a thread at once.

The server's threads only wait, so they can be many. The few that run the site hold the database
connections.
"""

from collections.abc import Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from harchaon.hosting import visitors
from harchaon.hosting.line import Job, Line

MEMBERS_THREADS = 8  # Long work may hold four of them.
MOST_IN_LINE = 100
"""The server needs more threads than this. The files in deploy/ give it 160."""


def with_line_for_visitors(application: WSGIApplication) -> WSGIApplication:
    members, line = ThreadPoolExecutor(MEMBERS_THREADS, "members"), Line(room=MOST_IN_LINE)

    def placed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        sender = visitors.sender_in_line(environ)
        if sender is None:
            return members.submit(application, environ, start_response).result()
        answer: Future[Iterable[bytes]] = Future()

        def run() -> None:
            try:
                answer.set_result(application(environ, start_response))
            except Exception as error:
                answer.set_exception(error)

        line.add(sender, Job(run, turn_away=answer.cancel))
        try:
            return answer.result()
        except CancelledError:
            start_response("429 Too Many Requests", [("Content-Type", "text/plain")])
            return [visitors.TURNED_AWAY.encode()]

    return placed
