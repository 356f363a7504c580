import pytest
from django.urls import reverse

from club.models import CharacterClass, JournalEntry
from magic import defaults
from magic.models import Spell
from magic.services import tally


@pytest.fixture
def fields(spells):
    calling = spells["Mending"].character_class_id
    figures = {"rank": 2, "cost": 1, "words": 15, "duration": "at_once", "house": "on"}
    return {"name": "Moth Swarm", "character_class": calling, "once": "k", **figures}


def test_each_casting_class_starts_with_a_sound_spell_at_each_rank_to_7(spells):
    defaults.install()
    assert Spell.objects.count() == len(spells)
    for calling in CharacterClass.objects.filter(casts=True):
        assert {spell.rank for spell in calling.spells.all()} == set(range(1, 8))
    for spell in spells.values():
        spell.full_clean()
    named = {name for name, spell in spells.items() if not spell.house}
    assert named == {"Fireball", "Ice Storm", "Lightning Bolt", "Mending", "Warp Wood"}


def test_a_double_tap_adds_and_journals_a_spell_once(client_for, marshall, fields):
    client = client_for(marshall)
    assert [client.post(reverse("magic:add_spell"), fields).status_code for _ in "ab"] == [302] * 2
    assert Spell.objects.filter(name="Moth Swarm").count() == 1
    assert JournalEntry.objects.get().summary == "Added the Mage spell Moth Swarm."


@pytest.mark.parametrize("route", ["magic:edit_spell", "admin:magic_spell_change"])
def test_an_edit_is_journalled_with_what_changed(client_for, marshall, spells, fields, route):
    spell = spells["Witchlight"]
    same = {"name": spell.name, "rank": 1, "words": 10, "duration": "lasting"}
    sent = fields | same | {"effect": spell.effect, "cost": 2}
    client_for(marshall).post(reverse(route, args=[spell.pk]), sent)
    entry = JournalEntry.objects.get()
    assert entry.summary == "Changed the Mage spell Witchlight: cost from 1 to 2."
    assert (entry.actor, Spell.objects.get(pk=spell.pk).cost) == (marshall, 2)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"name": "mENDING"}, "already has a spell of that name"),
        ({"meditation": 30}, "either a number of words"),
        ({"duration": "timed"}, "Give the time limit"),
        ({"time_limit": 5}, "Clear the time limit"),
        ({"cost": 10**30}, "less than or equal to 99"),
        ({"name": "a\0"}, "Null characters"),
        ({"character_class": ""}, "required"),
    ],
)
def test_a_bad_spell_is_refused_with_its_cause(client_for, marshall, fields, wrong, cause):
    response = client_for(marshall).post(reverse("magic:add_spell"), fields | wrong)
    assert cause in response.text
    assert not JournalEntry.objects.exists()


def test_players_read_the_catalogue_and_cannot_edit_it(phone, fields):
    Spell.objects.filter(name="Rebuke").update(withdrawn=True)
    page = phone.get(reverse("magic:spells")).text
    assert "House spell" in page and "Fireball" in page and "Rebuke" not in page
    assert phone.post(reverse("magic:add_spell"), fields).status_code == 403


def test_the_admin_shows_the_ledger_and_changes_nothing(client_for, marshall, owner, mage, spells):
    entry, client = tally.cast(owner, mage, spells["Mending"]), client_for(marshall)
    for model in ("entry", "spell"):
        assert "Mending" in client.get(reverse(f"admin:magic_{model}_changelist")).text
    for verb, args in (("add", []), ("change", [entry.pk]), ("delete", [entry.pk])):
        assert client.post(reverse(f"admin:magic_entry_{verb}", args=args)).status_code == 403
