import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from club.models import Character, CharacterClass, Country, Credit, JournalEntry, Player
from club.spreadsheets import find_table, read_sheets
from harchaon.moving_in.layout import ROSTER, workbook_template
from harchaon.moving_in.roster import read_members
from harchaon.moving_in.validation import ImportReport
from harchaon.new_club import open_club
from tests.factories import CharacterFactory, PlayerFactory

HEADER = "Player,Character,Class,Credits,Country\n"
CLEAN = HEADER + "Zoë,Wren,Ranger,1200,Aster\nZoë,Moth,Bard,3,Aster\nKit,Oak,Mage,0,\n"
READ = [
    {"player": "Zoë", "character": "Wren", "class": "Ranger", "credits": 1200, "country": "Aster"},
    {"player": "Zoë", "character": "Moth", "class": "Bard", "credits": 3, "country": "Aster"},
    {"player": "Kit", "character": "Oak", "class": "Mage", "credits": 0, "country": ""},
]
UNTIDY = (
    "Spring roster\r\n\r\n COUNTRY ;Phone;credits;player name;CHARACTER;class\r\n"
    "Aster;1;1.200; Zoë ;Wren;RANGER\r\n;;;;;\r\naster;2;3;zoë;Moth;Bard\r\n"
    "-;;;Kit;Oak;mage\r\n;;1.203;Total;;\r\n"
)


@pytest.fixture
def run(tmp_path):
    def import_roster(data, *flags):
        path, out = tmp_path / "roster", StringIO()
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        call_command("import_roster", path, *flags, stdout=out, stderr=StringIO())
        return out.getvalue()

    return import_roster


def everything():
    models = (Player, Character, CharacterClass, Country, Credit, JournalEntry)
    return [model.objects.count() for model in models]


@pytest.mark.parametrize("data", [CLEAN, UNTIDY.encode("cp1252"), UNTIDY.encode("utf-16")])
def test_a_dry_run_reads_a_roster_however_it_was_saved_and_needs_no_database(run, data):
    assert json.loads(run(data, "--dry-run", "--json")) == {"characters": READ}


def test_wide_digits_are_read_and_an_unknown_figure_is_remarked_on():
    report, data = ImportReport(), HEADER + "Kit,Oak,Mage,１２,\nKit,Elm,Mage,N/A,"
    members = read_members(find_table(read_sheets(data.encode()), ROSTER.columns).rows, report)
    assert [member.credits for member in members] == [12, 0]
    assert [warning.where for warning in report.warnings] == ["Row 3, column D (Credits)"]


def test_the_templates_example_is_not_read(run):
    assert json.loads(run(workbook_template(), "--dry-run", "--json")) == {"characters": []}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Player,Character,Credits\nKit,Oak,1", "No column is headed Class"),
        (HEADER + "Kit,Oak,Mage,lots,", r"Row 2, column D \(Credits\): “lots” is not a number"),
        (HEADER + "Kit,Oak,Mage,-1,\n,Elm,Mage,1,", "not -1.* Row 3, column A .* empty"),
        (HEADER + "Kit,Oak,Mage,1,\nkit,oak,mage,2,", "also in row 2, with other credits"),
        (HEADER + f"Kit,{'k' * 81},Mage,1,", "longer than 80"),
        (HEADER + "Kit,Oak,Mage,1,250,", r"\(Credits\): “1,250” is split in two.* Write 1250"),
        ("Player,Character,Class,Credits\nKit,Oak,Mage,1,250", "split in two"),
    ],
)
def test_a_fault_is_named_with_its_cell(run, data, cause):
    with pytest.raises(CommandError, match=cause):
        run(data, "--dry-run")


def test_a_roster_can_come_before_the_site_is_set_up(db, run):
    assert run(CLEAN) == "Read 3 characters. Added 3 characters and 2 players.\n"
    open_club(name="Shire", time_zone="UTC", username="marshall", password="foam swords")
    found = Character.objects.with_credits().order_by("name")
    columns = ("player__name", "name", "character_class__key", "credits", "country__name")
    assert list(found.values_list(*columns)) == [
        ("Zoë", "Moth", "bard", 3, "Aster"),
        ("Kit", "Oak", "mage", 0, None),
        ("Zoë", "Wren", "ranger", 1200, "Aster"),
    ]
    assert CharacterClass.objects.get(key="mage").casts


def test_importing_again_adds_nothing_though_all_were_renamed(club, run):
    run(CLEAN)
    for model in (Player, Character, Country):
        model.objects.update(name="Renamed")
    before = everything()
    assert "Added 0 characters" in run(UNTIDY.encode("utf-16"))
    assert everything() == before


def test_a_character_who_is_here_already_keeps_their_credits(club, run):
    wren = CharacterFactory(player__name="Zoe", name="Wren", calling="ranger", credits=7)
    run(CLEAN)
    found = wren.player.characters.with_credits()
    assert {character.name: character.credits for character in found} == {"Wren": 7, "Moth": 3}


def test_namesakes_stop_the_whole_import(club, run):
    PlayerFactory.create_batch(2, name="Kit")
    before = everything()
    with pytest.raises(CommandError, match="Several players are known as Kit"):
        run(CLEAN)
    assert everything() == before


def test_a_number_in_an_extra_column_is_not_taken_for_the_thousands(run):
    data = "Player,Character,Class,Credits,Member\nKit,Oak,Mage,1,250"
    assert json.loads(run(data, "--dry-run", "--json"))["characters"][0]["credits"] == 1


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Ann†", "cp1252"), ("MILOŠ", "cp1252"), ("Zoë Renée DeŽel", "cp1252"), ("Zoë", "mac-roman")],
)
def test_windows_signs_are_not_taken_for_an_old_macs_accents(run, name, encoding):
    data = f"{HEADER}{name},Oak,Mage,1,".encode(encoding)
    assert json.loads(run(data, "--dry-run", "--json"))["characters"][0]["player"] == name
