from contextlib import suppress
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from club.models import Character, Country, JournalEntry
from club.refusals import Refusal
from club.spreadsheets import Unreadable, read_sheets
from club.viewer import Viewer
from harchaon.moving_in import campaign, layout
from harchaon.moving_in.drafts import Upload
from realm.rules.records import Outcome, WarStage
from realm.rules.war import machine
from realm.selectors import audit
from realm.services import land_events
from realm.storage import store
from tests.club.helpers import form_in, send
from tests.factories import CharacterFactory, EventFactory, UserFactory
from tests.old_campaign import SHEETS, lay_map, workbook

WARS = "Attacker,Defender,Stage,Hex,Events away,Lost hexes\n"
WORKS = "Country,Asset,Hex,Events left\n"


@pytest.fixture
def officer(marshall):
    lay_map()
    return Viewer(marshall)


def move_in(officer, **changed):
    return campaign.move_in(officer, read_sheets(workbook(**changed)))


def preview(officer, **changed):
    return campaign.preview(officer, read_sheets(workbook(**changed)))


def play_event(officer):
    """The side that attacks wins. Gives the hexes that were fought for."""
    EventFactory(starts_at="2020-01-01T12:00Z")  # before any season that is to come
    turn = store.load().clock.current
    land_events.lock(officer, turn)
    results = {at: Outcome(bouts=(b.sides[0],) * 2) for at, b in store.load().battles.items()}
    land_events.close(officer, turn, results)
    assert audit.faults() == []
    return list(results)


def upload(client, **files):
    uploads = [SimpleUploadedFile(name, data) for name, data in files.items()]
    return client.post("/moving-in/", {"uploads": uploads}, follow=True)


def confirm(client, page):
    return client.post("/moving-in/preview/", {"digest": page.context["draft"].digest}, follow=True)


def test_a_preview_reckons_the_season_and_writes_nothing(officer):
    entries = JournalEntry.objects.count()
    found = preview(officer)
    assert (found.report.problems, found.report.warnings) == ([], [])
    assert [(s.hexes, s.season.before, s.season.net) for s in found.countries] == [
        (14, 82_500, 76_500),
        (12, 40_000, 60_000),
        (13, 10_000, 64_000),
        (13, 0, 70_000),
    ]
    assert (JournalEntry.objects.count(), store.load().countries) == (entries, {})


def test_an_import_stops_if_it_would_add_other_things_than_its_preview(officer, client_for):
    client = client_for(officer.user)
    roster = "Player,Character,Class,Credits\nZoë,Wren,Ranger,3\nKit,Oak,Mage,0\n"
    form = form_in(upload(client, **{"roster.csv": roster.encode()}), "Import it all")
    CharacterFactory(name="Oak", player__name="Kit", calling="mage")

    told = send(client, form)

    assert "What this adds: was “2 players" in told.text
    assert Character.objects.count() == 1
    send(client, form_in(told, "Import it all"))
    assert Character.objects.count() == 2


def test_the_same_campaign_resaved_adds_nothing_after_play(officer):
    move_in(officer)
    for _ in range(6):
        play_event(officer)
    Country.objects.filter(name="Aster").update(name="Astria")
    realm, entries = store.load(), JournalEntry.objects.count()
    assert (realm.holdings["K4"].structure, realm.live_wars(), realm.rests) == ("castle", [], {})
    resaved = [text.upper().replace(",", ";").encode("utf-16") for text in SHEETS.values()]
    assert campaign.move_in(officer, [read_sheets(data, "x.csv")[0] for data in resaved]) == []
    assert (store.load(), JournalEntry.objects.count()) == (realm, entries)


def test_sheets_may_come_one_at_a_time(officer):
    for name, text in SHEETS.items():
        campaign.move_in(officer, read_sheets(text.encode(), f"{name}.csv"))
    realm = store.load()
    assert [len(country.founding) for country in realm.living()] == [13] * 4
    assert (len(realm.holdings), realm.holdings["B4"].structure) == (52, "castle")
    assert [rest.until for rest in realm.rests.values()] == [3]


