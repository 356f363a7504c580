import pytest

from realm.casebook import runner

CASES = [case for path in sorted(runner.CASES_DIR.glob("*.yaml")) for case in runner.read(path)]


@pytest.mark.parametrize("case", CASES, ids=[case["case"] for case in CASES])
def test_the_realm_does_as_the_case_says(db, case):
    assert runner.failure(case) is None
