import io
from base64 import b64encode
from datetime import timedelta

import pytest
import time_machine
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from club import pictures
from club.front_door import editing, sign_ups
from club.models import CharacterClass, Club, FrontPage, Notice, Picture, Player, SignUp, User
from club.notices.selectors import unread
from club.services import links, players
from club.viewer import SYSTEM, Viewer
from harchaon.archive import rows
from harchaon.archive.schema import fields_of
from tests.club.helpers import form_in, refused, send
from tests.factories import CharacterFactory, EventFactory, UserFactory

PASSWORD = "a long way to walk"


@pytest.fixture
def link(club):
    return editing.renew_join_link(SYSTEM)


def sign_up(link, name, address="192.0.2.1", **more):
    username = more.pop("username", name.lower())
    return sign_ups.sign_up(
        link, name=name, username=username, password=PASSWORD, address=address, **more
    )


def photograph(size=(300, 100)):
    """One that is stored on its side, and names its camera."""
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112], exif[0x010F] = 6, "Secret camera"
    Image.new("RGB", size, "red").save(file, "JPEG", exif=exif)
    return file.getvalue()


def test_a_picture_is_turned_upright_scaled_and_stripped_of_its_metadata():
    picture = pictures.encode(photograph(), 150)
    assert Image.open(io.BytesIO(picture.webp)).size == (picture.width, picture.height) == (50, 150)
    assert b"Secret camera" not in picture.webp


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<svg/>", "not a whole"),
        (photograph()[:-200], "not a whole"),
        (photograph((400, 400)), "pixels"),
        (bytes(9001), "too large"),
    ],
    ids=["svg", "cut short", "pixels", "bytes"],
)
def test_a_bad_picture_is_refused_with_its_cause(monkeypatch, data, cause):
    monkeypatch.setattr(pictures, "MOST_PIXELS", 100_000)
    monkeypatch.setattr(pictures, "MOST_BYTES", 9000)
    with pytest.raises(ValidationError, match=cause):
        pictures.encode(data, 100)


def test_a_picture_survives_an_archives_rows(db):
    picture = pictures.encode(photograph(), 50)
    picture.save()
    lines = list(rows.dump(connection, Picture))
    Picture.objects.all().delete()
    rows.load(Picture, list(fields_of(Picture)), lines)
    assert bytes(Picture.objects.get().webp) == picture.webp


def test_an_officer_writes_the_front_page_and_replaces_its_picture(client_for, marshall):
    officer = client_for(marshall)

    def save(**typed):
        return send(
            officer, form_in(officer.get(reverse("club:change_front_page")), "Save"), **typed
        )

    assert "is not an address" in save(links="Chat javascript:alert(1)").text
    for _ in "12":
        upload = SimpleUploadedFile("us.jpg", photograph())
        save(welcome="<b>Hail</b>", links="Our chat: https://example.org/c", picture=upload)
    save(tagline="Swords")
    page = Client().get("/").text
    assert "&lt;b&gt;Hail" in page
    assert 'href="https://example.org/c"' in page
    assert Picture.objects.get().url in page
    assert Client().get(Picture.objects.get().url)["Content-Type"] == "image/webp"
    save(remove_picture="on")
    assert not Picture.objects.exists()


@pytest.mark.parametrize("public", [False, True])
def test_visitors_see_events_and_the_join_link_only_if_the_club_chooses(link, public):
    EventFactory(starts_at=timezone.now() + timedelta(days=3), place="Heron Field")
    if public:
        editing.change_front_page(SYSTEM, shows_events=True, shows_join_link=True)
    for path in ("/", reverse("club:calendar"), reverse("club_api:front-page")):
        assert ("Heron Field" in Client().get(path).text) == public
    assert (link.path in Client().get("/").text) == public


def test_a_player_claims_their_record_and_signs_in_once_approved(link, client_for, marshall):
    record = CharacterFactory(name="Wren", player__name="Zoë Marsh", credits=7).player
    phone, officer = Client(), client_for(marshall)
    page = phone.get(link.path)
    assert "Marsh" not in page.text
    form = form_in(page, "Sign up")
    typed = {"name": "wren", "username": "zoe", "password1": PASSWORD, "password2": PASSWORD}
    for _ in "12":
        assert "once an officer has approved" in send(phone, form, has_played="on", **typed).text
    credentials = {"username": "Zoe", "password": PASSWORD}
    assert "still waiting" in phone.post(reverse("club:sign_in"), credentials).text

    newcomer = sign_up(link, "Odo", character_class=CharacterClass.objects.get(key="mage"))
    answers = form_in(officer.get(reverse("club:sign_ups")), "Approve")
    ticks = {f"ticked_{each.pk}": "on" for each in SignUp.objects.all()}
    for _ in "12":
        assert "pproved 2 sign-ups" in send(officer, answers, **ticks).text
    assert Player.objects.get(user__username="zoe") == record
    assert Player.objects.get(user__username="odo").characters.get().name == newcomer.name
    assert Notice.objects.filter(text__contains="waiting for approval").count() == 1
    assert "is approved" in phone.get("/").text
    assert phone.post(reverse("club:sign_in"), credentials).status_code == 302
    home = phone.get("/").text
    assert "Your sign-up is approved" in home
    assert not unread(Viewer(User.objects.get(username="zoe")), Club.current())


