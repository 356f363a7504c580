from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from club import attendance
from club.viewer import SYSTEM
from tests.factories import CharacterFactory, CountryFactory, EventFactory, UserFactory


def words(response):
    return " ".join(strip_tags(response.text.replace("><", "> <")).split())


def test_one_glance_takes_few_queries_however_many_characters(
    client_for, club, django_assert_max_num_queries
):
    account, aria = UserFactory(), CountryFactory(name="Aria")
    mage = CharacterFactory(player__user=account, calling="mage", credits=16, country=aria)
    for calling in ("ranger", "scout", "druid", "cleric"):
        CharacterFactory(player=mage.player, calling=calling, credits=10)
    attendance.check_in(SYSTEM, EventFactory(name="Yule", starts_at=timezone.now()), mage)
    client = client_for(account)
    client.get(reverse("player_page"))
    with django_assert_max_num_queries(12):
        page = words(client.get(reverse("player_page")))
    assert "Rank 4 Credits to rank 5 3 Magic points 12" in page
    assert "Aria Only Rangers and Scouts lead searches" in page
    assert "May lead a Land Search" in page
    assert "May lead a search from rank 5" in page
    assert "Today Yule" in page
    assert f"Checked in as {mage}" in page


def test_an_account_with_no_character_is_told_to_make_one(client_for, club):
    page = client_for(UserFactory()).get(reverse("player_page"))
    assert reverse("club:new_own_character") in page.text


def test_a_card_reads_one_players_page_until_it_is_revoked(client, client_for, marshall):
    own = CharacterFactory(credits=5, player__real_name="Ann Smith")
    card = own.player.card
    urls = [reverse("player_card", args=[card]), reverse("card_credits", args=[card, own.pk])]
    assert "Rank 2" in words(client.get(urls[0]))
    assert "Smith" not in client.get(urls[0]).text
    assert "Brought forward" in client.get(urls[1]).text
    assert (
        client.get(reverse("card_credits", args=[card, CharacterFactory().pk])).status_code == 404
    )
    client_for(marshall).post(reverse("club:card", args=[own.player_id]))
    assert [client.get(url).status_code for url in urls] == [404, 404]
