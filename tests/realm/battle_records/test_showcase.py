"""A country's page and a player's: who edits them, and what each viewer finds there."""

import io
from base64 import b64encode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from club.models import Character, Club, Country, Notice, Picture
from club.viewer import SYSTEM
from harchaon.hub.merging import merge_players
from realm.services import country_profiles
from tests.club.helpers import form_in, refused, send
from tests.factories import CharacterFactory, UserFactory
from tests.hub.test_player_page import words


def picture(size=(2000, 1000)):
    file = io.BytesIO()
    Image.new("RGBA", size, "#ff000080").save(file, "PNG")
    return file.getvalue()


@pytest.fixture
def avalon(closed):
    return Country.objects.get(name="Avalon")


def test_a_banner_stands_everywhere_until_an_officer_takes_it_down(
    closed, avalon, client_for, marshall
):
    liaison, officer = client_for(closed.liaisons["Avalon"]), client_for(marshall)
    edit = reverse("realm:edit_country_profile", args=[avalon.pk])
    form, stale = form_in(liaison.get(edit), "Save"), form_in(officer.get(edit), "Save")
    bad = send(liaison, form, motto="Ever on", banner=SimpleUploadedFile("a.png", b"<svg/>"))
    assert "not a whole PNG" in bad.text and "Ever on" in bad.text
    for _ in range(2):
        send(liaison, form, motto="Ever on", banner=SimpleUploadedFile("a.png", picture()))
    banner = Picture.objects.get()
    assert (banner.width, banner.height) == (720, 360)
    for page in ("realm:countries", "realm:map", "realm:standings"):
        assert banner.url in liaison.get(reverse(page)).text
    for drawing in (
        reverse("realm:poster", args=["svg"]),
        reverse("realm:lands", args=[avalon.pk]),
    ):
        assert "data:image/jpeg" in liaison.get(drawing).text
    assert b"/Subtype /Image" in liaison.get(reverse("realm:poster", args=["pdf"])).content
    assert not Notice.objects.filter(topic="profile")

    assert "banner has been changed" in send(officer, stale, remove_banner="on").text
    send(officer, stale, history="Founded in the rain.")
    fresh = form_in(officer.get(edit), "Save")
    for _ in range(2):
        answer = send(officer, fresh, remove_banner="on", note="It is not yours.")
        assert "The page is saved." in answer.text
    avalon.refresh_from_db()
    assert (avalon.motto, avalon.history, avalon.banner) == (
        "Ever on",
        "Founded in the rain.",
        None,
    )
    assert officer.get(banner.url).status_code == 404
    assert "<image" not in liaison.get(reverse("realm:map")).text
    told = Notice.objects.filter(topic="profile", audience="country", country=avalon).order_by("pk")
    assert [notice.text for notice in told] == [
        "An officer changed the history of Avalon.",
        "An officer took down the banner of Avalon. It is not yours.",
    ]


def test_each_viewer_finds_only_what_they_may_see(closed, avalon, client, client_for):
    leader, member = closed.people["Avalon Mage"], client_for(UserFactory())
    with refused("not_a_member"):
        country_profiles.edit(SYSTEM, avalon, leader=closed.people["Robin"])
    country_profiles.edit(SYSTEM, avalon, motto="Ever on", leader=leader, leader_title="Queen")
    page = reverse("realm:country_profile", args=[avalon.pk])
    own_words, roster = ["Ever on", "Led by Avalon Mage, Queen"], ["Avalon Fighter"]
    land_game = ["A1", "Avalon against Borea", "1 fought, 1 won and 0 lost"]

    def found(reader):
        text = words(reader.get(page))
        return [part for part in (*own_words, *roster, *land_game) if part in text]

    assert client.get(page).status_code == 302
    assert found(member) == own_words + roster
    assert "hex" not in words(member.get(reverse("realm:countries")))
    Club.objects.update(map_audience="everyone")
    assert found(member) == own_words + roster + land_game
    assert found(client) == own_words + land_game
    Character.objects.filter(pk=leader.pk).update(country=None)
    assert "Led by" not in words(member.get(page))


def test_a_players_page_has_their_public_battles_after_a_merge(closed, client_for):
    kept = CharacterFactory(player__user=UserFactory(), calling="mage").player
    merge_players(SYSTEM, kept, closed.people["Robin"].player)
    own, record = client_for(kept.user), reverse("club:player", args=[kept.pk])
    assert "fought" not in words(own.get(record))
    Club.objects.update(map_audience="members")
    assert "For Avalon, against Borea" in words(own.get(record))
    assert "1 fought, 1 won and 0 lost" in words(client_for(UserFactory()).get(record))
    searcher = reverse("club:player", args=[closed.people["Wren"].player_id])
    assert "fought" not in words(client_for(closed.marshall).get(searcher))


def test_the_api_edits_a_countrys_page(closed, avalon, client_for):
    def patch(country, **body):
        path = reverse("realm_api:country-profiles-detail", args=[avalon.pk])
        return client_for(closed.liaisons[country]).patch(path, body, "application/json")

    assert patch("Borea", motto="We lost").status_code == 403
    assert patch("Avalon", banner="not base64").status_code == 400
    saved = patch("Avalon", motto="Ever on", banner=b64encode(picture((9, 9))).decode()).json()
    assert (saved["motto"], saved["banner_url"]) == ("Ever on", Picture.objects.get().url)