@pytest.mark.parametrize(
    ("stage", "target", "away", "fought"),
    [
        (WarStage.MARCH, "E5", 3, [[], [], ["E5"]]),
        (WarStage.FIELD, "E4", 2, [[], ["E4"], ["E4"]]),
        (WarStage.SIEGE, "E4", 1, [["E4"], []]),
        (WarStage.TRAPPED, "", 1, [["F4"], []]),
        (WarStage.ATTACKERS_CHOICE, "", 1, [[]]),
        (WarStage.DEFENDERS_CHOICE, "", 1, [[]]),
        (WarStage.COUNTER_MARCH, "E3", 2, [[], ["E3"]]),
        (WarStage.COUNTER_FIELD, "E3", 1, [["E3"]]),
        (WarStage.COUNTER_SIEGE, "E3", 1, [[]]),
    ],
)
def test_a_war_goes_on_from_its_stage(officer, stage, target, away, fought):
    move_in(officer, Wars=f"{WARS}Aster,Bryn,{machine.NAMES[stage]},{target},{away},E3")
    assert [war.stage for war in store.load().live_wars()] == [stage]
    assert [play_event(officer) for _ in fought] == fought


def test_what_the_rules_would_forbid_is_accepted_with_a_warning(officer):
    changed = {
        "Building": f"{WORKS}Corve,Castle,I3,1\nCorve,Town,K4,1",
        "Wars": f"{WARS}Aster,Bryn,Siege,E4,1,E3\nAster,Dunmere,March,O4,4,\nBryn,Aster,Displaced",
        "Holdings": SHEETS["Holdings"] + "\nAster,P1,,,,yes\nBryn,E1 E2,,,,\nCorve,N1 O1 O2,,,,",
    }
    rulings = [warning.ruling for warning in preview(officer, **changed).report.warnings]
    assert sorted(rulings) == ["B3", "B5", "F1", "V3", "W2", "W2"]
    move_in(officer, **changed)
    play_event(officer)
    play_event(officer)
    realm = store.load()
    assert (realm.holdings["I3"].structure, realm.holdings["K4"].settlement) == ("castle", "town")
    assert realm.countries[realm.owner("K4")].coffers == 10_000


def test_a_capitol_gets_its_castle_and_a_treasury_with_none_goes_to_the_capitol(officer):
    changed = {
        "Countries": SHEETS["Countries"].replace("40000,,", "40000,F5,"),
        "Holdings": SHEETS["Holdings"] + "\nAster,B4,Tower,,,",
    }
    assert [w.ruling for w in preview(officer, **changed).report.warnings] == ["X4", "X5"]
    move_in(officer, **changed)
    realm = store.load()
    assert (realm.holdings["B4"].structure, realm.holdings["B4"].settlement) == ("castle", "city")
    assert realm.countries[realm.owner("F4")].treasury == "F4"
    assert audit.faults() == []


def test_a_line_of_totals_is_not_a_resting_leader(officer):
    found = preview(officer, Resting=SHEETS["Resting"] + "\nTotal,2")
    assert (found.report.problems, found.added[-1]) == ([], "1 resting leader")


def test_last_years_sheet_is_not_read_without_a_word(officer):
    old = {"Wars 2019": f"{WARS}Corve,Dunmere,Field battle,M4,1,"}
    [warning] = preview(officer, **old).report.warnings
    assert str(warning).startswith("Wars 2019: This is read as Wars too.")


def test_every_problem_is_listed_by_its_cell_and_nothing_is_written(officer):
    changed = {
        "Countries": SHEETS["Countries"].replace("40000,,", "-5,F5,"),
        "Holdings": SHEETS["Holdings"] + "\nAstre,A1\nBryn,A3\nBryn,Z9,Palace",
        "Ships": "Country,Ship,Hex\nAster,Frigate,A1",
        "Building": "Country,Asset,Hex\nCorve,Castle,K4",
        "Wars": f"{WARS}Aster,Bryn,Siege,J4,1,",
        "Resting": "Leader,Events to rest\nNobody,1",
    }
    assert [problem.where for problem in preview(officer, **changed).report.problems] == [
        "Building",
        "Countries, row 3, column C (Balance)",
        "Holdings, row 11, column A (Country)",
        "Holdings, row 12, column B (Hex)",
        "Holdings, row 13, column B (Hex)",
        "Holdings, row 13, column C (Structure)",
        "Ships, row 2, column C (Hex)",
        "Wars, row 2, column D (Hex)",
        "Resting, row 2, column A (Leader)",
    ]
    with pytest.raises(Refusal, match="9 problems"):
        move_in(officer, **changed)
    assert (Country.objects.count(), Character.objects.count(), store.load().holdings) == (0, 0, {})


