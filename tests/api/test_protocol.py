"""What holds for every endpoint: errors, tokens, paging, throttling and the schema."""

import pytest
from django.core.cache import cache
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema
from knox.models import AuthToken
from rest_framework.test import APIClient
from rest_framework.throttling import SimpleRateThrottle

from club.api.errors import ErrorSerializer
from club.services.credentials import make_token, revoke_token
from harchaon.settings import SPECTACULAR_SETTINGS
from tests.factories import EventFactory, UserFactory

JSON = "application/json"


def error_of(answer):
    assert answer.json().keys() == ErrorSerializer().fields.keys()
    assert answer.json()["message"]
    return answer.status_code, answer.json()["code"]


@pytest.mark.parametrize(
    ("method", "route", "body", "kind", "expected"),
    [
        ("GET", "nowhere/", "", JSON, (404, "not_found")),
        ("GET", "events/404/", "", JSON, (404, "not_found")),
        ("GET", "events/?page=9", "", JSON, (404, "not_found")),
        ("PUT", "events/", "{}", JSON, (405, "method_not_allowed")),
        ("POST", "events/", "{}", JSON, (400, "invalid")),
        ("POST", "events/", "[]", JSON, (400, "invalid")),
        ("POST", "events/", "{", JSON, (400, "parse_error")),
        ("POST", "events/", '{"days": 1e999}', JSON, (400, "parse_error")),
        ("POST", "events/", '{"repeat": "\\ud800"}', JSON, (400, "parse_error")),
        ("POST", "events/", b'"\xff"', JSON, (400, "parse_error")),
        pytest.param("POST", "events/", "[" * 10**5, JSON, (400, "parse_error"), id="deep"),
        pytest.param("POST", "events/", " " * 9 * 2**20, JSON, (413, "too_large"), id="large"),
        ("POST", "events/", "day=1", "text/plain", (415, "unsupported_media_type")),
        ("POST", "events/", '{"day": "0001-01-01", "start": "12:00"}', JSON, (409, "bad_date")),
    ],
)
def test_every_error_has_one_shape(api, marshall, method, route, body, kind, expected):
    assert error_of(api(marshall).generic(method, f"/api/v1/{route}", body, kind)) == expected


def test_an_invalid_request_names_each_field(api, marshall):
    error = api(marshall).post("/api/v1/events/", {"day": "2027-05-02", "days": 0}).json()
    assert list(error["faults"]) == ["start", "days"]
    assert error["message"].startswith("start: This field is required. days: ")


def test_a_token_acts_as_its_account_until_it_is_revoked(marshall, client_for):
    token, client = make_token(marshall, days=1), client_for(UserFactory())
    headers = {"Authorization": f"Token {token}"}
    event = {"day": "2027-05-02", "start": "12:00"}
    assert error_of(client.post("/api/v1/events/", event, JSON)) == (403, "not_allowed")
    assert client.post("/api/v1/events/", event, JSON, headers=headers).status_code == 201

    stored = AuthToken.objects.get()
    assert token not in (stored.digest, stored.token_key)
    revoke_token(marshall, stored.token_key)
    assert error_of(client.get("/api/v1/me/", headers=headers)) == (401, "bad_token")


@pytest.mark.parametrize("header", ["Token \xff\xfe", "Token a\x00b", "Token", "Token a b"])
def test_a_garbled_token_is_turned_away(club, client, header):
    answer = client.get("/api/v1/me/", headers={"Authorization": header})
    assert (error_of(answer), answer["WWW-Authenticate"]) == ((401, "bad_token"), "Token")


def test_a_session_needs_its_csrf_token_to_change_anything(marshall):
    client = APIClient(enforce_csrf_checks=True)
    client.force_login(marshall, backend="django.contrib.auth.backends.ModelBackend")
    assert client.get("/api/v1/me/").status_code == 200
    assert error_of(client.post("/api/v1/events/", {})) == (403, "not_allowed")


def test_a_list_comes_in_pages(api, marshall):
    made, client = EventFactory.create_batch(3), api(marshall)
    first = client.get("/api/v1/events/?page_size=2").json()
    last = client.get(first["next"]).json()
    assert (first["count"], last["next"]) == (3, None)
    assert [row["id"] for row in first["results"] + last["results"]] == [e.pk for e in made]


def test_each_caller_is_throttled_apart(api, marshall, monkeypatch):
    monkeypatch.setattr(SimpleRateThrottle, "THROTTLE_RATES", {"anon": "1/day", "user": "2/day"})
    cache.clear()
    for client, allowed in ((api(None), 1), (api(marshall), 2), (api(UserFactory()), 2)):
        *served, refused = (client.get("/api/v1/") for _ in range(allowed + 1))
        assert {answer.status_code for answer in served} == {200}
        assert error_of(refused) == (429, "throttled")
        assert int(refused["Retry-After"]) > 0


def test_the_index_leads_to_the_schema_and_the_lists(api):
    index = api(None).get("/api/v1/").json()
    assert index["resources"]["magic/spells"] == "http://testserver/api/v1/magic/spells/"
    assert api(None).get(index["docs"]).status_code == 200
    assert api(None).get(index["schema"]).json()["info"]["title"] == SPECTACULAR_SETTINGS["TITLE"]


def test_the_schema_is_valid_and_drawn_without_warnings(capsys):
    GENERATOR_STATS.reset()
    validate_schema(SchemaGenerator().get_schema(public=True))
    assert not GENERATOR_STATS, capsys.readouterr().err
