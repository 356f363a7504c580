"""Recording musters and results, which can arrive long after their page was loaded."""

from club import journal
from club.refusals import Refusal
from club.submissions import Terms
from club.viewer import Viewer
from realm.rules import docket
from realm.rules.command import Command, Receipt
from realm.rules.docket import ConfirmResult, ReportResult
from realm.rules.records import Turn
from realm.rules.state import Realm
from realm.selectors import rights
from realm.selectors.battles import fingerprint
from realm.selectors.replay import history
from realm.services import commands
from realm.storage import store


def wrong_event() -> Refusal:
    message = "That was entered for another event, so it was not recorded."
    return Refusal("wrong_event", message, "T4")


def turn_named(text: str) -> Turn:
    """The event that a battle's form says it was drawn for."""
    if not (text.isdecimal() and len(text) < 9):
        raise wrong_event()
    return int(text)


def record(
    command: Command,
    actor: Viewer,
    *,
    turn: Turn,
    drawn_with: str = "",
    key: str | None = None,
    shown: Terms | None = None,
) -> Receipt:
    """Executes a battle's command, unless its event has passed or its result has since changed."""
    with store.locked() as realm:
        kind = history.PREFIX + command.kind
        if not journal.earlier(actor, key, kind, command.to_json()):
            if turn != realm.clock.current:
                raise wrong_event()
            rights.require(actor, command, realm)
            if isinstance(command, ReportResult | ConfirmResult):
                _require_unchanged(realm, command, drawn_with)
        return commands.execute(command, actor, key=key, shown=shown)


def _require_unchanged(
    realm: Realm, command: ReportResult | ConfirmResult, drawn_with: str
) -> None:
    battle = docket.battle_at(realm, command.at)
    if battle.outcome is None or fingerprint(battle.outcome) == drawn_with:
        return
    if isinstance(command, ConfirmResult):
        advice = "Check it, and confirm again."
    elif docket.judged(realm, battle, command.outcome) != battle.outcome:
        advice = "Send yours again to replace it."
    else:
        return
    now = docket.describe(realm, battle.outcome, battle)
    message = f"The result has changed since you opened this page. It now says: {now}. {advice}"
    raise Refusal("result_changed", message, "T4")
