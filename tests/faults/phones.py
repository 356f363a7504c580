"""Phones that call a site on this machine over real HTTP, and time each request."""

import json
import time
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from secrets import token_hex
from typing import NamedTuple
from urllib.parse import urlencode

from django.test import Client
from django.urls import reverse

from club.field.selectors import account_id
from tests.processes import PATIENCE


class Call(NamedTuple):
    path: str
    began: float
    seconds: float


class Phone:
    """It keeps one connection open. Any answer but the expected one raises an AssertionError."""

    def __init__(self, port, user=None):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        self.device, self.csrf, self.calls = token_hex(8), token_hex(16), []
        self.cookies = f"csrftoken={self.csrf}"
        if user:
            client = Client()
            client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
            self.cookies += f"; sessionid={client.cookies['sessionid'].value}"
            self.account = account_id(user)

    def get(self, path):
        return self._call("GET", path, None, {"Accept-Encoding": "gzip"}, 200)

    def post(self, path, fields, status=302):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self._call("POST", path, urlencode(fields), form, status)

    def command(self, route, **fields):
        headers = {"Content-Type": "application/json", "Idempotency-Key": token_hex(8)}
        path = f"/api/v1/realm/commands/{route}/"
        return json.loads(self._call("POST", path, json.dumps(fields), headers, 200))

    def tap(self, page, about, **form):
        """Sends one change as an outbox does, and says whether it was accepted."""
        sender = {"account": self.account, "device": self.device, "key": token_hex(16), "age": 0}
        tap = {"page": page, "about": about, "form": urlencode(form), "label": page}
        answer = json.loads(self.post(reverse("field_taps"), sender | tap, 200))
        return answer["outcome"] == "accepted"

    def _call(self, method, path, body, headers, status):
        headers |= {"Cookie": self.cookies, "X-CSRFToken": self.csrf}
        began = time.monotonic()
        answer = None
        if self.connection.sock:  # A browser tries again if the site has closed an idle connection.
            with suppress(ConnectionError):
                answer = self._send(method, path, body, headers)
        answer = answer or self._send(method, path, body, headers)
        content = answer.read()
        self.calls.append(Call(path, began, time.monotonic() - began))
        assert answer.status == status, f"{method} {path} answered {answer.status}: {content[:300]}"
        return content

    def _send(self, *request):
        try:
            self.connection.request(*request)
            return self.connection.getresponse()
        except (OSError, HTTPException):
            self.connection.close()
            raise
