import pytest
from django.urls import reverse

from club import pickers
from tests.factories import CharacterFactory, UserFactory


@pytest.fixture
def players(monkeypatch, client, marshall):
    client.force_login(marshall)
    monkeypatch.setattr(pickers, "LONGEST_MENU", 2)
    monkeypatch.setattr(pickers, "MATCHES_SHOWN", 2)
    names = ("Aliz", "Eliza", "Líz", "Moss")
    for name in names:
        UserFactory(username=f"unlisted-{name}")
    return {name: CharacterFactory(name="Ash", player__name=name).player for name in names}


def test_a_search_gives_whole_names_first_and_counts_the_rest(client, players):
    def found(**query):
        answer = client.get(reverse("club:pick"), query).json()
        return [label.split()[0] for _, label in answer["choices"]], answer["count"]

    assert found(among="players", q="LIZ") == (["Líz", "Aliz"], 3)
    assert found(among="players", q="liz ash", without=players["Aliz"].pk) == (["Eliza", "Líz"], 2)
    assert found(among="open-accounts", q="moss") == (["unlisted-Moss"], 1)


def test_no_page_lists_everybody_and_a_choice_is_kept(client, players):
    liz = players["Líz"]
    for page in (
        reverse("merge_players", args=[liz.pk]),
        reverse("club:link_account", args=[liz.pk]),
        *map(reverse, ("club:invite", "club:hand_over", "club:new_country", "club:journal")),
    ):
        text = client.get(page).text
        assert 'class="picker"' in text and "Moss" not in text, page

    sent = client.post(reverse("club:invite"), {"player": liz.pk}).text  # It lacks a name.
    assert f'value="{liz.pk}" checked> Líz (Ash, Fighter)' in sent
