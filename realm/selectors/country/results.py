"""What a country's pages say and offer between a battle's result and the close (T8)."""

from collections.abc import Iterable
from dataclasses import replace

from club.refusals import Refusal
from realm.rules import docket, engine, recorded_results
from realm.rules.command import Filing
from realm.rules.records import Battle
from realm.rules.state import Realm
from realm.selectors.country.items import ActionItem


def words(realm: Realm, battle: Battle | None) -> str:
    """The battle's result as a sentence, or nothing if it has none."""
    if battle is None or battle.outcome is None:
        return ""
    result = docket.describe(realm, battle.outcome, battle)
    return f"Result recorded: {result}. It takes effect when the event ends."


def forbids(realm: Realm, filing: Filing) -> bool:
    if not recorded_results.battles(realm, filing.country):
        return False
    try:
        engine.play(realm.draft(), filing)
    except Refusal as refusal:
        return refusal.code == "result_recorded"
    return False


def allowed(realm: Realm, items: Iterable[ActionItem]) -> list[ActionItem]:
    """The same items, without the buttons that T8 would refuse."""
    if not realm.battles:
        return list(items)
    return [
        replace(
            item, actions=[a for a in item.actions if not (a.command and forbids(realm, a.command))]
        )
        for item in items
    ]
