"""What the field kit's tests share: a signal that can be cut, a packed phone and a camera."""

from datetime import UTC, datetime

import pytest
import segno
from django.core.servers.basehttp import ServerHandler
from django.urls import reverse
from playwright.sync_api import expect

WAR = """
    map: h h h
    countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}}
    steps: [{declare_war: {by: Avalon, at: B1}}, {lock: {}}]
"""
CAMERA = """async (source) => {
  const card = Object.assign(new Image(), { src: source });
  await card.decode();
  const view = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
  const pen = view.getContext("2d");
  setInterval(() => {
    pen.fillStyle = "#987";
    pen.fillRect(0, 0, 1280, 720);
    pen.setTransform(1, 0.15, -0.15, 1, 500, 100);
    pen.drawImage(card, 0, 0, 400, 400);
    pen.resetTransform();
  }, 100);
  MediaDevices.prototype.getUserMedia = async () => view.captureStream();
}"""
"""Stands in for the camera with a video of a picture, held askew."""


def card_picture(player):
    link = "https://realm.example.org" + reverse("player_card", args=[player.card])
    return segno.make(link, error="m", micro=False).png_data_uri(scale=8)


KEPT = """async () => {
  const shelf = await caches.open("pages");
  return (await shelf.keys()).length;
}"""


class Signal:
    """The way to the live server. It is cut there, so that a service worker loses it too."""

    state = "good"

    def set(self, page, state):
        self.state = state
        if state != "none":
            page.evaluate("dispatchEvent(new Event('online'))")


@pytest.fixture
def signal(monkeypatch):
    way, run = Signal(), ServerHandler.run

    def relay(handler, site):
        is_tap = handler.base_env["PATH_INFO"] == reverse("field_taps")
        if way.state == "good" or (way.state == "loses replies" and not is_tap):
            return run(handler, site)
        if way.state == "loses replies":
            handler.setup_environ()
            site(handler.environ, lambda *_: None).close()
        handler.request_handler.close_connection = True
        return None

    monkeypatch.setattr(ServerHandler, "run", relay)
    return way


@pytest.fixture
def midday(club):
    """Whatever the hour, keeps the club's midnight well away from the test."""
    club.time_zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
    club.save()


@pytest.fixture
def patience():
    expect.set_options(timeout=20_000)  # A retry waits a few seconds.
    yield
    expect.set_options(timeout=5_000)


@pytest.fixture
def packed(visit):
    """`packed(user, n)` is a phone that has opened only the home page, and so kept n pages."""

    def pack(user, pages):
        page = visit(user, "/", service_workers="allow")
        page.evaluate("navigator.serviceWorker.ready")
        for _ in range(200):
            if page.evaluate(KEPT) == pages:
                break
            page.wait_for_timeout(100)
        assert page.evaluate(KEPT) == pages
        return page

    return pack


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def outbox(page):
    return page.get_by_role("complementary", name="Outbox")
