"""Reading the roster's columns about a person, as opposed to a character. It needs no database."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils import timezone

from club.models import Player
from club.spreadsheets.files import quoted
from harchaon.moving_in.validation import ImportLine

FIELDS = {
    "Real name": "real_name",
    "Email": "email",
    "Contact": "contact",
    "Emergency contact": "emergency_contact",
    "Minor": "is_minor",
    "Guardian": "guardian",
    "Dues paid until": "dues_until",
    "Suspended until": "suspended_until",
    "Suspension reason": "suspension_reason",
    "Home club": "home_club",
}
"""Each column that is a field of `Player`."""
SIGNED, VERSION = "Waiver signed", "Waiver version"
_MOST_VERSIONS = 10_000


@dataclass
class MemberDetails:
    """One person's filled cells, by column. Any of their rows may hold each."""

    values: dict[str, Any] = field(default_factory=dict)
    lines: dict[str, ImportLine] = field(default_factory=dict)

    def read(self, line: ImportLine) -> None:
        cells = {column: _value(line, column) for column in FIELDS}
        cells[SIGNED] = _signed_on(line)
        cells[VERSION] = line.number(VERSION, 0, _MOST_VERSIONS, default=0)
        for column, value in cells.items():
            if not value:
                continue
            first = self.lines.setdefault(column, line)
            if self.values.setdefault(column, value) != value:
                line.warn(
                    column,
                    f"Row {first.row.number} says otherwise for this player, and is used. "
                    "If they are two people, number them 1 and 2 in a column headed Namesake.",
                )

    def check(self) -> None:
        """Call it once all of the person's rows are read."""
        needs = {"Suspension reason": "Suspended until", VERSION: SIGNED}
        for column, needed in needs.items():
            if column in self.values and needed not in self.values:
                self.lines[column].warn(column, f"This is not imported, as {needed} is empty.")
                del self.values[column]
        if {"Minor", SIGNED} <= self.values.keys() and "Guardian" not in self.values:
            message = "A minor’s waiver counts only if Guardian names who signed it."
            self.lines[SIGNED].warn(SIGNED, message)


def _value(line: ImportLine, column: str) -> Any:
    if column == "Minor":
        return line.yes(column)
    if column.endswith("until"):
        return line.day(column)
    longest = getattr(Player._meta.get_field(FIELDS[column]), "max_length", 0)
    text = line.name(column, longest, required=False)
    if column == "Email" and text:
        try:
            validate_email(text)
        except ValidationError:
            line.warn(column, f"{quoted(text)} is not one e-mail address, so it is not imported.")
            return ""
    return text


def _signed_on(line: ImportLine) -> date | None:
    """Many clubs note only whether the waiver was signed."""
    today = timezone.localdate()
    if line.row[SIGNED].says_yes:
        line.warn(SIGNED, "This gives no date, so the waiver is recorded as signed today.")
        return today
    signed_on = line.day(SIGNED)
    if signed_on and signed_on > today:
        line.warn(SIGNED, f"{signed_on} has not come yet. Check the date.")
    return signed_on
