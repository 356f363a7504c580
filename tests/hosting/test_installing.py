import runpy
import sys
import tomllib

import pytest
from django.core.exceptions import ImproperlyConfigured
from packaging.requirements import Requirement

from harchaon.hosting import environment
from tests.processes import ROOT

BOTH = {"granian", "psycopg-binary"}


@pytest.fixture
def bootstrap():
    return runpy.run_path(str(ROOT / "bin/_bootstrap.py"))


@pytest.mark.parametrize(
    ("machine", "installed"),
    [
        *((machine, BOTH) for machine in ("x86_64", "aarch64", "AMD64", "arm64")),
        ("ARM64", set()),  # Windows on ARM. A Mac says arm64.
        ("armv6l", set()),
        ("armv7l", {"granian"}),
    ],
)
def test_server_packages_are_installed_only_where_they_have_wheels(machine, installed):
    lists = [tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]]
    for name in ("requirements.txt", "constraints.txt"):
        lists.append((ROOT / name).read_text().splitlines())
    for lines in lists:
        found = [Requirement(line) for line in lines if line.startswith(tuple(BOTH))]
        platform = {"platform_machine": machine}
        assert {each.name for each in found if each.marker.evaluate(platform)} == installed


def test_a_32_bit_python_leaves_them_out_whatever_its_kernel(bootstrap, monkeypatch):
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    names = {Requirement(line).name for line in bootstrap["_requirements"]()[2:]}
    assert names & {"django", *BOTH} == {"django"}


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("No matching distribution found for granian", "no ready-made build"),
        ("after connection broken by X. No matching distribution", "needs the internet"),
        ("No space left on device", "disk is full"),
        ("Something new", "in the lines above"),
    ],
)
def test_a_failed_install_shows_its_cause(output, cause, bootstrap, capsys):
    with pytest.raises(SystemExit, match=cause):
        bootstrap["_step"]([sys.executable, "-Sc", f"raise SystemExit({output!r})"], "It failed.")
    assert output in capsys.readouterr().err


def test_postgresql_without_its_library_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(ImproperlyConfigured, match="Install libpq"):
        environment.database("postgresql://127.0.0.1/club", tmp_path)
