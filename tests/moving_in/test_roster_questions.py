import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from club.models import Character, Country, Player
from club.refusals import Refusal
from club.spreadsheets import read_sheets
from club.viewer import Viewer
from harchaon.moving_in import campaign
from tests.club.helpers import form_in, send
from tests.factories import CharacterFactory, UserFactory
from tests.moving_in.test_campaign import upload
from tests.old_campaign import lay_map, workbook

FILES = Path(__file__).parent / "files"
HEADER = "Player,Character,Class,Credits,Country\n"
ASTRE = HEADER + "Al,A,Mage,1,Astre\nBo,B,Mage,1,Aster\nCy,C,Mage,1,Aster\nDi,D,Mage,1,Aster"
SNOWS = HEADER + "Jon Snow,Ghost,Ranger,4,Aster\nJohn Snow,Ghost,Ranger,4,Aster"


def sample(name):
    return (FILES / f"roster-{name}.csv").read_text()


@pytest.fixture
def run(tmp_path, capsys):
    def import_roster(text, *flags):
        (tmp_path / "roster").write_text(text)
        call_command("import_roster", tmp_path / "roster", *flags)
        return capsys.readouterr()

    return import_roster


def roster():
    columns = ("player__name", "name", "character_class__name", "credits", "country__name")
    return sorted(Character.objects.with_credits().values_list(*columns))


def answering(officer, text, answer):
    sheets = read_sheets(text.encode())
    answers = dict.fromkeys(campaign.preview(officer, sheets).report.questions, answer)
    return campaign.move_in(officer, sheets, answers)


def test_characters_with_no_column_of_names_are_named_as_their_players(run):
    out, err = run(sample("one-name"), "--dry-run", "--json")
    names = [(each["player"], each["character"]) for each in json.loads(out)["characters"]]
    assert names == [("Wren Ashdown",) * 2, ("Grimm Tallow",) * 2]
    assert "Not read: “Home Kingdom”, “Home Park” and “Entered By”." in err


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (sample("full-stop"), "Is “Aster” the same country as “Aster.”?"),
        (sample("namesakes"), "Chris has characters in Aster and Bryn, so these may be two people"),
        (sample("typos"), "Is “Rangr” the same class as “Ranger”?"),
        (ASTRE, "Row 2, column E (Country): Is “Astre” the same country as “Aster”?"),
        (SNOWS, "Is “John Snow” the same player as “Jon Snow”?"),
        ("Name,Class,Credits\nKit,Mage,1\nSum,,1", "“Name” is read as Player.\nNot read: row 3."),
    ],
    ids=["full stop", "namesakes", "class", "country", "player", "alias and totals"],
)
def test_a_dry_run_warns_of_each_doubt(run, text, warning):
    assert warning in run(text, "--dry-run").err


def test_names_that_are_plainly_different_are_not_asked_about(run):
    rows = "Guest 1,,Mage,0,Aster\nGuest 2,,Mage,0,Aster\nJon,A,Mage,1,Bryn\nJohn,B,Mage,1,Bryn"
    assert run(HEADER + rows, "--dry-run").err == ""


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (sample("misplaced-comma"), r"Row 2, column D \(Credits\): “1,00” may have its comma"),
        (HEADER + "Kit,Oak,Mage,1,#N/A", r"column E \(Country\): “#N/A” comes from a broken"),
    ],
    ids=["comma", "formula"],
)
def test_a_cell_that_cannot_be_trusted_is_a_problem(run, text, problem):
    with pytest.raises(CommandError, match=problem):
        run(text, "--dry-run")


@pytest.mark.parametrize(
    ("text", "model", "answer", "made"),
    [
        (ASTRE, Country, "yes", ["Aster"]),
        (ASTRE, Country, "no", ["Aster", "Astre"]),
        (SNOWS, Player, "yes", ["Jon Snow"]),
        (SNOWS, Player, "no", ["John Snow", "Jon Snow"]),
        (sample("namesakes"), Player, "yes", ["Chris", "Chris"]),
        (sample("namesakes"), Player, "no", ["Chris"]),
    ],
    ids=lambda value: "",
)
def test_an_import_waits_for_the_answer_and_follows_it(marshall, text, model, answer, made):
    with pytest.raises(Refusal, match="Answer the 1 question"):
        campaign.move_in(Viewer(marshall), read_sheets(text.encode()))
    answering(Viewer(marshall), text, answer)
    assert sorted(model.objects.values_list("name", flat=True)) == made


