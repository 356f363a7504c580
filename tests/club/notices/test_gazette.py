"""The gazette on the site, as a picture, and on Discord."""

from io import BytesIO

import pytest
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from club.models import Club, Country, Delivery, Event, Notice
from club.notices import outbox
from club.tasks import deliver_notices
from realm.map.drawing import broadsheet, changes
from realm.map.drawing.front_page import GazettePage, GazetteSection
from realm.map.drawing.geometry import Layout
from realm.rules.grid import Stagger
from realm.selectors.gazette import remembering
from realm.selectors.gazette.issue import Gazette
from tests.factories import UserFactory
from tests.realm.test_history_pages import confirmation

PICTURE = reverse("realm:gazette_picture", args=[1])


@pytest.fixture
def scene(realm_case):
    return realm_case("""
        map: h h h h ~ h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [D1, C1, B1]}, Cymru: {land: [F1]}}
        contents: {G1: {monsters: Wyverns}}
        steps:
          - declare_war: {by: Avalon, at: B1}
          - search: {by: Cymru, at: G1}
          - event: {results: {B1: Avalon, G1: {winner: null}}}
    """)


@pytest.fixture
def painted(monkeypatch):
    """The page and the map of each picture that is drawn."""
    drawn, png = [], broadsheet.png
    remembering._kept.clear()
    monkeypatch.setattr(broadsheet, "PIXELS", 120)
    monkeypatch.setattr(broadsheet, "png", lambda *parts: drawn.append(parts) or png(*parts))
    return drawn


def test_it_tells_what_is_public_and_is_drawn_again_only_after_a_correction(
    scene, painted, client_for
):
    client, page = client_for(scene.marshall), Gazette.of(Club.current(), 1).page
    assert page.headline == "Avalon takes B1 from Borea"
    assert page.lead == (
        "At this event, one battle was fought and one hex changed hands. "
        "Avalon and Borea share the lead, with 2 hexes each."
    )
    standings = [(row.place, row.arms.name, row.change) for row in page.standings]
    assert standings == [(1, "Avalon", "+1"), (1, "Borea", "−1"), (3, "Cymru", "")]
    assert "G1" not in repr(page)
    event = Event.objects.get(closed=True)
    assert "at this event." in page.sections[0].paragraphs[0][0]
    assert f"{event.starts_at:%B %Y} is out" in Notice.objects.get(topic=Notice.GAZETTE).text
    assert "/history/1/" in client.get(reverse("club:event", args=[event.pk])).text

    first = client.get(PICTURE)
    assert Image.open(BytesIO(first.content)).format == "PNG"
    assert client.get(PICTURE, headers={"If-None-Match": first["ETag"]}).status_code == 304
    assert client_for(UserFactory()).get(PICTURE).status_code == 403
    assert client.get(reverse("realm:gazette_picture", args=[2])).status_code == 404
    ((_, inset),) = painted
    assert [name for name, _ in inset.key] == ["Changed hands", "Battle"]

    correct = reverse("realm:change_result", args=[1, "B1"])
    sent = {"bout_1": scene.id("Borea"), "bout_2": scene.id("Borea"), "reason": "Misheard"}
    client.post(correct, sent | {"confirm": confirmation(client.post(correct, sent))})
    assert client.get(PICTURE).content != first.content
    page, inset = painted[-1]
    assert page.headline == "Borea defeats Avalon at B1"
    assert [name for name, _ in inset.key] == ["Battle"]


@pytest.mark.parametrize(("audience", "with_map"), [("liaisons", False), ("members", True)])
def test_discord_gets_it_in_place_of_the_closes_lines(
    webhook, scene, painted, channel, tell, settings, audience, with_map
):
    settings.PUBLIC_URL = "https://club.test"
    Club.objects.update(map_audience=audience, name="@everyone <b>")
    Country.objects.filter(name="Cymru").update(name="W" * 40)
    tell("Later news")
    outbox.dispatch()
    assert not painted
    channel.answers += [(200, {}), (500, {})]
    deliver_notices()
    Delivery.objects.update(due_at=timezone.now())
    deliver_notices()

    before, failed, gazette, later = channel.posts
    told = Notice.objects.filter(in_gazette=True).values_list("text", flat=True)
    assert told
    assert "Avalon" in before["content"]
    assert not any(text[:20] in before["content"] for text in told)
    assert failed == gazette
    assert gazette["content"].startswith(r"The \@everyone \<b\> Gazette, No. 1\. Avalon takes B1")
    assert gazette["allowed_mentions"] == {"parse": []}
    assert told[0] in gazette["attachments"][0]["description"]
    assert later["content"] == "Later news"
    ((_, inset),) = painted
    assert (inset is not None) == with_map == ("/history/1/" in gazette["content"])
    assert channel.files[-1] == Gazette.of(Club.current(), 1).picture(with_map=with_map)


def test_a_large_realm_is_cut_to_what_a_sheet_can_hold():
    layout = Layout(next(iter(Stagger)), range(1, 201), range(1, 126))
    marks = changes.Marks(changed_hands=["A1", "B1", "B2"], battles=["GR125"])
    part = changes.busiest_part(layout, marks)
    assert [at for at in marks.hexes if changes.shows(part, layout.centre(at))] == ["GR125"]

    sections = [GazetteSection(name, [["Avalon claimed B1."] * 4] * 50) for name in "AB"]
    lines = list(broadsheet._story_lines(GazettePage("", 1, "", "", "", sections, [], [])))
    assert len(lines) < broadsheet.MOST_LINES + 8
    words = " ".join(line for line, _ in lines).split()
    untold = [int(words[at + 1]) for at, word in enumerate(words) if word == "Read"]
    assert words.count("claimed") + sum(untold) == 400


@pytest.mark.parametrize(("name", "drawn"), [("青龍国", "□□□"), ("Հայք", "Հայք")])
def test_the_picture_says_so_when_it_cannot_draw_a_name(monkeypatch, name, drawn):
    monkeypatch.setattr(broadsheet.painting, "paint", lambda svg, *_: svg)
    svg = broadsheet.png(GazettePage("Gazette", 1, "Today", f"{name} wins", "", [], [], []), None)
    assert f"{drawn} wins" in svg
    assert (broadsheet.BOXES_NOTE in svg) == (drawn != name)
