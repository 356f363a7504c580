"""A realm moves to the newest edition of the rules once, and its past stays at its own."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from club.models import Audience, Notice
from club.viewer import SYSTEM
from realm.models import Snapshot
from realm.rules import editions, money
from realm.rules.catalogue import RaiseEdition
from realm.rules.corrections import Correct
from realm.rules.editions import NEWEST, Edition
from realm.selectors import audit, corrections, previews
from realm.selectors.replay import history
from realm.services import commands
from realm.storage import snapshots, store
from tests.databases import site_at
from tests.realm.casebook.test_other_refusals import code_of
from tests.released import opening

NEIGHBOURS = "{map: h h, countries: {Avalon: {land: [A1]}, Borea: {land: [B1]}}}"


@pytest.fixture
def old(realm_case, monkeypatch):
    """A realm in which Avalon has sent 100 stones under the first edition."""
    with monkeypatch.context() as earlier_version:
        earlier_version.setattr(editions, "NEWEST", 1)
        scene = realm_case(NEIGHBOURS)
        scene.run(gift(scene))
    assert scene.realm.edition == 1
    return scene


@pytest.fixture
def taxed_from_the_second_edition(monkeypatch):
    untaxed = money.SendMoney.apply

    def apply(self, realm):
        taxed = realm.edition >= Edition.SECOND
        return untaxed(replace(self, stones=self.stones - 10) if taxed else self, realm)

    monkeypatch.setattr(money.SendMoney, "apply", apply)


def gift(scene):
    return money.SendMoney(country=scene.id("Avalon"), to=scene.id("Borea"), stones=100)


def kinds():
    return [
        kind.removeprefix("realm.") for kind in history.entries().values_list("kind", flat=True)
    ]


def test_a_new_realm_starts_at_the_newest_edition(realm_case):
    assert realm_case(NEIGHBOURS).realm.edition == NEWEST
    assert "raise_edition" not in kinds()


def test_each_later_edition_says_what_it_changed():
    assert [edition for edition in Edition if not editions.CHANGES.get(edition)] == [Edition.FIRST]


def test_the_first_command_of_a_newer_version_raises_the_edition_once(old):
    old.run(gift(old))
    old.run(gift(old))
    commands.raise_edition()

    assert kinds()[-4:] == ["send_money", "raise_edition", "send_money", "send_money"]
    notice = Notice.objects.get(topic="edition")
    assert notice.audience == Audience.OFFICERS
    assert editions.CHANGES[Edition.SECOND][0] in notice.text
    assert code_of(commands.execute, RaiseEdition(edition=NEWEST), SYSTEM) == "not_due"


@pytest.mark.django_db(transaction=True)
def test_commands_that_race_after_an_upgrade_raise_the_edition_once(old):
    command, start = gift(old), Barrier(4)

    def give(_):
        start.wait()
        try:
            commands.execute(command, SYSTEM)
        finally:
            connection.close()

    with ThreadPoolExecutor(start.parties) as pool:
        list(pool.map(give, range(start.parties)))
    assert kinds()[-6:] == ["send_money", "raise_edition", *["send_money"] * 4]


@pytest.mark.usefixtures("taxed_from_the_second_edition")
def test_a_changed_rule_holds_from_its_edition_and_a_replay_keeps_to_that(old):
    def coffers(realm):
        return realm.countries[old.id("Borea")].coffers - start

    start = old.realm.countries[old.id("Borea")].coffers - 100
    assert coffers(previews.preview(gift(old), SYSTEM).realm) == 190
    old.run(gift(old))
    first = history.entries().filter(kind="realm.send_money").first()
    old.run(Correct(entry=first.uid, reason="No change"))

    assert (coffers(old.realm), audit.faults()) == (190, [])
    assert snapshots.read(Snapshot.objects.first()).edition == 1


def test_the_raising_of_an_edition_cannot_be_struck(old):
    commands.raise_edition()
    strike = Correct(entry=history.entries().last().uid, strike=True, reason="We liked the old")
    assert code_of(old.run, strike) == "not_correctable"


def test_a_realm_at_an_edition_that_this_version_lacks_is_refused(realm_case, monkeypatch):
    scene = realm_case(NEIGHBOURS)
    correction = Correct(entry=history.entries().last().uid, reason="Trying")
    monkeypatch.setattr(editions, "NEWEST", NEWEST - 1)

    assert code_of(scene.run, gift(scene)) == "newer_rules"
    assert code_of(previews.preview, gift(scene), SYSTEM) == "newer_rules"
    assert code_of(corrections.preview, correction, SYSTEM) == "newer_rules"
    assert "Install the newer version" in audit.faults()[0]


@pytest.mark.sqlite
@pytest.mark.parametrize("form", ["database", "archive"])
def test_a_released_club_takes_the_newest_edition_as_it_is_opened(
    form, tmp_path, django_db_blocker, monkeypatch
):
    with django_db_blocker.unblock(), site_at(tmp_path):
        if form == "database":
            opening.upgrade("dice-corrected", tmp_path)
        else:
            opening.restore("dice-corrected")
        assert (store.read_afresh().edition, kinds()[-1]) == (NEWEST, "raise_edition")
        call_command("migrate", verbosity=0)
        assert kinds().count("raise_edition") == 1

        monkeypatch.setattr(editions, "NEWEST", NEWEST - 1)
        with pytest.raises(CommandError, match="Install the newer version"):
            call_command("migrate", verbosity=0)
