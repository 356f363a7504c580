"""Sends a request, notes what it did, and undoes it."""

import re
from contextlib import contextmanager
from copy import copy
from unittest.mock import patch

from django.db import connection

from club.refusals import Refusal
from tests.guards.world import undone

_WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE)\b")


@contextmanager
def _refusals():
    codes, make = [], Refusal.__init__

    def note(refusal, code, *rest):
        codes.append(code)
        make(refusal, code, *rest)

    with patch.object(Refusal, "__init__", note):
        yield codes


def send(client, method, path, data=None, *, as_json=False, **options):
    """The response, with the `writes` that it made and the codes of the `refusals` that it met."""
    writes = []

    def watch(execute, sql, params, many, context):
        # PostgreSQL cannot store or compare a NUL, so SQLite is made as strict.
        if not many and any(isinstance(p, str) and "\0" in p for p in params or ()):
            raise ValueError(f"A NUL reached the database: {sql[:120]}")
        if _WRITE.match(sql):
            writes.append(sql[:60])
        return execute(sql, params, many, context)

    if as_json and method != "GET":
        options["content_type"] = "application/json"
    cookies = copy(client.cookies)
    client.cookies = type(cookies)({name: morsel.value for name, morsel in cookies.items()})
    try:
        with undone(), _refusals() as refusals, connection.execute_wrapper(watch):
            response = getattr(client, method.lower())(path, data, **options)
    finally:
        client.cookies = cookies  # A sign-out or a message is undone too.
    response.writes, response.refusals = writes, refusals
    return response