MENDED = [
    ("Kim Park", "Vex", "Ranger", 22, "Aster"),
    ("Lou Reed", "Grim", "Fighter", 11, "Aster"),
    ("Pat Lee", "Moss", "Druid", 3, "Aster"),
]


def test_a_second_import_names_each_change_and_makes_it_only_when_told(club, run):
    run(sample("typos"))
    before = roster()
    for flags in ((), ("--dry-run", "--update")):
        said = run(sample("typos-mended"), *flags).err
        for change in ("Rangr Vex", "Druid Moss", "9 credits on the roster, and 11", "in Corvo"):
            assert change in said
        assert roster() == before
    assert "Made 4 changes" in run(sample("typos-mended"), "--update").out
    assert roster() == MENDED
    assert run(sample("typos-mended")).err == ""


def test_a_corrected_name_renames_the_player_or_adds_another_as_answered(marshall):
    CharacterFactory(player__name="Jon Snow", name="Ghost", calling="ranger")
    answering(Viewer(marshall), HEADER + "John Snow,Ghost,Ranger,0,", "yes")
    answering(Viewer(marshall), HEADER + "John Snow,Ghosts,Ranger,0,", "no")
    assert [row[:2] for row in roster()] == [("John Snow", "Ghost"), ("John Snow", "Ghosts")]


def test_a_change_chosen_beside_the_import_button_is_previewed_first(marshall, client_for):
    CharacterFactory(player__name="Kit", name="Oak", calling="mage", credits=2)
    client = client_for(marshall)
    page = upload(client, roster=f"{HEADER}Kit,Oak,Mage,5,\nAl,Elm,Mage,0,".encode())
    [key] = page.context["preview"].changes
    sent = {"digest": page.context["draft"].digest, f"question-{key}": "yes"}
    page = client.post("/moving-in/preview/", sent, follow=True)
    assert ("1 change to the roster" in page.text, len(roster())) == (True, 1)
    send(client, form_in(page, "Import it all"))
    assert [row[3] for row in roster()] == [0, 5]


def test_an_officer_learns_no_secret_by_previewing_a_change_of_their_own_country(marshall):
    lay_map()
    campaign.move_in(Viewer(marshall), read_sheets(workbook()))
    deputy, aster = UserFactory(office="deputy"), Country.objects.get(name="Aster")
    CharacterFactory(
        player__name="Ash", player__user=deputy, name="Spy", calling="mage", country=aster
    )
    sheets = read_sheets(f"{HEADER}Ash,Spy,Mage,0,Corve".encode())
    answers = dict.fromkeys(campaign.preview(Viewer(deputy), sheets).changes, "yes")
    found = campaign.preview(Viewer(deputy), sheets, answers)
    assert found.added == ["1 change to the roster"]
    assert [summary.country for summary in found.countries if summary.season] == [aster]


def test_columns_with_unknown_headings_are_chosen_by_hand(marshall, client_for):
    client, address = client_for(marshall), "/moving-in/columns/?file=club&sheet=0"
    assert "is not read" in upload(client, club=b"Wer,Klasse,Alter,Punkte\nKit,Mage,30,7").text
    assert "Read “Wer” as" in client.post(address, {"kind": "Roster"}, follow=True).text
    chosen = {"kind": "Roster", "column_1": "Player", "column_2": "Class"}
    assert "Choose a column for Credits" in client.post(address, chosen).text
    assert "Another column" in client.post(address, chosen | {"column_4": "Class"}).text
    page = client.post(address, chosen | {"column_4": "Credits"}, follow=True)
    assert "Credits from “Punkte”" in page.text
    assert "Left out: “Alter”." in page.text
    send(client, form_in(page, "Import it all"))
    assert roster() == [("Kit", "Kit", "Mage", 7, None)]
