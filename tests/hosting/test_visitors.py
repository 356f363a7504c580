"""A visitor cannot keep a member, or another visitor, from being served."""

import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from queue import SimpleQueue
from threading import Event, Thread

import pytest
from django.urls import reverse
from waitress import wasyncore

from club import long_work
from club.models import Club
from club.services import credentials
from harchaon.hosting import pools, visitors, web_server
from harchaon.hosting.giving_way import always_giving_way
from harchaon.hosting.line import Job, Line
from tests.club.test_accounts import PASSWORD, sign_in
from tests.processes import ROOT

WAIT = 30


def waits(path="/", **headers):
    return bool(visitors.sender_in_line({"PATH_INFO": path, "REQUEST_METHOD": "GET", **headers}))


def test_only_a_session_or_token_that_has_worked_skips_the_line(client, client_for, marshall):
    client.cookies["sessionid"] = "made-up-by-a-visitor"
    client.get("/")
    assert waits()
    assert waits(HTTP_COOKIE="sessionid=made-up-by-a-visitor")
    sign_in(client, "marshall", PASSWORD)
    cookie = f"csrftoken=a; sessionid={client.session.session_key}"
    assert not waits(HTTP_COOKIE=cookie)
    assert all(
        waits(reverse(name), HTTP_COOKIE=cookie) for name in ("api_schema", "tabletop_api:odds")
    )
    token = f"Token {credentials.make_token(marshall, days=1)}"
    client_for(None).get("/api/v1/", HTTP_AUTHORIZATION=token)
    assert not waits(HTTP_AUTHORIZATION=token)
    credentials.change_password(marshall, "another password")
    client.get("/")
    assert waits(HTTP_COOKIE=cookie)


def test_a_full_line_turns_away_the_greediest_and_serves_the_others():
    line, started, go, done = Line(room=2), Event(), Event(), SimpleQueue()
    line.add("greedy", Job(lambda: (started.set(), go.wait(WAIT)), pytest.fail))
    assert started.wait(WAIT)
    for sender, name in [("greedy", "a"), ("greedy", "b"), ("modest", "c")]:
        line.add(sender, Job(lambda n=name: done.put(n), lambda n=name: done.put(f"not {n}")))
    assert {done.get(timeout=WAIT), done.get(timeout=WAIT)} == {"not b", "c"}
    go.set()
    assert done.get(timeout=WAIT) == "a"


def test_a_visitors_code_takes_steps_for_a_member_until_it_writes(marshall, monkeypatch):
    steps = []
    monkeypatch.setattr(long_work, "step", lambda: steps.append(1))
    with always_giving_way():
        str(marshall)
        Club.objects.update(name="Another")
        before = len(steps)
        str(marshall)
    assert 0 < before == len(steps)


@pytest.fixture
def slow_site(monkeypatch):
    """Its path /slow waits to be let go. It knows the session "member"."""
    monkeypatch.setattr(visitors, "_members", {hash("member")})

    def site(environ, start_response):
        if environ["PATH_INFO"] == "/slow":
            site.started.set()
            site.go.wait(WAIT)
        start_response("200 OK", [("Content-Length", "0")])
        return []

    site.started, site.go = Event(), Event()
    yield site
    site.go.set()


def test_waitress_serves_a_member_past_slow_visitors_and_idle_connections(slow_site, monkeypatch):
    monkeypatch.setattr(web_server, "MOST_CONNECTIONS", 20)
    monkeypatch.setattr(web_server, "MOST_IN_LINE", 12)
    listener = socket.create_server(("127.0.0.1", 0))
    server, address = web_server.WebServer(slow_site, listener), listener.getsockname()
    loop = Thread(target=server.run, daemon=True)
    loop.start()

    def ask(path, **headers):
        connection = HTTPConnection(*address, timeout=WAIT)
        connection.request("GET", path, headers=headers)
        return connection

    idle = [socket.create_connection(address, timeout=WAIT) for _ in range(130)]
    slow = [ask("/slow")]
    assert slow_site.started.wait(WAIT)
    slow += [ask("/slow") for _ in range(13)]
    assert slow[-1].getresponse().status == 429
    member = ask("/", Cookie="sessionid=member")
    assert member.getresponse().status == 200
    assert idle[0].recv(1) == b""
    slow_site.go.set()
    assert {each.getresponse().status for each in slow[:-1]} == {200}
    server.finish(WAIT)
    server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
    loop.join(WAIT)
    for each in (*idle, *slow, member):
        each.close()


def test_under_granian_too(slow_site, monkeypatch):
    monkeypatch.setattr(pools, "MOST_IN_LINE", 1)
    site, answers = pools.with_line_for_visitors(slow_site), SimpleQueue()

    def ask(path, **headers):
        environ = {"PATH_INFO": path, "REQUEST_METHOD": "GET", **headers}
        site(environ, lambda status, _: answers.put(status[:3]))

    with ThreadPoolExecutor(3) as threads:
        threads.submit(ask, "/slow")
        assert slow_site.started.wait(WAIT)
        threads.map(ask, ["/slow"] * 2)
        assert answers.get(timeout=WAIT) == "429"
        ask("/", HTTP_COOKIE="sessionid=member")
        assert answers.get(timeout=WAIT) == "200"
        slow_site.go.set()
    assert [answers.get_nowait(), answers.get_nowait()] == ["200", "200"]


@pytest.mark.parametrize("recipe", ["deploy/Caddyfile", "docs/hosts/hosting.md"])
def test_caddy_is_told_to_drop_headers_that_granian_would_confuse(recipe):
    assert "\trequest_header -*_*\n\treverse_proxy" in (ROOT / recipe).read_text()
