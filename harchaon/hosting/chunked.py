"""Requests that do not state their length, which Django would read as empty."""

from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

_PIECE = 2**16


def with_content_length(application: WSGIApplication) -> WSGIApplication:
    """Reads such a body first and gives its length, as waitress does and granian does not."""

    def measured(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        may_have_body = environ["REQUEST_METHOD"] not in ("GET", "HEAD")
        # Unless the server marks where the input ends, reading it could wait for ever.
        ends = environ.get("wsgi.input_terminated")
        if may_have_body and ends and not environ.get("CONTENT_LENGTH"):
            body, stream = BytesIO(), environ["wsgi.input"]
            # It stops just past the limit, and the middleware `limit_size` then refuses it.
            while body.tell() <= settings.MAX_REQUEST_BYTES and (piece := stream.read(_PIECE)):
                body.write(piece)
            environ |= {"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
            body.seek(0)
        return application(environ, start_response)

    return measured
