"""What a club stored under release 79449e5 opens in this one, and is unchanged."""

import shutil
from contextlib import suppress

import pytest
from django.urls import reverse

from club.models import JournalEntry, Office, User
from club.viewer import SYSTEM
from realm.models import LedgerEntry, Snapshot
from realm.rules.corrections import Correct, replay
from realm.selectors import corrections
from realm.selectors.replay import history
from realm.services.commands import execute
from realm.storage import store
from tests.databases import site_at, unsound
from tests.released import opening

pytestmark = pytest.mark.sqlite

WRITTEN_TWICE = ("every-kind", "dice-corrected", "dice-uncorrected")
FILES = [f"{club}.{form}" for club in WRITTEN_TWICE for form in ("sqlite3", "zip")]
DJANGOS_OWN = ("sqlite_", "django_migrations", "django_content_type", "auth_permission")
HEAD = "realm_head"  # An upgrade raises the edition in this row. The state's test covers the rest.


@pytest.fixture(params=[*FILES, "format-1.zip", "corrected-often.sqlite3"])
def opened(request, tmp_path, run_folder, django_db_blocker):
    """A club's name, and a data folder into which it was migrated or restored, once in a run."""
    name, form = request.param.split(".")
    folder, new = run_folder / request.param, tmp_path / "new"
    if not folder.exists():
        with django_db_blocker.unblock(), site_at(new):
            opening.upgrade(name, new) if form == "sqlite3" else opening.restore(name)
        with suppress(OSError):  # Another process has finished the same club first.
            new.rename(folder)
    return name, folder


@pytest.fixture
def name(opened, tmp_path, django_db_blocker):
    """The name of the club. The test runs on its own copy of that club's site."""
    name, folder = opened
    shutil.copytree(folder, tmp_path / "site")
    with django_db_blocker.unblock(), site_at(tmp_path / "site"):
        yield name


@pytest.mark.parametrize("opened", FILES, indirect=True)
def test_every_row_is_kept(opened, tmp_path):
    name, folder = opened
    then = opening.rows(opening.unpack(name, tmp_path))
    then = {table: then[table] for table in then if not table.startswith((*DJANGOS_OWN, HEAD))}
    now = opening.rows(folder / opening.DATABASE, like=then)
    assert then["club_journalentry"][1]
    assert [table for table in then if not then[table][1] <= now[table][1]] == []


@pytest.mark.parametrize("opened", FILES[:2], indirect=True)
def test_one_journal_has_every_released_kind_of_command(name, listed):
    kinds = {f"realm.{line}" for line in listed("commands") if "." not in line}
    assert len(kinds) == 83
    assert kinds - set(JournalEntry.objects.values_list("kind", flat=True)) == set()


def test_the_state_is_the_one_that_the_release_stored(name):
    stored = opening.stored_state(name)
    assert opening.as_released(store.read_afresh(), stored) == stored


def test_verify_finds_no_fault(name):
    assert unsound() == []


def test_the_whole_journal_replays_to_the_stored_state(name):
    past = history.since(Snapshot.objects.current().get(moment=Snapshot.Moment.OPEN))
    replayed = replay.final(past, replay.run(past, past.revisions))
    stored = opening.stored_state(name)
    assert opening.as_released(replayed, stored) == stored
    assert opening.as_json(replayed) == opening.as_json(store.read_afresh())


def test_a_correction_of_the_first_country_that_amends_nothing_changes_nothing(name):
    before, ledger = opening.as_json(store.read_afresh()), LedgerEntry.objects.count()
    foundings = JournalEntry.objects.filter(kind__in=["realm.found", "realm.adopt_country"])
    correction = Correct(entry=foundings.earliest("pk").uid, reason="No change")
    assert not corrections.preview(correction, SYSTEM)
    execute(correction, SYSTEM)
    assert opening.as_json(store.read_afresh()) == before
    assert LedgerEntry.objects.count() == ledger
    assert unsound() == []


@pytest.mark.parametrize("opened", [f"{club}.sqlite3" for club in WRITTEN_TWICE], indirect=True)
def test_striking_the_first_payment_moves_its_stones_back_and_changes_nothing_else(name):
    payment = JournalEntry.objects.filter(kind="realm.send_money").earliest("pk")
    expected = opening.as_json(store.read_afresh())
    sender, receiver = (expected["countries"][str(payment.payload[f])] for f in ("country", "to"))
    sender["coffers"] += payment.payload["stones"]
    receiver["coffers"] -= payment.payload["stones"]
    sender["sent"] = 0
    execute(Correct(entry=payment.uid, strike=True, reason="Sent by mistake"), SYSTEM)
    assert opening.as_json(store.read_afresh()) == expected
    assert unsound() == []


@pytest.mark.parametrize("opened", FILES[:1], indirect=True)
def test_a_season_that_the_release_settled_has_a_report(name, client):
    client.force_login(User.objects.filter(office=Office.MARSHALL).earliest("pk"))
    settled = JournalEntry.objects.filter(kind="realm.settle_season").earliest("pk")
    address = reverse("realm:season_report", args=[settled.payload["day"]])
    assert address in client.get(reverse("realm:seasons")).text
    report = client.get(address).context["report"]
    assert report.is_settled and any(country.earned for country in report.countries)
    assert all(c.before + c.earned - c.paid == c.after for c in report.countries)
