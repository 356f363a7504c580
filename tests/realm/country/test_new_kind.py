"""One new module in `kinds/` is enough to put a kind of declaration everywhere."""

import sys
from importlib import import_module, reload
from pathlib import Path

import pytest
from django.urls import clear_url_caches

from realm import declarations
from realm.declarations.base import KINDS
from realm.rules.command import COMMANDS

URL_MODULES = ("realm.web.urls.country", "realm.web.urls", "realm.web.api.urls", "harchaon.urls")


def rebuild_urls():
    for name in URL_MODULES:
        reload(import_module(name))
    clear_url_caches()


@pytest.fixture(autouse=True)
def new_kind(monkeypatch):
    """Starts up as if `extra_kinds/queue_village.py` were in `kinds/`."""
    before, folder = list(KINDS), str(Path(__file__).with_name("extra_kinds"))
    monkeypatch.setattr(declarations.kinds, "__path__", [*declarations.kinds.__path__, folder])
    declarations.discover()
    rebuild_urls()
    yield
    KINDS[:] = before
    del COMMANDS["queue_village"], sys.modules["realm.declarations.kinds.queue_village"]
    rebuild_urls()


def test_a_new_kind_is_on_the_hex_panel_of_its_hexes(avalon):
    own, foreign = (avalon.get("/realm/map/hex/", at=at).text for at in ("B1", "G1"))
    assert f'href="{avalon.url("queue_village")}?at=B1"><span>Plan a village here' in own
    assert "Plan a village" not in foreign


def test_a_new_kind_is_listed_filed_shown_in_affairs_and_withdrawn(scene, avalon):
    avalon.file("build", asset="tower", at="B2")
    assert "settlement or ship Plan a village Free for now Upgrade" in avalon.read()
    assert "Queued: Village at B1" in avalon.file("queue_village", at="B1")
    assert "Queued:" not in avalon.press("Take out")
    assert [work.asset for work in scene.realm.works.values()] == ["tower"]


def test_a_new_kind_is_previewed_and_given_through_the_api(scene, avalon, borea):
    def post(pages, route):
        url, body = f"/api/v1/realm/commands/{route}/", {"country": avalon.country, "at": "B1"}
        return pages.client.post(url, body, content_type="application/json").status_code

    assert post(avalon, "queue_village/preview") == 200
    assert post(borea, "queue_village") == 403
    assert not scene.realm.works
    assert post(avalon, "queue_village") == 200
    assert [(work.asset, work.at) for work in scene.realm.works.values()] == [("village", "B1")]
