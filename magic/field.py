"""The tally page's taps, as the outbox sends them."""

from functools import cached_property
from typing import Any

from django.utils import timezone

from club import figures
from club.field.handlers import Conflict, TapHandler
from club.models import Character
from club.refusals import Refusal
from club.text import count, listing
from club.viewer import SYSTEM, Viewer
from club.views.base import fields_of
from magic import rules, selectors
from magic.forms import TallyForm
from magic.models import Entry
from magic.rules import EntryKind
from magic.services import tally, taps


class TallyTapHandler(TapHandler):
    def apply(self, sender: Viewer) -> bool:
        caster = self.subject(selectors.casters(sender), "caster")
        try:
            self._submit(sender, caster)
        except Refusal as refusal:
            is_done = refusal.code in ("already_reversed", "in_land_event")
            if is_done and not self._fields["in_effect"]:  # Spells in effect would add something.
                return False
            if refusal.code != "not_enough_points" or not self._fields["spell"]:
                raise
            spell, did = self._fields["spell"], Entry.KINDS[self._fields["tap"]].lower()
            when = f"{timezone.localtime(self.tap.at):%H:%M}"
            words = f"{caster}: {spell} {did} at {when}, for {count(spell.cost, 'point')}."
            message = "Another device had already spent those points."
            raise Conflict(refusal.code, message, words=words) from refusal
        return True

    def describe_record(self) -> str:
        spends = self._spends()
        total = rules.magic_points(
            self.club.rank_of(self._caster), figures.current().magic_points_per_rank
        )
        spent = f"{self._caster} has spent {-sum(e.points for e in spends)} of {total} points"
        lines = listing(f"{entry} at {timezone.localtime(entry.at):%H:%M}" for entry in spends)
        return f"{spent}: {lines}." if spends else f"{spent}."

    def consequence(self) -> str:
        return "The latest spells are taken back, until there are enough points for this one."

    def overwrite(self, officer: Viewer) -> None:
        """Acts as SYSTEM, since an officer may not change the tally of a player with an account."""
        spends = self._spends()
        while True:
            try:
                return self._submit(SYSTEM, self._caster)
            except Refusal as refusal:
                if refusal.code != "not_enough_points" or not spends:
                    raise
            tally.reverse(SYSTEM, self._caster, uid=spends.pop().uid)

    def _submit(self, actor: Viewer, caster: Character) -> None:
        self.tap.mark = taps.submit(actor, caster, key=self.tap.key, **self._fields).uid

    def _spends(self) -> list[Entry]:
        """What has been paid from the pool that the tap falls in, oldest first."""
        day = self.club.date_of(self.tap.at)
        entries = Entry.objects.standing().filter(character=self._caster, day=day)
        found: list[Entry] = []
        for entry in entries.select_related("spell"):
            if entry.kind not in (EntryKind.START, EntryKind.END):
                found.append(entry)
            elif entry.at > self.tap.at:
                break
            else:
                found.clear()
        return found

    @cached_property
    def _caster(self) -> Character:
        return self.subject(selectors.casters(SYSTEM), "caster")

    @cached_property
    def _fields(self) -> dict[str, Any]:
        undone = self.data.get("undoes", "")
        return fields_of(TallyForm(self.data)) | {"at": self.tap.at, "entry_key": undone}
