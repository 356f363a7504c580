"""Correcting an earlier journal entry. The ledger gains entries for the difference."""

from dataclasses import dataclass, field, fields

from club.refusals import Refusal
from realm.rules import docket, transfers
from realm.rules.command import Command, Filing, Receipt, require_reason
from realm.rules.corrections import summaries
from realm.rules.corrections.difference import Difference
from realm.rules.corrections.replay import CarriedOver, ReplayStep, Revisions
from realm.rules.founding import Rename
from realm.rules.grid import Hex
from realm.rules.money import HandOverCoin, PayInCoin
from realm.rules.overrides import Override, OverrideSeason
from realm.rules.records import CountryId, Outcome, Turn
from realm.rules.reference import Stones
from realm.rules.state import Account, Posting, Realm, State
from realm.rules.turn import CloseEvent


def can_be_struck(kind: type[Command]) -> bool:
    """Coin that has changed hands has done so for good (M6). A name and the next season's date
    reach beyond the game's state, so they are simply set again.
    """
    lasting = HandOverCoin | PayInCoin | Rename | OverrideSeason
    return issubclass(kind, Filing | Override) and not issubclass(kind, lasting)


@dataclass(frozen=True)
class Rewrite:
    turn: Turn
    result: Realm
    difference: Difference
    kept: CarriedOver
    """The rolls and reports that no earlier correction has carried over."""


class Correct(Command, kind="correct"):
    """Amends one journal entry: a close's results, or whether a declaration was made at all.

    It needs the journal as well as the state, so it has no `apply`. A `Rewriter` works it
    out, and `adopt` puts the result in place.
    """

    entry: str
    results: dict[Hex, Outcome] = field(default_factory=dict)
    strike: bool = False
    """False, with no results, lets a struck declaration stand again."""
    reason: str

    def amend(self, revisions: Revisions) -> Revisions:
        struck = revisions.struck | {self.entry} if self.strike else revisions.struck - {self.entry}
        results = {**revisions.results.get(self.entry, {}), **self.results}
        return Revisions(struck, {**revisions.results, self.entry: results})

    def require_fitting(self, step: ReplayStep) -> None:
        """`step` is the entry that this amends, as it stands."""
        command = step.entry.command
        if isinstance(command, CloseEvent) and self.results and not self.strike:
            for at, outcome in self.results.items():
                docket.judged(step.before, docket.battle_at(step.before, at), outcome)
        elif self.results or not can_be_struck(type(command)):
            message = (
                "A correction can change a battle’s result or strike out a declaration. It "
                "cannot take back coin."
            )
            raise Refusal("not_correctable", message, "M6")

    def adopt(self, realm: Realm, rewrite: Rewrite) -> Receipt:
        """Replaces the state with the corrected one, and posts the differences in stones."""
        require_reason(self.reason)
        changed = rewrite.difference
        why = f"Correction of campaign event {rewrite.turn}: {self.reason.strip().rstrip('.')}"
        escrow = transfers.in_escrow(rewrite.result) - transfers.in_escrow(realm)
        for part in fields(State):
            setattr(realm, part.name, getattr(rewrite.result, part.name))
        sums: list[tuple[Account | CountryId, Stones]] = [
            *((line.country, line.after - line.before) for line in changed.balances),
            (Account.ESCROW, escrow),
            (Account.WRITTEN_OFF, -changed.written_off),
        ]
        for account, stones in sums:
            if stones > 0:
                realm.postings.append(Posting(Account.REALM, account, stones, why))
            elif stones < 0:
                realm.postings.append(Posting(account, Account.REALM, -stones, why))
        for country in changed.names:
            if lines := list(summaries.for_country(changed, country)):
                realm.tell(country, "correction", f"{why}. For you: {' '.join(lines)}")
        deed = self._in_public(rewrite)
        realm.proclaim("correction", f"{why}. {deed}")
        return Receipt(f"Campaign event {rewrite.turn} was corrected. {deed}")

    def _in_public(self, rewrite: Rewrite) -> str:
        """What was done, in words that give away no search and no declaration."""
        if not self.results:
            return (
                "A declaration was struck out."
                if self.strike
                else "A declaration that was struck out counts again."
            )
        told = (
            f"{fight.title}: now {fight.after}."
            for fight in rewrite.difference.battles
            if fight.turn == rewrite.turn and docket.in_the_open(fight.battle)
        )
        return " ".join(told) or "A result was entered again."
