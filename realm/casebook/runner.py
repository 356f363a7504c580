"""Playing cases."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from inspect import signature
from pathlib import Path
from typing import Any

import yaml
from django.db import transaction

from club.models import JournalEntry
from club.refusals import Refusal
from realm.casebook import expectations, scene
from realm.casebook.game import CaseError, CaseGame
from realm.casebook.steps import VERBS, calendar
from realm.selectors import audit

Case = dict[str, Any]

CASES_DIR = Path(__file__).parent / "cases"
_ABOUT = ("case", "about", "rulings", "steps")


def read(path: Path) -> list[Case]:
    try:
        cases = yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except OSError as error:
        raise CaseError(f"Cannot read {path}: {error.strerror}.") from error
    except yaml.YAMLError as error:
        raise CaseError(f"{path} is not YAML: {' '.join(str(error).split())}") from error
    if not (isinstance(cases, list) and cases and all(isinstance(case, dict) for case in cases)):
        raise CaseError(f"{path} is not a list of cases.")
    return cases


def own_cases() -> list[Case]:
    return [case for path in sorted(CASES_DIR.glob("*.yaml")) for case in read(path)]


def failures(cases: Iterable[Case]) -> Iterator[tuple[Case, str]]:
    """Those that fail, each with its cause. The club and its realm are opened once for all."""
    CaseGame()
    return ((case, why) for case in cases if (why := failure(case)))


def failure(case: Case) -> str | None:
    """Plays a case, says where it went wrong if it did, and leaves the database as it was."""
    with transaction.atomic():
        try:
            play(CaseGame(thrifty=True), case)
        except CaseError as error:
            return str(error)
        finally:
            transaction.set_rollback(True)
    return None


def play(game: CaseGame, case: Case) -> None:
    layout = {key: value for key, value in case.items() if key not in _ABOUT}
    _located("the realm", lambda: _call(scene.lay_out, game, layout))
    steps = case.get("steps", [])
    if not isinstance(steps, list):
        raise CaseError("steps must be a list")
    for number, step in enumerate(steps, start=1):
        _located(f"step {number} {step}", lambda step=step: take(game, step))


def take(game: CaseGame, step: dict[str, Any]) -> None:
    verbs = [key for key in step if key != "refused" or "expect" in step]
    if len(verbs) != 1 or verbs[0] not in (*VERBS, "expect"):
        raise CaseError(f"expected one known verb, got {verbs}")
    name, arguments = verbs[0], step[verbs[0]] or {}
    if "refused" in step:
        _expect_refusal(game, name, arguments, step["refused"])
    elif name == "expect":
        expectations.check(game, arguments)
    else:
        _call(VERBS[name], game, arguments)
    if name != "expect" and (faults := audit.quick_faults(game.realm)):
        raise CaseError(f"expected a sound realm, got: {faults[0]}")


def _expect_refusal(game: CaseGame, name: str, arguments: dict[str, Any], code: str) -> None:
    if name == "event":
        calendar.lock(game)  # A refused event stays locked.
    remembered = {name: copy(value) for name, value in vars(game).items() if type(value) is dict}
    with transaction.atomic():
        before, entries = game.realm, JournalEntry.objects.count()
        try:
            _call(VERBS[name], game, arguments)
        except Refusal as refusal:
            if refusal.code != code:
                raise CaseError(f"expected {code}, got {refusal.code}") from refusal
        else:
            raise CaseError(f"expected {code}, got no refusal")
        # A step of two commands, such as an offer and its acceptance, is undone as one.
        if JournalEntry.objects.count() == entries and game.realm != before:
            raise CaseError(f"expected {code} to change nothing, got a changed realm")
        transaction.set_rollback(True)
    vars(game).update(remembered)  # The game must forget any rows that were rolled back.


def _call(function: Callable[..., Any], game: CaseGame, arguments: dict[str, Any]) -> None:
    signature(function).bind(game, **arguments)  # Names a wrong argument, and not the function.
    function(game, **arguments)


def _located(where: str, action: Callable[..., None]) -> None:
    try:
        action()
    except Refusal as refusal:
        raise CaseError(f"{where}: expected success, got {refusal.code} ({refusal})") from refusal
    except CaseError as error:
        raise CaseError(f"{where}: {error}") from error
    except Exception as error:  # A badly written case, or a crash: either fails this case alone.
        raise CaseError(f"{where}: {type(error).__name__}: {error}") from error
