from datetime import date

from django.urls import reverse

from club.honours.services import grant
from club.models import Honour, Notice
from club.viewer import SYSTEM
from harchaon.hub.merging import merge_players
from harchaon.hub.personal_data import held_on
from tests.club.helpers import form_in, refused, send
from tests.factories import PlayerFactory, UserFactory


def test_an_officer_grants_a_title_and_takes_it_back(client_for, marshall):
    player, officer = PlayerFactory(user=UserFactory()), client_for(marshall)
    page = reverse("club:player", args=[player.pk])
    form = form_in(officer.get(reverse("club:grant_honour", args=[player.pk])), "Grant")
    for _ in range(2):
        send(officer, form, kind="title", name="Dame", reason="Held the bridge.")
    seen = client_for(UserFactory()).get(page).text
    assert "Held the bridge." in seen and "Take back" not in seen
    assert "Held the bridge." in client_for(player.user).get(reverse("player_page")).text
    send(officer, form_in(officer.get(page), "Take back"))
    assert not Honour.objects.exists()
    assert [each.text for each in Notice.objects.filter(user=player.user).order_by("pk")] == [
        "You have been given the title “Dame”. Held the bridge.",
        "An officer has taken back your title “Dame”.",
    ]


def test_a_title_is_held_once_and_an_award_once_a_day_even_after_a_merge(club):
    kept, duplicate = PlayerFactory(), PlayerFactory()
    for player, day in ((kept, date(2020, 1, 1)), (duplicate, date(2020, 2, 1))):
        grant(SYSTEM, player, kind="title", name="Dame", granted_on=day)
        grant(SYSTEM, player, kind="award", name="Fair Play", granted_on=day)
    with refused("already_granted"):
        grant(SYSTEM, kept, kind="title", name="dame")
    with refused("in_the_future"):
        grant(SYSTEM, kept, kind="title", name="Seer", granted_on=date(2999, 1, 1))
    merge_players(SYSTEM, kept, duplicate)
    held = held_on(SYSTEM, club, kept)["titles_and_awards"]
    assert [each["name"] for each in held] == ["Fair Play", "Fair Play", "Dame"]


def test_the_api_grants_lists_and_takes_back(client_for, marshall):
    officer, listed = client_for(marshall), reverse("club_api:honour-list")
    player, other = PlayerFactory(), PlayerFactory()
    body = {"player": player.pk, "kind": "award", "name": "Fair Play"}
    granted = officer.post(listed, body, "application/json").json()
    assert officer.get(listed, {"player": player.pk}).json()["results"] == [granted]
    assert officer.get(listed, {"player": other.pk}).json()["results"] == []
    one = reverse("club_api:honour-detail", args=[granted["id"]])
    assert [officer.delete(one).status_code for _ in range(2)] == [204, 404]
