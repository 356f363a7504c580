"""Reading a request's body before the site sees it, as waitress does and granian does not."""

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

_PIECE = 2**16
_IN_MEMORY = 2**19


def with_content_length(application: WSGIApplication) -> WSGIApplication:
    """Django would read a body of no stated length as empty, and a slow one would hold a thread."""

    def measured(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Unless the server marks where the input ends, reading it could wait for ever.
        if not environ.get("wsgi.input_terminated") or not _has_body_to_read(environ):
            return application(environ, start_response)
        with SpooledTemporaryFile(_IN_MEMORY) as body:
            stream = environ["wsgi.input"]
            # It stops just past the limit, and the middleware `limit_size` then refuses it.
            while body.tell() <= settings.MAX_REQUEST_BYTES and (piece := stream.read(_PIECE)):
                body.write(piece)
            if body.tell() < int(environ.get("CONTENT_LENGTH") or 0):
                start_response("400 Bad Request", [("Content-Type", "text/plain")])
                return [b"Only part of that arrived, so nothing was changed."]
            environ |= {"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
            body.seek(0)
            return application(environ, start_response)

    return measured


def _has_body_to_read(environ: WSGIEnvironment) -> bool:
    if length := environ.get("CONTENT_LENGTH"):
        return 0 < int(length) <= settings.MAX_REQUEST_BYTES
    return environ["REQUEST_METHOD"] not in ("GET", "HEAD")
