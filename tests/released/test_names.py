"""The names that release 79449e5 offered to people and programs are all still there."""

import ast
import json
import re
import subprocess
import sys
from dataclasses import MISSING, fields, is_dataclass
from pkgutil import resolve_name

from django.core.management import get_commands, load_command_class

from harchaon.celery import app
from tests.guards.routes import routes
from tests.processes import PATIENCE, ROOT, site_environment
from tests.realm.casebook.test_cases import EXPECTED_CODES

APPS = ("club", "harchaon", "magic", "realm", "tabletop")


def test_every_route_is_still_served(listed):
    served = {re.sub(r"\{\w+\}", "*", route.template) for route in routes()}
    assert {line.replace("\\", "") for line in listed("routes")} - served == set()


def test_every_management_command_still_takes_its_flags(listed):
    taken = set()
    for name in {line.split()[0] for line in listed("flags")}:
        parser = load_command_class(get_commands()[name], name).create_parser("harchaon", name)
        taken |= {name, *(f"{name} {flag}" for flag in parser._option_string_actions)}
    assert listed("flags") - taken == set()


def test_every_python_name_can_be_imported(listed):
    assert [name for name in listed("python-names") if resolve_name(name) is None] == []


def test_every_command_keeps_its_kind_and_fields_and_requires_no_new_one(listed):
    named = map(resolve_name, listed("python-names"))
    commands = [each for each in named if is_dataclass(each) and hasattr(each, "kind")]
    offered, required = {command.kind for command in commands}, set()
    for command in commands:
        for field in fields(command):
            offered.add(f"{command.kind}.{field.name}")
            if field.default is MISSING and field.default_factory is MISSING:
                required.add(f"{command.kind}.{field.name}")
    assert listed("commands") - offered == set()
    assert required - listed("commands") == set()


def codes_given_to_refusals():
    """The first argument of each call in the source that makes a refusal or a conflict."""
    return {
        part.value
        for package in APPS
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and node.args
        if ast.unparse(node.func).lower().endswith(("refusal", "conflict"))
        for part in ast.walk(node.args[0])
        if isinstance(part, ast.Constant)
    }


def test_every_refusal_code_is_still_given(listed, club, client):
    """For a code that is not met here or in a case, this shows only that it was not renamed."""
    answers = (
        client.get("/api/v1/me/", headers={"Authorization": "Token spent"}),
        client.post("/field/taps/"),
    )
    met = {answer.json()["code"] for answer in answers} | EXPECTED_CODES
    assert listed("refusal-codes") - met - codes_given_to_refusals() == set()


def test_a_worker_knows_every_task_that_may_be_waiting_in_a_queue():
    app.loader.import_default_modules()
    assert {"club.tasks.deliver_notices", "realm.tasks.sweep"} <= set(app.tasks)


def settings_under(variables, names, folder):
    script = (
        "import json, sys; from harchaon import settings;"
        "print(json.dumps([getattr(settings, name) for name in sys.argv[1:]], default=str))"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", script, *names],
        cwd=ROOT,
        env=site_environment(folder, **variables),
        timeout=PATIENCE,
    )
    return dict(zip(names, json.loads(printed), strict=True))


def test_every_environment_variable_still_sets_what_it_did(tmp_path):
    variables = {
        "HARCHAON_URL": "https://realm.example.org",
        "HARCHAON_SECRET_KEY": "a key",
        "DATABASE_URL": "postgresql://club@localhost/shire",
        "REDIS_URL": "redis://localhost:6379/4",
        "EMAIL_URL": "smtp://localhost:2525",
        "EMAIL_FROM": "marshall@example.org",
    }
    expected = {
        "MEDIA_ROOT": str(tmp_path / "uploads"),
        "CSRF_TRUSTED_ORIGINS": ["https://realm.example.org"],
        "SECRET_KEY": "a key",
        "CELERY_BROKER_URL": "redis://localhost:6379/4",
        "EMAIL_PORT": 2525,
        "DEFAULT_FROM_EMAIL": "marshall@example.org",
    }
    found = settings_under(variables, [*expected, "DATABASES"], tmp_path)
    assert found.pop("DATABASES")["default"]["NAME"] == "shire"
    assert found == expected


def test_the_demo_variable_still_chooses_the_demos_folder(tmp_path):
    found = settings_under({"HARCHAON_DEMO": "1"}, ["MEDIA_ROOT"], tmp_path)
    assert found == {"MEDIA_ROOT": str(tmp_path / "demo" / "uploads")}
