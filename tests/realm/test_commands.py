from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import DatabaseError, transaction

from club.models import Office
from club.refusals import Refusal
from club.viewer import Viewer
from realm import models
from realm.rules.building import Build
from realm.rules.docket import AssignReferee, ConfirmResult, ReportResult
from realm.rules.overrides import OverrideCoffers
from realm.rules.records import Outcome
from realm.rules.seasons import SettleSeason
from realm.selectors import previews
from realm.services import commands, land_events
from realm.storage import snapshots, store
from tests.factories import UserFactory


@pytest.fixture
def scene(realm_case):
    return realm_case(
        "{map: h h h h, countries: {Avalon: {land: [A1, B1]}, Borea: {land: [D1, C1]}}}"
    )


@pytest.fixture
def tower(scene):
    return Build(country=scene.id("Avalon"), asset="tower", at="B1")


def refusal_of(action, *arguments, **options):
    with pytest.raises(Refusal) as raised:
        action(*arguments, **options)
    return raised.value.code


def test_a_double_tap_acts_once_and_is_answered_the_same(scene, tower):
    first, second = (commands.execute(tower, scene.actor("Avalon"), key="tap") for _ in "12")
    assert first == second
    scene.then("- expect: {coffers: {Avalon: 62500}}")


def test_a_key_is_not_reused_for_something_else(scene, tower):
    commands.execute(tower, scene.actor("Avalon"), key="tap")
    village = Build(country=tower.country, asset="village", at="B1", queue=True)
    assert refusal_of(commands.execute, village, scene.actor("Avalon"), key="tap") == "key_reused"


def test_a_preview_gives_the_receipt_and_writes_nothing(scene, tower):
    before, preview = scene.realm, previews.preview(tower, scene.actor("Avalon"))
    assert (preview.receipt.cost, preview.receipt.due) == (12_500, 2)
    assert preview.realm.countries[tower.country].coffers == 62_500
    assert store.load() is before


@pytest.mark.parametrize("give", [commands.execute, previews.preview])
def test_each_command_needs_its_right(scene, tower, give):
    override = OverrideCoffers(country=tower.country, stones=1, reason="Mine")
    season = SettleSeason(day=scene.realm.clock.next_season)
    rival_officer = UserFactory(office=Office.DEPUTY, liaison_for=scene.countries["Borea"])
    for command, actor in (
        (tower, scene.actor("Borea")),
        (tower, Viewer(None)),
        (tower, Viewer(rival_officer)),
        (override, scene.actor("Avalon")),
        (season, scene.actor()),
    ):
        assert refusal_of(give, command, actor) == "not_allowed"


def test_only_its_referee_reports_a_battle(scene):
    scene.then("[{declare_war: {by: Avalon, at: C1}}, {lock: {}}]")
    referee, other = UserFactory.create_batch(2, is_referee=True)
    scene.run(AssignReferee(at="C1", referee=referee.pk, name=referee.username))
    report = ReportResult(at="C1", outcome=Outcome(bouts=scene.ids(["Avalon", "Avalon"])))
    for actor in (Viewer(other), scene.actor("Avalon")):
        assert refusal_of(commands.execute, report, actor) == "no_such_battle"
    commands.execute(report, Viewer(referee))
    land_events.close(scene.actor(), 1)
    assert scene.realm.owner("C1") == scene.id("Avalon")


def test_an_officer_who_fought_needs_another_to_confirm(scene):
    scene.then("[{declare_war: {by: Avalon, at: C1}}, {lock: {}}]")
    fighter = Viewer(UserFactory(office=Office.DEPUTY, liaison_for=scene.countries["Avalon"]))
    commands.execute(
        ReportResult(at="C1", outcome=Outcome(bouts=scene.ids(["Avalon"] * 2))), fighter
    )
    commands.execute(ConfirmResult(at="C1"), fighter)
    assert refusal_of(land_events.close, fighter, 1) == "needs_second_officer"
    scene.run(ConfirmResult(at="C1"))
    land_events.close(fighter, 1)
    assert scene.realm.clock.closed == 1


def test_closing_twice_closes_once(scene):
    scene.then("- lock: {}")
    land_events.close(scene.actor(), 1)
    scene.then("- lock: {}")
    land_events.close(scene.actor(), 1)
    assert (scene.realm.clock.closed, scene.realm.clock.locked) == (1, True)


def test_a_snapshot_holds_the_state_of_its_moment(scene, tower):
    scene.run(tower)
    scene.then("- event: {times: 2}")
    first, second = models.Snapshot.objects.filter(moment="close")
    assert snapshots.read(first).holdings["B1"].structure is None
    assert snapshots.read(second).holdings == scene.realm.holdings


def test_the_database_keeps_the_ledger_append_only(scene):
    for change in (
        models.LedgerEntry.objects.all().delete,
        lambda: models.LedgerEntry.objects.update(stones=1),
    ):
        with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
            change()


def test_verify_finds_a_balance_that_the_ledger_does_not_bear_out(scene):
    call_command("verify", stdout=StringIO())
    models.CountryState.objects.filter(name="Avalon").update(coffers=75_001)
    with pytest.raises(
        CommandError, match="Avalon has 75,001 stones, but its ledger comes to 75,000"
    ):
        call_command("verify", stdout=StringIO())
