"""What the field kit's tests share: a signal that can be cut, phones and a camera."""

from contextlib import ExitStack

import pytest
import segno
from django.core.servers.basehttp import ServerHandler
from django.urls import reverse

from tests.browser.engines.chromium import ChromiumPhone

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

    def cut(self):
        self.state = "none"

    def restore(self, *phones, state="good"):
        """The phones are told of it. Any other finds out when it next tries."""
        self.state = state
        for phone in phones:
            phone.evaluate("() => dispatchEvent(new Event('online'))")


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


@pytest.fixture(params=["chromium", "webkit"])
def phone_of(request, visit, live_server, cookies_for):
    """`phone_of(user, path)` is that user's `Phone`. The test is run on each engine."""

    def open_phone(user, path="/"):
        if request.param == "chromium":
            return ChromiumPhone(visit(user, path, service_workers="allow"))
        pytest.importorskip("selenium", reason="needs requirements-dev.txt")
        from tests.browser.engines import webkit

        phone = browsers.enter_context(webkit.browser(live_server.url, cookies_for(user)))
        phone.open(path)
        return phone

    with ExitStack() as browsers:
        yield open_phone


@pytest.fixture
def packed(phone_of):
    """`packed(user, n)` is a phone that has opened only the home page, and so kept n pages."""

    def pack(user, pages):
        phone = phone_of(user)
        worker = "() => navigator.serviceWorker.controller?.state"
        phone.until(lambda: phone.evaluate(worker), "activated")
        phone.until(lambda: phone.evaluate(KEPT), pages)
        return phone

    return pack
