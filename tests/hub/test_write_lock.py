"""Slow work is done before the write lock is taken, or without it."""

from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image

from club import pictures
from club.models import Picture, Player
from club.spreadsheets import read_sheets
from club.viewer import Viewer
from harchaon.moving_in import campaign
from realm.services import commands
from realm.storage import store
from tests.factories import CountryFactory, PlayerFactory

pytestmark = pytest.mark.django_db(transaction=True)


def test_others_write_while_a_roster_is_previewed(marshall, monkeypatch):
    def write():
        with store.locked():
            PlayerFactory(name="Meanwhile")
        connection.close()

    def import_amid_a_write(*arguments, import_roster=campaign.import_roster):
        import_roster(*arguments)
        with ThreadPoolExecutor() as pool:
            pool.submit(write).result(timeout=10)

    commands.open_realm()
    monkeypatch.setattr(campaign, "import_roster", import_amid_a_write)
    sheets = read_sheets(b"Player,Character,Class,Credits\nAda,Ash,Ranger,3")
    assert campaign.preview(Viewer(marshall), sheets).added == ["1 player", "1 character"]
    assert [player.name for player in Player.objects.filter(user=None)] == ["Meanwhile"]


def test_a_new_player_and_their_details_are_written_at_once(marshall):
    sheets = read_sheets(b"Player,Class,Credits,Real name\nAda,Ranger,3,Ada Lee\nBo,Ranger,1,")
    with CaptureQueriesContext(connection) as queries:
        added = campaign.move_in(Viewer(marshall), sheets)
    assert added == ["2 players", "2 characters", "1 member’s record"]
    assert Player.objects.get(name="Ada").real_name == "Ada Lee"
    assert not any(query["sql"].startswith('UPDATE "club_player"') for query in queries)


def test_a_picture_is_encoded_before_the_lock(marshall, client_for, monkeypatch):
    def encode(*arguments, encode=pictures.encode):
        assert not connection.in_atomic_block
        return encode(*arguments)

    monkeypatch.setattr(pictures, "encode", encode)
    client, png = client_for(marshall), BytesIO()
    Image.new("RGB", (4, 4)).save(png, "PNG")
    for field, path in (
        ("banner", reverse("realm:edit_country_profile", args=[CountryFactory().pk])),
        ("picture", reverse("club:change_front_page")),
    ):
        client.post(path, {field: SimpleUploadedFile("a.png", png.getvalue())})
    sent = {"banner": b64encode(png.getvalue()).decode()}
    path = reverse("realm_api:country-profiles-detail", args=[CountryFactory().pk])
    client.patch(path, sent, content_type="application/json")
    assert Picture.objects.count() == 3
