import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from harchaon.hosting import environment
from tests.processes import manage, site_environment


def test_racing_starts_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(environment.secret_key, [tmp_path] * 8))
    (file,) = tmp_path.iterdir()
    assert keys == {file.read_text()}
    assert len(file.read_text()) >= 50
    assert stat.S_IMODE(file.stat().st_mode) == 0o600 or os.name == "nt"


def test_a_key_is_made_where_there_are_no_hard_links(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr("pathlib.Path.hardlink_to", refuse)
    assert environment.secret_key(tmp_path) == (tmp_path / "secret.key").read_text()


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Realm.Example.org/", "https://realm.example.org"),
        ("https://realm.example.org:443", "https://realm.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_public_address_is_written_as_a_browser_sends_it(typed, origin):
    assert environment.public_url(typed) == origin


@pytest.mark.parametrize(
    "typed", ["example.org", "https://example.org/realm", "https://example.org:x", "ftp://a"]
)
def test_a_public_address_that_cannot_work_is_refused(typed):
    with pytest.raises(ImproperlyConfigured, match="HARCHAON_URL"):
        environment.public_url(typed)


def test_options_in_the_database_url_are_kept(tmp_path):
    config = environment.database("postgresql://me@localhost/club?sslmode=require", tmp_path)
    assert config["OPTIONS"] == {"connect_timeout": 5, "sslmode": "require"}


@pytest.mark.sqlite
def test_an_https_address_satisfies_the_deployment_checks_with_no_database(tmp_path):
    env = site_environment(tmp_path, HARCHAON_URL="https://realm.example.org")
    result = manage("check", "--deploy", "--tag", "security", "--fail-level", "WARNING", env=env)
    assert result.returncode == 0, result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["secret.key"]


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("folder", "cause"), [("file/data", "Cannot make the data folder"), ("new", "Run `migrate`")]
)
def test_a_command_that_cannot_start_says_why_in_one_line(tmp_path, folder, cause):
    (tmp_path / "file").touch()
    result = manage("setup_link", env=site_environment(tmp_path / folder))
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert cause in line
