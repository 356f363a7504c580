import pytest

from realm.declarations.base import button_commands, forms_by_route
from realm.declarations.kinds.founding import ProposalForm
from realm.rules.command import COMMANDS, Filing, Right
from tests.factories import CharacterFactory
from tests.realm.country.pages import Pages

FORMS = forms_by_route()
PRIVATE = [*FORMS, "coffers", "upkeep", "reports", "found", "arms"]
FIELDS = "at via landing land targets asset ship prize party war offer to stones price leader size"


def test_a_country_s_pages_are_not_there_for_a_rival(avalon, borea, office):
    rival = Pages(borea.client, avalon.country)
    for route in PRIVATE:
        assert office.get(route).status_code == 200, route
        assert rival.get(route).status_code == 404, route
        assert rival.client.post(rival.url(route)).status_code in (404, 405), route
        assert Pages(office.client, 10**30).get(route).status_code == 404, route


def test_a_rival_sees_the_public_face_and_no_secret(scene, avalon, borea):
    scene.then("[{build: {by: Avalon, asset: village, at: B1}}, {search: {by: Avalon, at: C2}}]")
    page = Pages(borea.client, avalon.country).read()
    assert "Hexes 4" in page and "Capitol A1 Caravel A3 Castle A1, A2" in page
    assert [secret for secret in ("188,750", "Village", "C2", "Treasury") if secret in page] == []
    assert "Avalon 4 hexes, with its Capitol at A1" in borea.read("/realm/countries/")


def test_an_officer_who_plays_files_for_no_rival(scene, marshall, office):
    CharacterFactory(player__user=marshall, country_id=scene.id("Borea"))
    assert office.get("build").status_code == 404
    assert "secrets stay hidden" in office.read()
    assert "200,000" not in office.read()


def test_a_visitor_is_sent_to_sign_in(avalon, client_for):
    visitor = Pages(client_for(None), avalon.country)
    for route in ("country", "build", "coffers", "/realm/wars/", "/realm/countries/"):
        assert visitor.get(route).url.startswith("/sign-in/")


@pytest.mark.parametrize("junk", ["\x00", "9" * 30, "Z99", "<b>", "A3"])
def test_no_form_breaks_on_junk(office, junk):
    given = dict.fromkeys(FIELDS.split(), junk)
    for route in (*FORMS, "found"):
        for response in (
            office.get(route, **given),
            office.quote(route, **given),
            office.client.post(office.url(route), given),
        ):
            assert response.status_code in (200, 302), route
            assert "<b>" not in response.text


def test_a_button_with_broken_details_changes_nothing(scene, avalon):
    url, before = f"{avalon.url()}file/withdraw_work/", scene.realm
    for command in ("", "[]", '{"work": 5}', "[" * 5000):
        assert "could not be read" in avalon.file(url, command=command, next="//elsewhere.test")
    assert "no such building work" in avalon.file(url, command='{"work": "\\u0000"}')
    assert avalon.client.post(f"{avalon.url()}file/found/").status_code == 404
    assert scene.realm is before


def test_everything_that_a_liaison_can_file_has_a_form_or_a_button():
    forms = [*FORMS.values(), ProposalForm]
    reached = {form.rule.kind for form in forms} | button_commands()
    filings = {
        kind
        for kind, rule in COMMANDS.items()
        if issubclass(rule, Filing) and rule.right is Right.LIAISON
    }
    assert filings - reached == set()


def test_the_country_page_keeps_to_its_queries(scene, avalon, django_assert_max_num_queries):
    scene.then("[{build: {by: Avalon, asset: village, at: B1}}, {search: {by: Avalon, at: C2}}]")
    with django_assert_max_num_queries(9):
        assert "Land Search of C2" in avalon.read()