def test_an_officer_who_plays_learns_no_secret_from_a_preview(officer, client_for):
    move_in(officer)
    deputy = UserFactory(office="deputy")
    aster = Country.objects.get(name="Aster")
    CharacterFactory(player__name="Ash", player__user=deputy, country=aster)
    spy = "Player,Character,Class,Credits,Country\nAsh,Spy,Thief,0,Corve"
    pages = [
        upload(
            client_for(deputy), probe=workbook(Roster=spy, Building=f"{WORKS}Corve,Castle,{at},1")
        )
        for at in ("K4", "K5")
    ]
    hit, miss = (page.context["preview"] for page in pages)
    assert hit == miss
    assert [s.country for s in hit.countries if s.season] == [aster]
    assert "10,000" not in pages[0].text


def test_the_templates_import_nothing(officer, client_for, marshall):
    client = client_for(marshall)
    for names in (["campaign.xlsx"], [f"{kind.slug}.csv" for kind in layout.KINDS]):
        files = {name: client.get(f"/moving-in/templates/{name}").content for name in names}
        found = upload(client, **files).context["preview"]
        assert (found.added, found.report.problems, found.report.warnings) == ([], [], [])


def test_a_mended_file_replaces_the_old_and_only_what_was_previewed_is_imported(
    officer, client_for, marshall
):
    client = client_for(marshall)
    old = upload(client, first=workbook(Resting="Leader,Events to rest\nNobody,1"))
    assert "Nothing was imported" in confirm(client, old).text
    mended = upload(client, second=workbook())
    assert "have changed" in confirm(client, old).text
    assert "4 countries, 52 hexes" in confirm(client, mended).text
    assert "What to do next" in confirm(client, mended).text
    assert client_for(UserFactory()).get("/moving-in/").status_code == 403


def test_a_country_can_be_painted(officer, client_for, marshall):
    client = client_for(marshall)
    painted = {
        "country": "Elm",
        "land": "A1 A2",
        "capitol": "B1",
        "asset_tower": "A2",
        "mines": "C1",
    }
    assert "needs both" in client.post("/moving-in/paint/", painted).text
    page = client.post("/moving-in/paint/", painted | {"balance": "75.000"}, follow=True)
    assert 'value="A1 A2"' in client.get("/moving-in/paint/?country=Elm").text
    confirm(client, page)
    realm = store.load()
    assert {at: (h.structure, h.mine) for at, h in realm.holdings.items()} == {
        "A1": (None, None),
        "A2": ("tower", None),
        "B1": ("castle", None),
        "C1": (None, 2_500),
    }
    assert realm.living()[0].coffers == 75_000


def test_a_damaged_file_gives_a_message_and_no_traceback(officer):
    random, complaints = Random(6), 0
    litter = [b"", b"\x00", b'"', b",", b"\n", b"\xff", b"9" * 30, b"-1", b"A6", b"Bryn", b"E3"]
    whole = {name: text.encode() for name, text in SHEETS.items()}
    for _ in range(25):
        sheets = []
        for name, data in ({"book": workbook()} if random.random() < 0.2 else whole).items():
            start = random.randrange(len(data))
            damaged = data[:start] + random.choice(litter) + data[start + random.randrange(4) :]
            with suppress(Unreadable):
                sheets += Upload.read(name, random.choice([data, damaged])).sheets
        problems = campaign.preview(officer, sheets).report.problems
        assert all(problem.message for problem in problems)
        complaints += bool(problems)
    assert complaints > 10
