"""The cases pass, and between them they cover the rulings."""

import json
import re
from pathlib import Path

import pytest

from realm import rules
from realm.casebook import expectations, rulings, runner
from realm.casebook.steps import VERBS
from tests.realm.casebook.test_other_refusals import ATTEMPTS

CASES = runner.own_cases()
FILES = sorted(runner.CASES_DIR.glob("*.yaml"))
STEPS = [step for case in CASES for step in case["steps"]]
EXPECTED_CODES = {step["refused"] for step in STEPS if "refused" in step}
TESTS = Path(__file__).parents[2]


def codes_in(markdown):
    return set(re.findall(r"`([a-z_]+)`", markdown))


def codes_raised():
    source = "".join(path.read_text("utf-8") for path in Path(rules.__path__[0]).rglob("*.py"))
    return set(re.findall(r'Refusal\(\s*"(\w+)"', source))


def failures(cases):
    return {case["case"]: why for case, why in runner.failures(cases)}


@pytest.mark.parametrize("path", FILES, ids=[path.stem for path in FILES])
def test_the_realm_does_as_the_cases_say(db, path):
    assert failures(runner.read(path)) == {}


def test_the_shared_cases_pass(db, shared):
    theirs = [case for path in (shared / "casebook").glob("*.yaml") for case in runner.read(path)]
    assert theirs
    assert failures(theirs) == {}


def test_no_two_cases_are_alike():
    def play(case):
        """What it does, whatever it is called or says it shows."""
        told = ("case", "about", "rulings")
        return json.dumps({key: case[key] for key in case if key not in told}, sort_keys=True)

    for identity in (lambda case: case["case"], lambda case: case["about"], play):
        assert len({identity(case) for case in CASES}) == len(CASES)


def test_each_land_ruling_is_cited_and_each_citation_is_a_ruling():
    cited = {ruling for case in CASES for ruling in case.get("rulings", ())}
    land = {ruling for ruling in rulings.by_id() if not ruling.startswith("G")}
    assert land
    assert land <= cited <= set(rulings.by_id())


def test_each_refusal_that_a_ruling_names_is_expected_by_a_case():
    texts = " ".join(r.text for chapter in rulings.chapters() for r in chapter.rulings)
    assert "insufficient_funds" in codes_in(texts)
    assert codes_in(texts) - EXPECTED_CODES == set()


def test_each_other_refusal_is_met_by_a_case_or_by_an_attempt_in_test_other_refusals():
    others = codes_raised() | codes_in(rulings.PATH.read_text("utf-8"))
    assert others - EXPECTED_CODES - set(ATTEMPTS.values()) == set()


def test_each_refusal_that_the_rules_raise_is_in_the_rulings():
    assert "insufficient_funds" in codes_raised()
    assert codes_raised() - codes_in(rulings.PATH.read_text("utf-8")) == set()


def test_each_verb_and_expectation_is_used_and_in_the_manual():
    known = {*VERBS, *expectations.KEYS}
    used = {key for step in STEPS for key in (*step, *step.get("expect", ()))}
    assert known - used == set()
    assert (
        known - codes_in((TESTS.parent / "docs/programmers/casebook.md").read_text("utf-8"))
        == set()
    )
