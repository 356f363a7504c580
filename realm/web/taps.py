"""Applies offline taps from a battle's page, which may arrive late or out of order."""

from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cached_property

from django.template.loader import render_to_string

from club.field.handlers import Conflict, TapHandler, TapPreview
from club.field.selectors import marks_of_device
from club.refusals import Refusal
from club.selectors import journal
from club.text import count, listing
from club.viewer import Viewer
from club.views.base import fields_of
from realm.forms import battle_page
from realm.rules import docket
from realm.rules.command import Command
from realm.rules.corrections import Correct, record_wording
from realm.rules.docket import ReportResult
from realm.rules.muster import RecordMuster
from realm.rules.records import Battle, BattleKind, Muster, Outcome
from realm.selectors import battle_lookup, battles, corrections, sight
from realm.services import commands, refereeing
from realm.storage import store

Replacement = tuple[Outcome | Muster | None, Outcome | Muster]

ONLINE_ONLY_FORMS = ("confirm", "referee")
"""These depend on what the page shows now, so they are never queued in an outbox."""


class BattleTapHandler(TapHandler):
    def apply(self, sender: Viewer) -> bool:
        with store.locked():
            command = self._command(sender)
            if self._state.called_off:
                raise self._called_off_refusal(command)
            pairs = self._replacements(command)
            self._check_for_conflict(pairs)
            self.tap.mark = " ".join(battles.fingerprint(new) for _, new in pairs)
            if pairs and all(old == new for old, new in pairs):
                return False
            refereeing.record(
                command,
                sender,
                turn=self._turn,
                drawn_with=self._result_fingerprint,
                key=self.tap.key,
            )
            return True

    def describe_record(self) -> str:
        battle = self._battle
        if self._state.called_off:
            return f"{docket.title(battle)}: called off."
        if self.data.get("do") == "muster":
            return self._describe_all(list(battle.musters))
        return self._describe_all([battle.outcome] if battle.outcome else [])

    def consequence(self) -> str:
        if self._state.called_off:
            return (
                "This is a correction: what called the battle off is struck out, and then the "
                "result is recorded."
            )
        if not self._state.close:
            return ""
        return (
            "The event is closed, so this is a correction: the game is replayed from the end of "
            "that event."
        )

    def preview(self, officer: Viewer) -> TapPreview | None:
        correction = self._correction(self._command(officer), officer)
        if correction is None:
            return None
        changed = corrections.preview(correction, officer)
        context = {"difference": changed, "viewer": officer, "request": None}
        html = render_to_string("realm/history/difference.html", context)
        return TapPreview(html, corrections.terms(officer, changed))

    def locked(self) -> AbstractContextManager[object]:
        return store.locked()

    def overwrite(self, officer: Viewer) -> None:
        with store.locked():
            command = self._command(officer)
            if correction := self._correction(command, officer):
                commands.execute(correction, officer)
            if not self._state.close:
                refereeing.record(
                    command, officer, turn=self._turn, drawn_with=self._result_fingerprint
                )

    def secret_of(self) -> list[int] | None:
        try:
            battle = self._battle
        except Refusal:
            return []
        return None if battle.war or battle.kind is BattleKind.SEA else list(battle.sides)

    def _command(self, viewer: Viewer) -> Command:
        if not sight.runs_battle(viewer, self._battle):
            raise docket.no_such_battle(self.tap.about)
        seen = sight.visible(viewer, self._state.realm)
        context = battle_page.battle_context(seen, viewer, self.club, self.tap.about)
        factories = battle_page.form_factories(
            replace(context, is_officer=self.tap.sender.is_officer)
        )
        form_name = self.data.get("do", "")
        if form_name not in factories or form_name in ONLINE_ONLY_FORMS:
            raise Refusal("bad_input", "This battle has no such form.")
        if self._state.close and form_name not in ("result", "postpone"):
            raise refereeing.wrong_event()
        form = factories[form_name](self.data)
        fields_of(form)
        return form.command()

    def _correction(self, command: Command, officer: Viewer) -> Correct | None:
        """A result that is kept after its event's close corrects that close."""
        reason = f"The result that {self.tap.sender} sent from the field was kept."
        if self._state.called_off:
            return Correct(entry=self._entry_to_strike(officer), strike=True, reason=reason)
        if not (self._state.close and isinstance(command, ReportResult)):
            return None
        return Correct(
            entry=self._state.close, results={command.at: command.outcome}, reason=reason
        )

    def _entry_to_strike(self, officer: Viewer) -> str:
        if not self._state.called_off_by:
            message = (
                "A correction or a missing leader called this battle off, and that cannot be "
                "struck out. Keep the record, and use an override if the result should count."
            )
            raise Refusal("not_correctable", message, "T8")
        if self._state.close:
            entry = journal.entries(officer).filter(uid=self._state.called_off_by).first()
            named = f" (“{entry.summary}”)" if entry else ""
            message = (
                "The event is closed, so keeping this result takes two steps. First, open "
                "Corrections and strike out what called the battle off at campaign event "
                f"{self._turn}{named}. Then come back to this page and keep the result."
            )
            raise Refusal("not_correctable", message, "T8")
        return self._state.called_off_by

    def _called_off_refusal(self, command: Command) -> Refusal:
        """T8: if a battle was called off and fought all the same, an officer decides."""
        message = "The battle was called off before this arrived."
        if isinstance(command, ReportResult):
            outcome = self._judged(command)
            if not outcome.postponed:
                return Conflict("battle_called_off", message, words=self._describe_all([outcome]))
        return Refusal("no_such_battle", message, "T8")

    def _replacements(self, command: Command) -> list[Replacement]:
        """The (old, new) pair for each result or muster that the command would write."""
        if isinstance(command, ReportResult):
            return [(self._battle.outcome, self._judged(command))]
        if isinstance(command, RecordMuster):
            counted = {muster.country: muster for muster in self._battle.musters}
            waiver = command.waiver()
            return [(counted.get(m.country), replace(m, override=waiver)) for m in command.musters]
        return []

    def _check_for_conflict(self, pairs: list[Replacement]) -> None:
        """Until the close, a device may overwrite only what it was shown or wrote itself."""
        overwritten = {battles.fingerprint(old) for old, new in pairs if old and old != new}
        known = {*self.data.get("drawn_with", "").split(), *marks_of_device(self.tap)}
        words = self._describe_all([new for _, new in pairs])
        if overwritten and self._state.close:
            raise Conflict("event_closed", "The event was closed before this arrived.", words=words)
        if overwritten - known:
            message = "Another device has recorded something else."
            raise Conflict("battle_changed", message, words=words)

    def _judged(self, report: ReportResult) -> Outcome:
        return docket.judged(self._state.realm, self._battle, report.outcome)

    def _describe_all(self, records: list[Outcome | Muster]) -> str:
        text = "; ".join(map(self._describe, records)) or "nothing is recorded"
        return f"{docket.title(self._battle)}: {text}."

    def _describe(self, record: Outcome | Muster) -> str:
        realm = self._state.realm
        if isinstance(record, Muster):
            heads = f"{record.surcoats} in surcoats and {count(record.allies, 'ally', 'allies')}"
            names = listing(person.name for person in record.fighters)
            return f"{realm.name(record.country)} had {heads}" + (names and f" ({names})")
        return record_wording.result_in_full(realm, record, self._battle)

    @property
    def _result_fingerprint(self) -> str:
        return battles.fingerprint(self._battle.outcome)

    @cached_property
    def _turn(self) -> int:
        return refereeing.turn_named(self.data.get("turn", ""))

    @cached_property
    def _state(self) -> battle_lookup.BattleState:
        return battle_lookup.battle_state_at(self._turn, self.tap.about)

    @property
    def _battle(self) -> Battle:
        return docket.battle_at(self._state.realm, self.tap.about)
