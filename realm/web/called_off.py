"""A result that a page or the API sends for a battle that has been called off (T8)."""

from datetime import timedelta
from hashlib import sha256

from club.field import services
from club.models import Club, Tap
from club.refusals import Refusal
from club.viewer import Viewer
from realm.rules import docket
from realm.rules.grid import Hex
from realm.rules.records import Battle, Turn
from realm.selectors import battle_lookup, sight
from realm.web.taps import BattleTapHandler


def battle(viewer: Viewer, turn: Turn, at: Hex) -> Battle | None:
    """The battle as it last stood, if it was called off and the viewer could have run it."""
    try:
        found = battle_lookup.battle_state_at(turn, at)
    except Refusal:
        return None
    if found.called_off and sight.runs_battle(viewer, found.realm.battles[at]):
        return found.realm.battles[at]
    return None


def refer_to_officers(viewer: Viewer, club: Club, at: Hex, form: str) -> Refusal:
    """Stores the battle page's `form` as an offline tap, and gives the answer for its sender."""
    if viewer.user is None:
        return docket.no_such_battle(at)
    key = sha256(f"{at}?{form}".encode()).hexdigest()[:32]  # A repeat gets the same key.
    tap, _ = services.receive(
        viewer.user,
        club,
        {"battle": BattleTapHandler},
        key=key,
        device=key,
        page="battle",
        about=at,
        form=form,
        label=f"The battle at {at}",
        age=timedelta(),
        waited=False,
    )
    message = tap.reason
    if tap.verdict == Tap.Verdict.OPEN:
        message += " Your result is saved, and the officers will decide."
    elif tap.is_conflict:
        message += " An officer has already decided about this result."
    return Refusal(tap.code, message, "T8")
