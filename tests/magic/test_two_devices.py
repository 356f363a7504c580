"""Spells and spellbooks that are open on two devices."""

import pytest

from magic.models import Incantation, Spell
from tests.club.helpers import form_in, send

EDITORS = ["/magic/spells/{}/", "/admin/magic/spell/{}/change/"]


@pytest.mark.parametrize("path", EDITORS)
def test_two_edits_of_a_spell_both_stand(spells, marshall, client_for, path):
    desk, spell = client_for(marshall), spells["Witchlight"]
    first, second = (form_in(desk.get(path.format(spell.pk)), "Save") for _ in range(2))

    send(desk, first, cost=7)
    send(desk, second, effect="A small flame.")

    assert Spell.objects.values_list("cost", "effect").get(pk=spell.pk) == (7, "A small flame.")


@pytest.mark.parametrize("path", EDITORS)
def test_two_costs_for_one_spell_are_told_of(spells, marshall, client_for, path):
    desk, spell = client_for(marshall), spells["Witchlight"]
    first, second = (form_in(desk.get(path.format(spell.pk)), "Save") for _ in range(2))

    send(desk, first, cost=7)
    told = send(desk, second, cost=8)

    assert f"Cost: was “{spell.cost}”, and is now “7”." in told.text
    send(desk, form_in(told, "Save"))
    assert Spell.objects.get(pk=spell.pk).cost == 8


def test_words_saved_on_another_device_are_shown_before_they_are_replaced(phone, mage):
    book = f"/magic/casters/{mage.pk}/spellbook/"
    first, second = (form_in(phone.get(book), "Save") for _ in range(2))
    for _ in range(2):
        assert "Nothing was done" not in send(phone, first, text="Wake, flame").text

    told = send(phone, second, text="Rise, ember")

    assert "is now “Wake, flame”" in told.text
    assert Incantation.objects.get().text == "Wake, flame"
    send(phone, form_in(told, "Save"))
    assert Incantation.objects.get().text == "Rise, ember"
