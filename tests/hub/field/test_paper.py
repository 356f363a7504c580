import shutil
import subprocess

import pytest
from django.urls import reverse

from harchaon.hub.paper import cards
from tests.factories import CharacterFactory, EventFactory, UserFactory

NAMES = ["Łucja Żółć", "Ἀλέξανδρος", "Ярослава Їжак", "Þórður Ægisson", "<b>Tom</b> & <img>"]


def pages(response):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext, which is not on the PATH")
    read = subprocess.run(["pdftotext", "-", "-"], input=response.content, capture_output=True)
    return [" ".join(page.split()) for page in read.stdout.decode().split("\f")[:-1]]


def packet(client, event):
    return client.get(reverse("event_packet", args=[event.pk]))


def test_names_print_as_they_are_written(officer):
    for name in (*NAMES, "W" * 80):
        CharacterFactory(name=name, player__name=name, player__real_name="Secret Surname")
    fortnight = EventFactory(days=14, name="<Fair>")
    for pdf in (packet(officer, fortnight), officer.get(reverse("printed_cards"))):
        words = " ".join(pages(pdf))
        assert [name for name in NAMES if name not in words] == []
        assert "Secret" not in words


def test_monsters_have_a_page_of_their_own(docket, referee, client_for):
    *_, war, search, monsters = pages(packet(client_for(referee), docket.next_event()))
    assert "Field battle at B1" in war and "One ally for each member" in war
    assert "Land Search at F1" in search and "Bog trolls" not in search
    assert "Bog trolls" in monsters


def test_a_packet_holds_only_the_battles_that_its_viewer_runs(docket, playing_deputy, client_for):
    event = docket.next_event()
    deputys = " ".join(pages(packet(client_for(playing_deputy), event)))
    assert "B1" in deputys and "F1" not in deputys
    assert "B1" not in " ".join(pages(packet(client_for(UserFactory(is_referee=True)), event)))
    assert packet(client_for(docket.liaisons["Cymru"]), event).status_code == 403


def test_a_player_prints_their_own_card_and_no_other(club, client_for, monkeypatch):
    own, other = CharacterFactory(player__user=UserFactory()).player, CharacterFactory().player
    coded, make = [], cards.segno.make
    monkeypatch.setattr(
        cards.segno, "make", lambda link, **o: coded.append(link) or make(link, **o)
    )
    client = client_for(own.user)
    assert client.get(reverse("printed_card", args=[own.pk])).content.startswith(b"%PDF")
    assert coded == ["http://testserver" + reverse("player_card", args=[own.card])]
    assert client.get(reverse("printed_card", args=[other.pk])).status_code == 403
    assert client.get(reverse("printed_cards")).status_code == 403


@pytest.mark.parametrize(("paper", "box"), [("", b"595.2756 841.8898"), ("Letter", b"612 792")])
def test_each_pdf_is_a_download_on_the_chosen_paper(officer, paper, box):
    player, event = CharacterFactory().player, EventFactory()
    routes = {"event_packet": [event.pk], "printed_cards": [], "printed_card": [player.pk]}
    for route, args in routes.items():
        response = officer.get(reverse(route, args=args), {"paper": paper})
        assert response["Content-Disposition"].startswith("attachment;")
        assert b"/MediaBox [ 0 0 %s ]" % box in response.content


def test_the_page_before_a_pdf_names_the_players_that_it_cannot_draw(officer):
    for name in (*NAMES, "李明", "ليلى"):
        CharacterFactory(name=name, player__name=name)
    noa = CharacterFactory(name="נועה", player__name="Noa").player
    everyone = {"李明", "ليلى", "Noa, who plays נועה"}
    for address, warned in (
        (reverse("print_packet", args=[EventFactory().pk]), everyone),
        (reverse("print_cards"), everyone),
        (reverse("print_card", args=[noa.pk]), {"Noa, who plays נועה"}),
    ):
        page = officer.get(address)
        assert set(page.context["unprintable"]) == warned
        assert "Noa, who plays נועה" in page.text and ".pdf?paper=Letter" in page.text
