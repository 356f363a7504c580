"""Waitress, with a line for visitors, and room for the next phone however many are connected."""

import socket
import sys
from contextlib import suppress
from functools import partial
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from waitress.adjustments import Adjustments
from waitress.server import TcpWSGIServer
from waitress.utilities import Error

from harchaon.hosting import visitors
from harchaon.hosting.line import Job, Line

MEMBERS_THREADS = 10  # Long work may hold four of them.
MOST_CONNECTIONS = 300
"""Each phone holds up to six open. Windows can watch no more than 512."""
MOST_IN_LINE = 200
OPEN_FILES = 1024
"""macOS allows 256 unless it is asked for more. `select` cannot watch a file numbered higher."""


class TooManyRequests(Error):
    code, reason = 429, "Too Many Requests"


class WebServer(TcpWSGIServer):
    def __init__(self, application: WSGIApplication, listener: socket.socket) -> None:
        _allow_open_files()
        adjustments = Adjustments(
            sockets=[listener],
            ident="Harchaon",
            threads=MEMBERS_THREADS,
            connection_limit=MOST_CONNECTIONS + 100,  # Reached only if none of them is idle.
            channel_timeout=60,
            # Waitress's error page is plain text, so its limit is set far above the site's own.
            max_request_body_size=4 * settings.MAX_REQUEST_BYTES,
            # The Django settings decide whether proxy headers are trusted.
            clear_untrusted_proxy_headers=False,
        )
        self.line = Line(room=MOST_IN_LINE)
        address = (listener.family, listener.type, listener.proto, listener.getsockname())
        super().__init__(
            application, _sock=listener, adj=adjustments, sockinfo=address, bind_socket=False
        )

    def handle_accept(self) -> None:
        """Makes room by closing the connection that has been silent for longest."""
        super().handle_accept()
        channels = list(self.active_channels.values())  # type: ignore[attr-defined]
        if len(channels) > MOST_CONNECTIONS:
            idle = [channel for channel in channels[:-1] if not channel.requests]
            if idle:
                min(idle, key=lambda channel: channel.last_activity).handle_close()

    def add_task(self, task: Any) -> None:
        """Waitress calls this with a connection whose next request has arrived whole."""
        request = task.requests[0]
        if not request.error and (sender := visitors.sender_in_line(_environ(task))):
            self.line.add(sender, Job(task.service, partial(self._turn_away, task)))
        else:
            super().add_task(task)

    def finish(self, timeout: int) -> None:
        """Waits for the requests that have started."""
        self.line.finish(timeout)
        self.task_dispatcher.shutdown(timeout=timeout)

    def _turn_away(self, channel: Any) -> None:
        channel.requests[0].error = TooManyRequests(visitors.TURNED_AWAY)
        super().add_task(channel)


def _environ(channel: Any) -> dict[str, str]:
    """As much of the WSGI environment as is needed to place a request."""
    request = channel.requests[0]
    return {f"HTTP_{name}": value for name, value in request.headers.items()} | {
        "PATH_INFO": request.path,
        "REQUEST_METHOD": request.command,
        "REMOTE_ADDR": channel.addr[0],
    }


def _allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, most))
