"""Starting on a database that is damaged or empty, and getting the club back."""

import json
import sqlite3
import subprocess
from contextlib import closing
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from club.models import Club
from harchaon.archive import backups
from harchaon.hosting import problems
from harchaon.hub.tasks import check_database
from tests.databases import site_at
from tests.processes import fetch, manage, serve, site_environment

pytestmark = pytest.mark.sqlite


@pytest.fixture
def database(transactional_db, marshall, tmp_path):
    """The file of a site that has one backup."""
    path = tmp_path / "my club" / "harchaon.sqlite3"
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    with site_at(path.parent):
        backups.take("by hand")
    return path


def recover(database):
    with site_at(database.parent):
        call_command("recover", stdout=(output := StringIO()))
        return output.getvalue(), Club.current().name


def wipe_a_table(database):
    with closing(sqlite3.connect(database)) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'realm_snapshot'")
    with database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


@pytest.mark.parametrize(("left", "cause"), [(0.5, "is damaged"), (0, "holds 1 backup")])
def test_serve_names_the_fault_and_a_command_that_works(database, left, cause):
    remains = database.read_bytes()[: int(database.stat().st_size * left)]
    database.write_bytes(remains)
    env = site_environment(database.parent)
    said, command = manage("serve", "--port", "0", env=env).stderr.splitlines()
    assert cause in said

    del env["HARCHAON_DATA"]
    result = subprocess.run(command, shell=True, env=env, capture_output=True, text=True)
    assert "Restored Test Shire as it was on" in result.stdout, result.stderr
    [kept] = database.parent.glob("damaged-*/harchaon.sqlite3")
    assert kept.read_bytes().startswith(remains)


def test_a_site_that_is_partly_damaged_starts_and_says_so(database, tmp_path):
    wipe_a_table(database)
    with serve(log=tmp_path / "log", env=site_environment(database.parent)) as server:
        site = server.says(r"running at (\S+)/\s")[1]
        assert json.load(fetch(f"{site}/healthz"))["database"] == "damaged"
        with pytest.raises(CommandError, match="still running"):
            recover(database)
    assert "manage.py recover" in server.output()


def test_recovering_skips_an_unreadable_backup_and_ends_the_warning(database):
    with pytest.raises(CommandError, match="not damaged"):
        recover(database)
    wipe_a_table(database)
    with site_at(database.parent):
        (backups.folder() / "29990101T000000000000Z-by-hand.zip").write_bytes(b"half")
        check_database()
        assert list(problems.current()) == ["database_damaged"]
    output, club = recover(database)
    assert output.startswith("Skipped the backup of 1 January 2999") and club == "Test Shire"
    with site_at(database.parent):
        assert not problems.current()
