"""The check-in page's taps: `do` is check_in, undo or walk_up."""

from datetime import date
from functools import cached_property
from typing import Any

from django.utils import timezone

from club import attendance
from club.changes import lock_club
from club.field.handlers import Conflict, TapHandler
from club.forms.gate import CheckInForm, UndoTapForm, WalkUpForm
from club.models import Character, CheckIn, Event, Tap
from club.refusals import Refusal
from club.viewer import Viewer
from club.views.base import fields_of

FORMS = {"check_in": CheckInForm, "undo": UndoTapForm, "walk_up": WalkUpForm}


class CheckInTapHandler(TapHandler):
    def apply(self, sender: Viewer) -> bool:
        attendance.require_gatekeeper(sender)
        lock_club()  # The services take this lock too, but it is needed before the reads below.
        entry = self._entry()
        if self._do == "walk_up":
            if entry and not self._fields["namesake"]:
                message = "Another device has checked in somebody of that name."
                raise self._conflict("same_name", message)
        elif entry and self.undone and entry.at != self.undone.at:
            return False  # The check-in to undo is already gone. This is a different one.
        elif entry and entry.character != self._character:
            raise self._conflict("other_character", "Another device chose a different character.")
        elif bool(entry) == (self._do == "check_in"):
            self.tap.mark = _already_in_mark(entry) if entry else ""
            return False
        elif entry and not self._was_shown(entry):
            message = "Another device checked this player in after this page was loaded."
            raise self._conflict("check_in_changed", message)
        # On a page opened after the close, an officer is typing in a paper sheet on purpose.
        if self._event.closed and not self.data.get("closed"):
            raise self._conflict("event_closed", "This reached the site after the event was over.")
        self._record(sender)
        return True

    def describe_record(self) -> str:
        entry = self._entry()
        if entry is None:
            who = self._fields["name"] if self._do == "walk_up" else self._character.player
            return f"{who} is not checked in at {self._event}."
        when = f"{timezone.localtime(entry.at):%H:%M}"
        playing = _name_and_class(entry.character)
        return f"{entry.player} is checked in as {playing}, at {entry.event}, since {when}."

    def consequence(self) -> str:
        if self._event.closed:
            return "The player’s credit changes to match. The land game’s results stay as they are."
        if self._do == "walk_up":
            return "They are added as a second player of that name."
        return "The player’s credit for the event changes to match."

    def overwrite(self, officer: Viewer) -> None:
        if self._do == "check_in" and (entry := self._entry()):
            attendance.undo_check_in(officer, entry.event, entry.player, day=self._day)
        self._record(officer)

    def _was_shown(self, entry: CheckIn) -> bool:
        """An undo takes back only a check-in that its device had made or had been shown."""
        if self.undone:  # It is this device's own, unless another has since checked them in too.
            taps = Tap.objects.filter(
                page=self.tap.page, about=self.tap.about, mark=_already_in_mark(entry)
            )
            return not taps.exclude(device=self.tap.device).exists()
        if shown := self._fields["shown"]:
            return bool(shown == entry.pk)
        return entry.at <= self.tap.at  # The first release's taps do not say what they were shown.

    def _record(self, actor: Viewer) -> None:
        event, at, day = self._event, self.tap.at, self._day
        if self._do == "check_in":
            attendance.check_in(actor, event, self._character, at=at, day=day)
        elif self._do == "undo":
            attendance.undo_check_in(actor, event, self._character.player, day=day)
        else:
            name, character_class = self._fields["name"], self._fields["character_class"]
            attendance.walk_up(
                actor,
                event,
                name=name,
                character_class=character_class,
                namesake=True,
                at=at,
                day=day,
            )

    def _conflict(self, code: str, message: str) -> Conflict:
        if self._do == "walk_up":
            words = f"{self._fields['name']} is a new player, a {self._fields['character_class']}"
        else:
            came = "came" if self._do == "check_in" else "did not come"
            words = f"{self._character.player} {came} as {_name_and_class(self._character)}"
        return Conflict(code, message, words=f"{words}, at {self._event}.")

    def _entry(self) -> CheckIn | None:
        if self._do == "walk_up":
            return attendance.checked_in_by_name(self._event, self._day, self._fields["name"])
        return self._event.check_ins.filter(day=self._day, player=self._character.player_id).first()

    @property
    def _do(self) -> str:
        return self.data.get("do", "")

    @cached_property
    def _fields(self) -> dict[str, Any]:
        if self._do not in FORMS:
            raise Refusal("bad_input", "The check-in page has no such button.")
        return fields_of(FORMS[self._do](self.data))

    @cached_property
    def _event(self) -> Event:
        return self.subject(Event.objects.all(), "event")

    @cached_property
    def _day(self) -> date:
        return attendance.day_of(self.club, self._event, self.tap.at, self._fields["day"])

    @cached_property
    def _character(self) -> Character:
        return self._fields["character"].merged_into or self._fields["character"]


def _already_in_mark(entry: CheckIn) -> str:
    """The `Tap.mark` of a tap whose player was already checked in."""
    return f"found:{entry.pk}"


def _name_and_class(character: Character) -> str:
    return f"{character} ({character.character_class})"
