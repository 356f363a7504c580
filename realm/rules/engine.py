"""Playing a command: its own rule, and then whatever follows from it elsewhere."""

from realm.rules import building, docket, recorded_results, sea_battles, searches, seats, transfers
from realm.rules.command import Command, Receipt
from realm.rules.state import Realm
from realm.rules.war import campaign, standing_orders


def play(realm: Realm, command: Command) -> Receipt:
    """Changes the realm. After a Refusal it may be half changed, so always pass a draft."""
    with recorded_results.protected(realm, command):
        receipt = command.apply(realm)
        apply_consequences(realm)
    return receipt


def apply_consequences(realm: Realm) -> None:
    """Cancels or updates whatever the last command has made impossible or due."""
    campaign.apply_outside_changes(realm)
    standing_orders.file_due(realm)
    transfers.void_impossible(realm)
    seats.cancel_impossible(realm)
    building.drop_impossible_works(realm)
    searches.recall_from_lost_ground(realm)
    sea_battles.call_off_broken(realm)
    docket.refresh(realm)