def test_two_claims_to_one_record_approve_nobody(link):
    record = CharacterFactory().player
    claims = {sign_up(link, name).pk: record for name in ("Ann", "Bea")}
    with refused("has_account"):
        sign_ups.approve(SYSTEM, claims)
    assert SignUp.objects.count() == 2
    assert not User.objects.filter(username="ann").exists()


def test_a_username_is_held_until_its_sign_up_is_declined(link):
    first = sign_up(link, "Ann")
    with refused("username_taken"):
        links.accept_invitation(links.invite(SYSTEM, "Ann").link, username="ANN", password=PASSWORD)
    sign_ups.decline(SYSTEM, [first.pk])
    with refused("already_answered"):
        sign_ups.approve(SYSTEM, {first.pk: None})
    assert sign_up(link, "Ann").username == "ann"


def test_a_replaced_link_stops_working(link):
    editing.renew_join_link(SYSTEM)
    assert Client().get(link.path).status_code == 404
    with refused("link_spent"):
        sign_up(link, "Ann")


def test_a_flood_is_slowed_but_a_park_on_one_address_gets_through(link):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for number in range(30):
            sign_up(link, f"P{number}")
        with refused("too_many_sign_ups"):
            sign_up(link, "Next")
        sign_up(link, "Elsewhere", address="192.0.2.2")
        for number in range(30, 150):
            clock.shift(61 if number % 30 == 0 else 0)
            sign_up(link, f"P{number}")
    assert SignUp.objects.count() == 151


def test_the_api_edits_the_page_signs_up_and_approves(client_for, marshall):
    officer, json = client_for(marshall), {"content_type": "application/json"}
    edit = {"tagline": "Swords", "picture": b64encode(photograph()).decode()}
    shown = officer.patch(reverse("club_api:front-page"), edit, **json).json()
    assert (shown["tagline"], shown["picture_url"]) == ("Swords", FrontPage.current().picture.url)
    path = officer.post(reverse("club_api:join-link"), **json).json()["path"]
    mage = CharacterClass.objects.get(key="mage").pk
    sent = {"name": "Odo", "username": "odo", "password": PASSWORD, "character_class": mage}
    assert Client().post(f"/api/v1{path}", sent | {"password": "1"}, **json).status_code >= 400
    waiting = Client().post(f"/api/v1{path}", sent, **json).json()
    approvals = {"approvals": [{"sign_up": waiting["id"], "player": None}]}
    officer.post(reverse("club_api:sign-up-approve"), approvals, **json)
    assert Player.objects.get(name="Odo").user.check_password(PASSWORD)


def test_an_invitation_makes_a_player_with_the_invitees_name(club):
    invitation = links.invite(SYSTEM, "Mira Stone").link
    account = links.accept_invitation(invitation, username="mira99", password=PASSWORD)
    mage = CharacterClass.objects.get(key="mage")
    character = players.add_character(Viewer(account), None, name="Ash", character_class=mage)
    assert character.player == Player.objects.get(name="Mira Stone")


def test_only_an_officers_home_page_counts_the_sign_ups_that_wait(link, client_for, marshall):
    officer, waiting = client_for(marshall), "1 sign-up is waiting for approval"
    sign_up(link, "Wren", has_played=True)
    assert waiting in officer.get("/").text
    assert waiting not in client_for(UserFactory()).get("/").text
    SignUp.objects.all().delete()
    assert waiting not in officer.get("/").text


def test_the_public_calendar_gives_the_fee_and_no_link_that_needs_an_account(
    client, client_for, marshall
):
    FrontPage.objects.create(shows_events=True)
    event = EventFactory(starts_at=timezone.now() + timedelta(days=3), fee="$5")
    link = f'href="{reverse("club:event", args=[event.pk])}"'
    public = client.get(reverse("club:calendar")).text
    assert "Fee: $5" in public
    assert link not in public
    assert link in client_for(marshall).get(reverse("club:calendar")).text
