from secrets import token_hex
from urllib.parse import urlencode

import pytest
from django.urls import reverse

from club.field.selectors import account_id
from club.models import Office
from realm.rules.docket import AssignReferee
from tests.factories import CharacterFactory, UserFactory


class Phone:
    """An outbox, as the site sees one."""

    def __init__(self, client, user):
        self.client, self.user, self.device = client, user, token_hex(12)

    def tap(self, page, about, *, envelope=None, **fields):
        self.last = {
            "account": account_id(self.user),
            "key": token_hex(12),
            "device": self.device,
            "page": page,
            "about": about,
            "form": urlencode(fields, doseq=True),
            "label": "What the phone called it",
            "age": 0,
            "waited": "true",
        } | (envelope or {})
        return self.again()

    def again(self, **changes):
        self.answer = self.client.post(reverse("field_taps"), self.last | changes).json()
        return self.answer.get("outcome")


@pytest.fixture
def phone_of(client_for):
    return lambda user: Phone(client_for(user), user)


@pytest.fixture
def referee(club):
    return UserFactory(username="rhian", is_referee=True)


@pytest.fixture
def officer(client_for, marshall):
    return client_for(marshall)


@pytest.fixture
def docket(realm_case, referee):
    """A locked event, with a field battle at B1 and a search at F1 for the referee."""
    scene = realm_case("""
        map: h h h h h h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}, Cymru: {land: [G1]}}
        contents: {F1: {monsters: Bog trolls}}
        steps:
          - declare_war: {by: Avalon, at: B1}
          - search: {by: Cymru, at: F1}
          - lock: {}
    """)
    for at in ("B1", "F1"):
        scene.run(AssignReferee(at=at, referee=referee.pk, name="rhian"))
    return scene


@pytest.fixture
def playing_deputy(docket):
    deputy = UserFactory(username="dai", office=Office.DEPUTY)
    CharacterFactory(player__user=deputy, country_id=docket.id("Avalon"))
    return deputy
