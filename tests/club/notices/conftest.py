"""A mail server and a Discord of our own, on loopback."""

import json
from base64 import b64decode
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

import pytest

from club.models import Audience, MailSubscription, Notice, Webhook
from club.notices import discord
from tests.factories import CountryFactory, UserFactory


class Smtp(StreamRequestHandler):
    def handle(self):
        server = self.server
        server.on_connect()
        if server.fault == "silent":
            self.rfile.read()
        if server.fault:
            return
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            verb, reply = line[:4].upper().decode(), b"250 ok"
            if verb == "EHLO":
                reply = b"250-hello\r\n250 AUTH " + server.sign_in
            elif verb == "AUTH":
                for _ in range(2 if server.sign_in == b"LOGIN" else 1):
                    self.wfile.write(b"334 \r\n")
                    server.credentials += b64decode(self.rfile.readline()).decode().split("\0")
                reply = b"235 welcome"
            elif verb == "RCPT":
                reply = server.refusals.get(line.split(b"<")[1].split(b">")[0].decode(), reply)
            elif verb == "DATA":
                self.wfile.write(b"354 go on\r\n")
                data = b"".join(iter(self.rfile.readline, b".\r\n"))
                server.messages.append(message_from_bytes(data, policy=policy.default))
            self.wfile.write(server.refusals.get(verb, reply) + b"\r\n")


class Discord(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.paths.append(self.path)
        kind = self.headers.get("Content-Type", "")
        if kind.startswith("multipart/form-data"):
            form = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
            body, file = (part.get_payload(decode=True) for part in form.get_payload())
            self.server.files.append(file)
        self.server.posts.append(json.loads(body or "{}"))
        self.server.agent = self.headers["User-Agent"]
        status, headers, *refusal = self.server.answers.pop(0) if self.server.answers else (200, {})
        if status is None:
            self.rfile.read()
            return
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(*refusal).encode() if refusal else b"")

    do_GET = do_POST

    def log_message(self, *args):
        pass


@contextmanager
def serving(server_class, handler, **state):
    with server_class(("127.0.0.1", 0), handler) as server:
        vars(server).update(state)
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def smtp(settings):
    state = {"messages": [], "refusals": {}, "fault": "", "sign_in": b"PLAIN", "credentials": []}
    with serving(ThreadingTCPServer, Smtp, on_connect=lambda: None, **state) as server:
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        settings.EMAIL_URL = f"smtp://127.0.0.1:{settings.EMAIL_PORT}"
        settings.EMAIL_BACKEND = "club.notices.smtp.EmailBackend"
        yield server


@pytest.fixture(autouse=True)
def channel(monkeypatch):
    """Always in place, so that no test here can reach the real Discord."""
    with serving(ThreadingHTTPServer, Discord, posts=[], files=[], paths=[], answers=[]) as server:
        monkeypatch.setattr(discord, "API", f"http://127.0.0.1:{server.server_port}")
        yield server


@pytest.fixture
def webhook(club):
    return Webhook.objects.create(discord_id="123", token="s3cret-token")


@pytest.fixture
def liaison(club):
    return UserFactory(liaison_for=CountryFactory())


@pytest.fixture
def tell(club):
    def create(text="War is declared.", audience=Audience.PUBLIC, **fields):
        return Notice.objects.create(text=text, audience=audience, topic="war", **fields)

    return create


@pytest.fixture
def subscribed(smtp):
    def subscribe(user):
        return MailSubscription.objects.create(user=user, address=f"{user}@club.test").address

    return subscribe
