"""The runner fails what it should."""

from contextlib import nullcontext

import pytest
import yaml
from django.core.management import CommandError, call_command

from club.models import CheckIn, Country
from realm.casebook import expectations, runner
from realm.management.commands import casebook
from realm.selectors import audit

REALM = {"map": "h h h", "countries": {"Avalon": {"land": ["A1", "B1"]}}}
TOWER = "build: {by: Avalon, asset: tower, at: B1}"
WRONG = {
    "owner": {"A1": None},
    "structure": {"B1": "tower"},
    "settlement": {"A1": "town"},
    "mine": {"B1": 2500},
    "ship": {"C1": "Avalon caravel"},
    "coffers": {"Avalon": 74999},
    "capitol": {"Avalon": "B1"},
    "name": {"A1": "Old Wood"},
    "treasury": {"Avalon": "B1"},
    "queue": {"Avalon": ["tower"]},
    "queued_searches": {"Avalon": ["C1"]},
    "prizes": {"Avalon": 1},
    "certificates": {"Avalon": 1},
    "knows": {"Avalon": ["C1"]},
    "at_war": ["Avalon"],
    "trapped": ["Avalon"],
    "lapsed": ["Avalon"],
    "wars": ["Avalon on Borea"],
    "flagged": ["A1"],
    "battles": {"B1": "field"},
    "attacking": {"B1": "Avalon"},
    "claimed": {"Horn": "Avalon"},
    "locked": True,
    "written_off": 1,
    "told": {"Avalon": "You are being invaded"},
    "not_told": {"Avalon": "collect the prize"},
}


def case(*steps, **keys):
    return {**REALM, "steps": [yaml.safe_load(step) for step in steps], **keys}


def test_each_kind_of_expectation_can_fail(realm_case):
    scene = realm_case(case("award: {country: Avalon, prize: stones, stones: 5}"))
    scene.then("[{place_prize: {by: Avalon}}]")
    for key in expectations.KEYS:
        with pytest.raises(runner.CaseError, match=f"expected {key} .* got "):
            expectations.check(scene, {key: WRONG[key]})


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        (case(TOWER, "expect: {coffers: {Avalon: 1}}"), "step 2"),
        (case(weather="rain"), "weather"),
        (case(countries={"Avalon": {"land": ["A1"], "king": "Arthur"}}), "king"),
        (case(hexes={"B1": {"moat": True}}), "moat"),
        (case(contents={"C1": {"dragons": 2}}), "dragons"),
        (case("pillage: {by: Avalon}"), "expected one known verb"),
        (case("{lock: {}, settle: {}}"), "expected one known verb"),
        (case("{expect: {}, refused: at_war}"), "expected one known verb"),
        (case("build: {by: Avalon, asset: tower, at: B1, haste: true}"), "haste"),
        (case("search: {by: Avalon, at: C1, haste: true}"), "haste"),
        (case("event: {results: {C1: {draw: true}}}"), "draw"),
        (case("expect: {mood: {Avalon: merry}}"), "unknown expectation"),
        (case("expect: {owner: {Z9: null}}"), "Z9 is not on the map"),
        (case("expect: {coffers: {Borea: 0}}"), "no country called Borea"),
        (case(f"{{{TOWER}, refused: slot_taken}}"), "expected slot_taken, got no refusal"),
        (case(TOWER, f"{{{TOWER}, refused: slot_taken}}"), "got already_building"),
        (case(TOWER, TOWER), "expected success, got already_building"),
    ],
)
def test_a_wrong_or_badly_written_case_fails(db, wrong, cause):
    assert cause in runner.failure(wrong)


def test_a_ledger_that_does_not_balance_fails_the_step(db, monkeypatch):
    monkeypatch.setattr(audit, "_ledger", lambda realm: ["The ledger is out."])
    assert "The ledger is out." in runner.failure(case(TOWER))


def test_a_case_leaves_nothing_behind(db):
    assert runner.failure(case(TOWER, "event: {present: {Avalon: 2}}")) is None
    assert not Country.objects.exists()
    assert not CheckIn.objects.exists()


@pytest.fixture
def run(db, tmp_path, monkeypatch):
    """Runs the command on cases, in the test's own database."""
    monkeypatch.setattr(casebook, "temporary_database", nullcontext)

    def on(text):
        (tmp_path / "cases.yaml").write_text(text)
        call_command("casebook", tmp_path / "cases.yaml")

    return on


def test_the_command_counts_the_cases_that_pass(run, capsys):
    run(yaml.dump([case(TOWER), case()]))
    assert capsys.readouterr().out == "2 passed, 0 failed\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a: [", "is not YAML"), ("", "not a list of cases"), ("- 1", "not a list of cases")],
)
def test_the_command_names_a_file_that_is_not_cases(run, text, cause):
    with pytest.raises(CommandError, match=cause):
        run(text)


def test_the_command_names_a_missing_file():
    with pytest.raises(CommandError, match=r"Cannot read absent\.yaml"):
        call_command("casebook", "absent.yaml")


def test_the_command_names_each_failure_and_exits_1(run, capsys):
    cases = [case("expect: {coffers: {Avalon: 1}}", case="poor"), case(TOWER, case="sound")]
    with pytest.raises(SystemExit) as exit:
        run(yaml.dump(cases))
    failure, total = capsys.readouterr().out.splitlines()
    assert exit.value.code == 1
    assert failure.startswith("FAIL poor: step 1 ")
    assert failure.endswith("expected coffers {'Avalon': 1}, got {'Avalon': 75000}")
    assert total == "1 passed, 1 failed"
