"""Entering an amendment, and withdrawing one that is still to come."""

from dataclasses import replace
from datetime import date
from typing import Any

from club.refusals import Refusal
from realm.rules.amendments import enacting, wording
from realm.rules.amendments.record import Amendment, AmendmentStatus
from realm.rules.command import Command, Receipt
from realm.rules.editions import Edition
from realm.rules.records import Turn
from realm.rules.state import Realm

FURTHEST_AHEAD = 100
"""In land events."""


class Amending(Command):
    """The base of the commands that change the settings or the catalogue."""

    passed_by: str = ""
    reason: str = ""
    after_event: Turn | None = None
    """The land event at whose close it takes effect. None means at once."""
    day: date | None = None
    """The day on which it is entered. New dates for the seasons are counted from it."""

    def changes(self, realm: Realm) -> dict[str, Any]:
        """The fields of its `Amendment` that say what it changes."""
        raise NotImplementedError

    def amendment(self, realm: Realm) -> Amendment:
        entered = Amendment(
            id=realm.stamp.id,
            number=len(realm.amendments) + 1,
            turn=realm.clock.current,
            after_event=self.after_event,
            passed_by=self.passed_by.strip(),
            reason=self.reason.strip(),
        )
        return replace(entered, **self.changes(realm))

    def apply(self, realm: Realm) -> Receipt:
        amendment, first = self.amendment(realm), realm.clock.current
        enacting.require_valid(realm, amendment)
        if realm.edition < Edition.SECOND:
            return _without_record(realm, amendment)
        if self.after_event is not None and not 0 <= self.after_event - first < FURTHEST_AHEAD:
            last = first + FURTHEST_AHEAD - 1
            message = f"An amendment can wait for a campaign event from number {first} to {last}."
            raise Refusal("bad_amendment", message, "A2")
        if not wording.changes(realm, amendment):
            if self.after_event is not None or self.passed_by:
                raise Refusal("bad_amendment", "That would change nothing.", "A2")
            return Receipt("Nothing was changed.")  # The first release's callers expect success.
        if self.after_event is None:
            _require_results_stand(realm, amendment)
            amendment, timing = enacting.enact(realm, amendment, self.day), "It applies from now."
        else:
            timing = wording.timing(realm, realm.put(amendment))
        text = f"Amendment {amendment.number}. {wording.summary(realm, amendment)} {timing}"
        realm.proclaim(enacting.TOPIC, f"{text} {wording.vote(amendment)}".rstrip())
        return Receipt(text, id=amendment.id)


def _require_results_stand(realm: Realm, amendment: Amendment) -> None:
    """T8: the close judges the recorded bouts again, so their number cannot change before it."""
    new = amendment.new_settings or realm.settings
    fought = any(battle.outcome and battle.outcome.bouts for battle in realm.battles.values())
    if fought and new.bouts_to_win != realm.settings.bouts_to_win:
        message = "A battle has been fought under the present number of bouts."
        raise Refusal(
            "result_recorded", f"{message} Let this wait until the event has ended.", "T8"
        )


def _without_record(realm: Realm, amendment: Amendment) -> Receipt:
    """The first edition made a change at once, and announced only those to the catalogue."""
    realm.drop(enacting.enact(realm, amendment, None))
    text = wording.summary(realm, amendment)
    if amendment.new_assets:
        realm.proclaim(enacting.TOPIC, text)
    return Receipt(text)


class WithdrawAmendment(Command, kind="withdraw_amendment"):
    """Withdraws an amendment that has not yet taken effect."""

    amendment: str
    reason: str = ""

    def apply(self, realm: Realm) -> Receipt:
        amendment = realm.find(Amendment, self.amendment, "amendment")
        name = f"Amendment {amendment.number}"
        if not amendment.is_coming:
            message = f"{name} is no longer waiting. {wording.timing(realm, amendment)}"
            raise Refusal("bad_amendment", message, "A2")
        amendment = realm.change(
            amendment, status=AmendmentStatus.WITHDRAWN, withdrawn_because=self.reason.strip()
        )
        text = f"{name}. {wording.summary(realm, amendment)} {wording.timing(realm, amendment)}"
        realm.proclaim(enacting.TOPIC, text)
        return Receipt(f"{name} was withdrawn.")
