import pytest
from rest_framework.test import APIClient

from club.models import Club, JournalEntry
from club.viewer import SYSTEM
from magic import selectors
from magic.models import Entry, Spell
from realm.rules.catalogue import SaveSettings
from realm.rules.reference import RULEBOOK
from realm.services import commands
from tests.factories import UserFactory

API = "/api/v1/magic"


def signed_in(user):
    client = APIClient()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def api(mage):
    return signed_in(mage.player.user)


def test_a_caster_has_the_clubs_points_for_each_rank(api, mage, spells):
    def total():
        return selectors.points_of([mage], Club.current())[mage.pk].total

    usual = total()
    settings = RULEBOOK.changed(magic_points_per_rank=6)
    commands.execute(SaveSettings(settings=settings), SYSTEM)
    assert total() == 2 * usual
    api.post(f"{API}/casters/{mage.pk}/ledger/", {"tap": "cast", "spell": spells["Mending"].pk})
    assert Entry.objects.get().total == 2 * usual


def test_taps_through_the_api_act_once(api, mage, spells):
    ledger = f"{API}/casters/{mage.pk}/ledger/"
    taps = [
        {"tap": "start_land_event", "in_effect": [spells["Spellward"].pk]},
        {"tap": "cast", "spell": spells["Mending"].pk},
        {"tap": "interrupted", "spell": spells["Mending"].pk},
        {"tap": "reverse", "entry_key": "1"},
    ]
    for key, tap in list(enumerate(taps)) * 2:
        response = api.post(ledger, tap, format="json", headers={"Idempotency-Key": str(key)})
        assert response.status_code == 201
    assert [entry["points"] for entry in api.get(ledger).json()["results"]] == [1, -1, -1, -1, 0]
    caster = api.get(f"{API}/casters/{mage.pk}/").json()
    assert (caster["points_left"], caster["points_total"], caster["in_land_event"]) == (
        10,
        12,
        True,
    )
    assert api.get(f"{API}/casters/").json()["results"] == [caster]


def test_a_spellbook_is_written_and_read(api, mage, spells):
    book = f"{API}/casters/{mage.pk}/spellbook/"
    page = api.post(book, {"spell": spells["Mending"].pk, "text": "Be whole"}, format="json").json()
    assert (page["words_written"], page["words_needed"]) == (2, 20)
    assert page in api.get(book).json()


@pytest.mark.parametrize("spell", ["1e999", "9" * 30, '"\\u0000"', "[]"])
def test_an_impossible_spell_id_is_a_bad_request(api, mage, spell):
    body = f'{{"tap": "cast", "spell": {spell}, "in_effect": [{spell}]}}'
    response = api.post(f"{API}/casters/{mage.pk}/ledger/", body, content_type="application/json")
    assert response.status_code == 400


def test_anothers_caster_does_not_exist(mage):
    stranger = signed_in(UserFactory())
    assert stranger.get(f"{API}/casters/").json()["count"] == 0
    for part in ("", "ledger/", "spellbook/"):
        assert stranger.get(f"{API}/casters/{mage.pk}/{part}").status_code == 404


def test_an_officer_adds_and_edits_a_spell_on_the_record(marshall, mage):
    api, new = signed_in(marshall), {"name": "Moths", "words": 9}
    new["character_class"] = mage.character_class_id
    made = [
        api.post(f"{API}/spells/", new, format="json", headers={"Idempotency-Key": "k"}).json()
        for _ in range(2)
    ]
    assert made[0] == made[1]
    api.patch(f"{API}/spells/{made[0]['id']}/", {"cost": 3}, format="json")
    assert (Spell.objects.get(name="Moths").cost, JournalEntry.objects.count()) == (3, 2)
