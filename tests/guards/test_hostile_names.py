"""Whatever people call things, it stays text."""

import csv
import re
from dataclasses import replace
from io import BytesIO, StringIO

import icalendar
import pytest
from defusedxml import ElementTree
from openpyxl import load_workbook

from club.models import (
    Arrival,
    Character,
    CharacterClass,
    Club,
    Country,
    Event,
    Honour,
    MailSubscription,
    Player,
    Waiver,
)
from club.services import links
from club.spreadsheets import XLSX_TYPE
from club.tasks import deliver_notices
from magic.models import Spell
from realm.models import ClubRuling, Plan
from realm.rules.atlas import SetMap
from realm.rules.catalogue import SaveAsset
from realm.rules.charts import SetContents
from realm.rules.founding import Rename
from realm.rules.money import SendMoney
from realm.rules.overrides import OverrideHex
from realm.rules.relics import SaveRelic
from realm.storage import store
from tabletop.models import Purchase, Sheet
from tests.guards.access import let_in
from tests.guards.reading import Page, text_of
from tests.guards.routes import ADMIN_PAGE, Addresses, routes
from tests.guards.watching import send

pytestmark = pytest.mark.sqlite  # Slow, and the same on either database.

MARKUP = "=1+1<zz>\"zz='zz=&\r\nZZ:{0}\x0b\u202eאב"
"""A formula, a tag, both quotes, an ampersand, a header, a placeholder, a control code, and text
that runs from right to left."""


def hostile(mark, length=60):
    return f"{MARKUP}{mark}".ljust(length, "W")


@pytest.fixture
def world(world, settings):
    settings.EMAIL_URL = "smtp://unused.test"  # Tests keep their mail in memory.
    scene, cymru, erin = world.scene, world.id("Cymru"), world.id("Erin")
    MailSubscription.objects.create(user=world.users["liaison"], address="liaison@club.test")
    for model in (Club, Player, Character, Event, Arrival, Sheet, Plan):
        model.objects.update(name=hostile(model.__name__))
    Player.objects.update(real_name=hostile("real"), contact=hostile("contact"))
    Player.objects.update(is_minor=True, suspended_until="2100-01-01")
    for field in ("emergency_contact", "guardian", "suspension_reason"):
        Player.objects.update(**{field: hostile(field)})
    Player.objects.filter(pk=world.signature.player_id).update(home_club=hostile("home"))
    Honour.objects.update(name=hostile("honour"), reason=hostile("deed"))
    for field in ("motto", "history", "leader_title"):
        Country.objects.update(**{field: hostile(field, 40)})
    Country.objects.filter(pk=cymru).update(leader=world.character)
    Waiver.objects.update(text=hostile("waiver"))
    ClubRuling.objects.update(title=hostile("title"), text=hostile("ruling"))
    links.invite(scene.actor(), hostile("invitation"))
    Event.objects.update(place=hostile("place"))
    Purchase.objects.update(item=hostile("item"))
    CharacterClass.objects.filter(key="mage").update(name=hostile("class", 40))
    Spell.objects.filter(pk=Spell.objects.order_by("pk")[0].pk).update(name=hostile("spell"))
    for country in Country.objects.all():
        Country.objects.filter(pk=country.pk).update(name=hostile(country.pk))
        scene.run(Rename(country=country.pk, name=hostile(country.pk)))
    realm, long = scene.realm, hostile("long", 300)
    grid = replace(realm.grid, labels={"C2": hostile("label")}, regions={"B2": hostile("region")})
    for command in (
        SetMap(version=store.save_map(grid), approval=long),
        *(
            SaveAsset(asset=replace(realm.assets[k], name=hostile(k)))
            for k in ("castle", "frigate")
        ),
        SaveRelic(name=hostile("relic"), note=long, holder=hostile("holder"), held_for=cymru),
        SetContents(at="J2", monsters=hostile("monsters"), monsters_note=long, reason=long),
        SendMoney(country=cymru, to=erin, stones=1, note=long),
        OverrideHex(at="B1", owner=world.id("Avalon"), settlement="village", reason=long),
    ):
        scene.run(command)
    return world.play()


def check_html(response):
    for tag, attributes in Page(response.text).tags:
        assert tag != "zz" and not any("zz" in name for name in attributes), "is markup"
    assert "&amp;lt;zz" not in response.text, "is escaped twice"


def check_svg(response):
    for element in ElementTree.fromstring(response.content).iter():
        assert "zz" not in element.tag and "zz" not in element.attrib, "is markup"


def check_pdf(response):
    assert response.content.startswith(b"%PDF")


def check_calendar(response):
    assert not re.search(r"[\r\n]ZZ:", response.text), "is a property"
    assert not re.search(r"[\0-\x08\x0b-\x0c\x0e-\x1f]", response.text), "has a control code"
    events = icalendar.Calendar.from_ical(response.content).events
    assert any("<zz>" in event["summary"] for event in events)


def check_csv(response):
    for row in csv.reader(StringIO(response.content.decode("utf-8-sig"), newline="")):
        assert not any(cell.startswith(("=", "ZZ:")) for cell in row), "is a formula or a row"


def check_xlsx(response):
    for sheet in load_workbook(BytesIO(response.content)):
        assert all(cell.data_type != "f" for row in sheet for cell in row), "is a formula"


CHECKS = {
    "text/html": check_html,
    "image/svg+xml": check_svg,
    "application/pdf": check_pdf,
    "text/calendar": check_calendar,
    "text/csv": check_csv,
    XLSX_TYPE: check_xlsx,
    "application/json": lambda response: response.json(),
}


def test_hostile_names_stay_text_in_every_page_and_file(world):
    addresses, faults, met = Addresses(world), [], set()
    for route in routes():
        page = ADMIN_PAGE.fullmatch(route.name)
        roles = [r for r in ("liaison", "player", "marshall") if r in let_in(route, "GET")]
        if (
            not roles
            or route.name == "api_schema"
            or (page and page[2] not in ("changelist", "change"))
        ):
            continue
        paths = addresses.of(route)
        for path in paths[:1] if page or route.is_api else paths[:2]:
            client = world.clients[roles[0]]
            response = send(client, "GET", path, {"at": "C2"} if "/map/" in path else None)
            kind = response.get("Content-Type", "").partition(";")[0]
            if response.status_code == 200 and kind in CHECKS:
                try:
                    CHECKS[kind](response)
                except (AssertionError, SyntaxError) as fault:
                    faults.append(f"{path}: {str(fault)[:60]}")
                if kind == "application/pdf" or "zz" in text_of(response):
                    met.add(kind)
    assert not faults, "\n".join(faults)
    assert met == CHECKS.keys()


def test_hostile_names_stay_out_of_mail_headers(world, mailoutbox):
    deliver_notices()
    (mail,) = mailoutbox
    message = mail.message()
    assert "<zz>" in mail.subject and "<zz>" in mail.body
    assert message["ZZ"] is None
    assert message.get_content_type() == "text/plain"
