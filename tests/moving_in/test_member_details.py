from datetime import date

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from club.members import records, waivers
from club.members.selectors import lacking_waiver
from club.models import Character, Club, Credit, JournalEntry, Player, Signature, Waiver
from club.viewer import Viewer
from harchaon.hub import personal_data
from harchaon.new_club import open_club
from tests.factories import CharacterFactory, CountryFactory, PlayerFactory

HEAD = "Player,Character,Class,Credits,Country"
MEMBERS = f"""{HEAD},Real name,Email,Waiver signed,Dues paid until
Sam,Wren,Ranger,12,Aster,Sam Example,sam@example.org,2026-03-14,2027-03-31
Jo,Fern,Scout,3,Aster,Jo Example,,14 May 2026,
"""


@pytest.fixture
def load(tmp_path):
    def import_roster(data):
        path = tmp_path / "roster"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        call_command("import_roster", path)

    return import_roster


def test_every_column_is_read_even_before_the_club_is_set_up(db, load, capsys):
    load(MEMBERS)
    assert "Not read" not in capsys.readouterr().err
    open_club(name="Shire", time_zone="UTC", username="marshall", password="foam swords")
    sam = Player.objects.get(name="Sam")
    assert (sam.real_name, sam.email) == ("Sam Example", "sam@example.org")
    assert sam.dues_until == date(2027, 3, 31)
    assert Player.objects.get(name="Jo").signatures.get().signed_on == date(2026, 5, 14)
    assert (Club.current().member_records, Club.current().oldest_valid_waiver) == (True, 1)


def test_a_later_sheet_fills_gaps_and_extends_dues_but_overwrites_nothing(club, load, capsys):
    load(f"{HEAD},Real name\nSam,Wren,Ranger,12,Aster,Samuel\n")
    assert not Club.current().member_records
    load(MEMBERS)
    assert "Sam keeps what is on record: Samuel" in capsys.readouterr().err
    for year in ("2028", "2026"):
        load(MEMBERS.replace("2027", year))
    sam = Player.objects.get(name="Sam")
    assert (sam.real_name, sam.email, sam.dues_until.year) == ("Samuel", "sam@example.org", 2028)
    assert Signature.objects.count() == 2


def test_an_old_date_does_not_sign_a_newer_waiver(marshall, load):
    for text in ("First", "Second"):
        waivers.publish(Viewer(marshall), text=text, sign_again=True)
    load(MEMBERS.replace("2026-03-14", "2020-03-14"))
    assert lacking_waiver(Club.current()).filter(name="Sam").exists()


def test_erased_details_do_not_come_back_from_an_old_sheet(marshall, load):
    load(MEMBERS)
    personal_data.erase(Viewer(marshall), Player.objects.get(name="Sam"))
    load(MEMBERS)
    sam = Player.objects.get(name="Sam")
    assert (sam.real_name, sam.signatures.count()) == ("", 0)


@pytest.mark.parametrize(
    ("heading", "rows", "fault"),
    [
        ("Dues until", ["Sam,Wren,Ranger,1,,01/02/2027"], "the day or the month first"),
        ("Home club", ["Sam,Wren,Ranger,1,Aster,Westmere"], "A guest is in no country"),
        ("Honoured rank", ["Sam,Wren,Ranger,1,,4"], "Only a guest has one"),
    ],
)
def test_a_bad_detail_names_its_cell(club, load, heading, rows, fault):
    with pytest.raises(CommandError, match=fault):
        load("\n".join([f"{HEAD},{heading}", *rows]))
    assert not Player.objects.exists()


def test_a_doubtful_detail_is_named_and_left_out(club, load, capsys):
    load(f"{HEAD},Real name,Email\nSam,A,Mage,1,,Sam One,sam\nSam,B,Mage,1,,Sam Two,")
    warnings = capsys.readouterr().err
    assert "Row 2, column G (Email): “sam” is not one e-mail address" in warnings
    assert "Row 3, column F (Real name): Row 2 says otherwise" in warnings
    assert list(Player.objects.values_list("real_name", "email")) == [("Sam One", "")]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_imports_again_unchanged_here_and_in_a_new_club(marshall, client_for, load, kind):
    officer, client = Viewer(marshall), client_for(marshall)
    Club.objects.update(member_records=True)
    sam = CharacterFactory(player__name="Sam", credits=7, country=CountryFactory()).player
    CharacterFactory(player=sam, calling="mage", retired=True)
    CharacterFactory(player__name="Sam", player__real_name="=Another Sam", credits=2)
    PlayerFactory(name="Zoë", contact="+44 555 0100", dues_until=date(2030, 2, 1))
    guest = CharacterFactory(player__home_club="Westmere", honoured_rank=6).player
    suspension = {"suspended_until": date(2031, 1, 2), "suspension_reason": 'Said "no", twice'}
    records.change_record(officer, sam, email="s@example.org", emergency_contact="Mo", **suspension)
    for player, guardian in ((guest, ""), (sam, "Mo, 555")):
        waiver = waivers.publish(officer, text="Play safely.", sign_again=True)
        how = {"is_minor": bool(guardian), "guardian": guardian}
        waivers.record_paper(officer, player, waiver, signed_on=date(2025, 3, 4), **how)

    def export(kind="csv"):
        return client.get(reverse("export_roster", args=[kind])).content

    before, file = export(), export(kind)
    assert b"2031-01-02" in before
    load(file)
    assert export() == before
    for model in (Signature, Waiver, Credit, Character, Player, JournalEntry):
        model.objects.all().delete()
    Club.objects.update(member_records=False, oldest_valid_waiver=None)
    load(file)
    assert export() == before
