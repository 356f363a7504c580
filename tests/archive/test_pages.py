import io
from datetime import timedelta

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from club.models import Audience, Club, Country, Event, JournalEntry, Notice, Office, Player, Reveal
from harchaon.archive import backups, incoming
from harchaon.archive.reading import opened
from harchaon.new_club import setup_path
from tests.club.helpers import form_in, send
from tests.factories import CountryFactory, EventFactory, PlayerFactory, UserFactory

CONFIRMED = {"confirmation": "Replace everything", "once": "a"}


def club_in(response):
    with opened(io.BytesIO(b"".join(response.streaming_content))) as archive:
        return archive.contents.club


def upload(path):
    return {"archive": SimpleUploadedFile("club.zip", path.read_bytes())}


@pytest.fixture
def playing(marshall, client_for):
    marshall.liaison_for = CountryFactory()
    marshall.save()
    return client_for(marshall)


def test_only_the_marshall_reaches_the_data(marshall, client_for):
    name = backups.take("by hand").stem
    deputy, visitor = client_for(UserFactory(office=Office.DEPUTY)), client_for(None)
    assert deputy.get(reverse("data")).status_code == 403
    paths = [reverse(route) for route in ("data_download", "data_back_up", "data_restore")]
    for path in paths + [
        reverse(route, args=[name]) for route in ("data_download", "data_restore")
    ]:
        assert deputy.post(path, CONFIRMED).status_code == 403
        assert visitor.post(path, CONFIRMED).status_code == 401


def test_the_marshall_takes_lists_and_downloads_backups(marshall, client_for):
    client = client_for(marshall)
    assert "no backups yet" in client.get(reverse("data")).text
    for _ in range(2):
        page = client.post(reverse("data_back_up"), {"once": "a"}, follow=True)
    [backup] = backups.kept()
    link = reverse("data_download", args=[backup.path.stem])
    assert link in page.text
    assert club_in(client.post(link)) == club_in(client.post(reverse("data_download")))
    assert client.post(reverse("data_download", args=["absent"])).status_code == 404
    assert JournalEntry.objects.filter(kind="archive.download").count() == 2
    assert not Reveal.objects.exists()


def test_a_marshall_who_plays_downloads_only_by_a_reveal(playing):
    rival = CountryFactory()
    backup = reverse("data_download", args=[backups.take("by hand").stem])
    for path in (reverse("data_download"), backup):
        assert "This field is required" in playing.post(path, {"reason": " "}).text
    form = {"reason": "Moving host", "once": "a"}
    for _ in range(2):
        assert club_in(playing.post(reverse("data_download"), form)) == "Test Shire"
    assert set(Reveal.objects.values_list("country", flat=True)) == {rival.pk, None}
    assert JournalEntry.objects.get(kind="archive.download").reason == "Moving host"
    told = Notice.objects.filter(text__contains="Moving host").order_by("audience")
    assert [(notice.audience, notice.country) for notice in told] == [
        (Audience.COUNTRY, rival),
        (Audience.OFFICERS, None),
    ]
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        club_in(playing.post(reverse("data_download"), form))
    assert told.all().count() == 4


def test_a_running_club_is_replaced_only_on_confirmation(archive, marshall, client_for, uploads):
    client, elsewhere = client_for(marshall), client_for(marshall)
    PlayerFactory(name="Latecomer")
    (uploads / "later.png").write_bytes(b"later")
    confirm = client.post(reverse("data_restore"), upload(archive)).url
    assert "The archive is undamaged" in client.get(confirm).text
    assert "or cancel" in client.post(confirm, {"confirmation": "yes"}).text
    assert Player.objects.filter(name="Latecomer").exists()

    assert "The club is restored" in client.post(confirm, CONFIRMED, follow=True).text
    assert not Player.objects.filter(name="Latecomer").exists()
    assert [path.name for path in uploads.iterdir()] == ["maps"]
    assert elsewhere.get(reverse("data")).status_code == 302
    assert incoming.waiting() == []

    [backup] = backups.kept()
    client_for(marshall).post(
        reverse("data_restore", args=[backup.path.stem]), CONFIRMED | {"once": "b"}
    )
    assert Player.objects.filter(name="Latecomer").exists()
    assert (uploads / "later.png").read_bytes() == b"later"


def test_a_restore_asks_again_if_an_event_has_closed_since_its_page(marshall, client_for):
    client, name = client_for(marshall), backups.take("by hand").stem
    form = form_in(client.get(reverse("data_restore", args=[name])), "Replace the club")
    EventFactory(name="The Siege", closed=True)

    told = send(client, form, confirmation="Replace everything")

    assert "The Siege" in told.text
    assert Event.objects.exists()
    assert "The club is restored" in send(client, form_in(told, "Confirm")).text


def test_a_restore_cannot_hide_a_reveal(playing):
    rival = CountryFactory()
    name = backups.take("by hand").stem
    club_in(playing.post(reverse("data_download"), {"reason": "Curious"}))
    playing.post(reverse("data_restore", args=[name]), CONFIRMED)
    assert "marshall had chosen to see" in Notice.objects.get(country=rival).text
    assert Reveal.objects.get(country=rival).reason == "Curious"


def test_a_restore_to_before_the_marshall_played_is_listed_for_a_rival(marshall, client_for):
    own, rival = CountryFactory.create_batch(2)
    name = backups.take("by hand").stem
    marshall.liaison_for = own
    marshall.save()
    client_for(marshall).post(reverse("data_restore", args=[name]), CONFIRMED)
    assert "after a restore could see this" in Reveal.objects.get(country=rival).reason


def test_a_damaged_file_is_turned_away_on_the_page(archive, marshall, client_for):
    client = client_for(marshall)
    backup = backups.take("by hand")
    for path in (archive, backup):
        path.write_bytes(path.read_bytes()[:500])
    assert "damaged" in client.post(reverse("data_restore"), upload(archive)).text
    page = client.post(reverse("data_restore", args=[backup.stem]), CONFIRMED, follow=True)
    assert "damaged" in page.text
    assert Country.objects.exists()


def test_the_set_up_link_restores_an_archive_once(archive, wipe, client_for):
    wipe()
    client, link = client_for(None), f"{setup_path()}restore/"
    assert client.post(reverse("setup_restore", args=["guess"]), upload(archive)).status_code == 404
    assert client.post(link, upload(archive)).url == reverse("club:sign_in")
    assert Club.objects.get().name == "Test Shire"
    assert client.post(link, upload(archive)).url == reverse("home")
