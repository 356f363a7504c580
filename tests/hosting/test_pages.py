"""What stands in front of every view: error pages, limits, caching and static files."""

import gzip

import pytest
from django.conf import settings as django_settings
from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.http import HttpResponse
from django.templatetags.static import static
from django.test import Client

from harchaon.hosting import middleware
from harchaon.hosting.static import fingerprint
from tests.processes import fetch


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [
        (ZeroDivisionError("secret detail"), 500, "Something went wrong"),
        (OperationalError("secret detail"), 503, "cannot be reached"),
        (PermissionDenied("secret detail"), 403, "do not have access"),
    ],
)
def test_a_fault_gets_a_page_that_keeps_the_detail_back(club, monkeypatch, fault, status, words):
    def fail():
        raise fault

    monkeypatch.setattr("club.models.Club.current", fail)
    response = Client(raise_request_exception=False).get("/")
    assert response.status_code == status
    assert words in response.text
    assert "css/site.css" in response.text
    assert "secret detail" not in response.text


def test_a_missing_page_has_the_clubs_frame(club, client):
    response = client.get("/no-such-page/")
    assert response.status_code == 404
    assert "Test Shire" in response.text


def test_a_missing_api_route_answers_in_json(club, client):
    assert client.get("/api/v1/no-such-route/").json()["code"] == "not_found"


def test_an_unknown_host_is_told_how_to_allow_it(club, client):
    response = client.get("/", headers={"host": "realm.example.org"})
    assert response.status_code == 400
    assert "HARCHAON_URL" in response.text


def test_a_form_without_its_token_is_explained(club):
    response = Client(enforce_csrf_checks=True).post("/", {})
    assert response.status_code == 403
    assert "Nothing was changed" in response.text


def test_an_outsize_request_is_refused_unread(club, client):
    response = client.post("/", {}, CONTENT_LENGTH=str(65 * 2**20))
    assert response.status_code == 413
    assert "64 MB" in response.text


def test_outsize_text_names_its_limit(club, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 2**19
    client = Client(enforce_csrf_checks=True)
    client.cookies["csrftoken"] = "a" * 32
    response = client.post("/", {"name": "x" * 2**20})
    assert response.status_code == 413
    assert "0.5 MB" in response.text


def test_pages_stay_out_of_shared_caches(marshall, client_for):
    assert "private" in client_for(marshall).get("/")["Cache-Control"]


def test_a_static_file_is_compressed_and_kept_for_good(client):
    response = client.get(static("css/site.css"), headers={"accept-encoding": "gzip"})
    source = django_settings.ASSETS_DIR / "static/css/site.css"
    assert gzip.decompress(response.getvalue()) == source.read_bytes()
    assert "immutable" in response["Cache-Control"]


def test_the_browser_tests_get_their_styles(live_server):
    assert fetch(live_server.url + static("css/site.css")).status == 200


@pytest.mark.parametrize("folder", ["/static", "/static/v-000000000000"])
def test_a_static_file_under_an_old_address_is_served_but_not_kept(client, folder):
    response = client.get(f"{folder}/css/site.css")
    assert b".card" in response.getvalue()
    assert response["Cache-Control"] == "no-cache"


def test_changing_a_static_file_changes_the_fingerprint(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    (tmp_path / "a.css").write_text("old")
    before = fingerprint.__wrapped__()
    (tmp_path / "a.css").write_text("new")
    assert fingerprint.__wrapped__() != before


@pytest.mark.parametrize(
    ("peer", "forwarded", "visitor"),
    [
        ("127.0.0.1", "198.51.100.1, 203.0.113.9", "203.0.113.9"),
        ("127.0.0.1", "2001:db8::1:2:3:4", "2001:db8::"),
        ("127.0.0.1", "::ffff:203.0.113.9", "203.0.113.9"),
        ("127.0.0.1", "nonsense", "127.0.0.1"),
        ("8.8.8.8", "203.0.113.9", "8.8.8.8"),
    ],
)
def test_only_a_nearby_proxy_may_name_the_visitor(settings, rf, peer, forwarded, visitor):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    request = rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    middleware.behind_proxy(lambda request: HttpResponse())(request)
    assert request.META["REMOTE_ADDR"] == visitor
