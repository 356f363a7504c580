import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from club.changes import plain
from club.spreadsheets import Sheet, Table, find_table, read_limited, read_sheets
from club.spreadsheets.files import quoted
from club.temporary_database import rehearsal
from club.text import count, listing
from club.viewer import SYSTEM
from harchaon.archive.commands import one_line_failures
from harchaon.moving_in import tables
from harchaon.moving_in.importer import Importer
from harchaon.moving_in.layout import ROSTER
from harchaon.moving_in.roster import RosterEntry, read_members
from harchaon.moving_in.roster_import import import_roster, known_names
from harchaon.moving_in.validation import ImportMessage, ImportReport
from realm.storage import store

PROBLEMS_SHOWN = 10
UNCHANGED = "Nothing was changed."


class Command(BaseCommand):
    help = (
        "Adds players, characters and credits from a CSV or XLSX file with the columns "
        "Player, Character, Class, Credits and Country, and any of the members' records."
    )
    requires_system_checks = []  # some of them open the database, which a dry run never needs

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--dry-run", action="store_true", help="Read it and change nothing.")
        parser.add_argument(
            "--update",
            action="store_true",
            help="Change characters that differ from the file. With --dry-run, list the changes.",
        )
        parser.add_argument("--json", action="store_true", help="Print the characters as JSON.")
        parser.add_argument(
            "--details", action="store_true", help="With --json, print private details too."
        )

    @one_line_failures()
    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        report, dry_run = ImportReport(makes_changes=options["update"]), options["dry_run"]
        sheets = read_sheets(read_limited(file))
        table = find_table(sheets, ROSTER.columns)
        _note_reading(table, sheets, report)
        if dry_run and not options["update"]:
            members, outcome = read_members(tables.entries(table), report), UNCHANGED
            _require_sound(report)
        else:
            members, outcome = _import(table, report, dry_run=dry_run)
        members = [member for member in members if member.has_character]
        if options["json"]:
            characters = [_as_json(member, options["details"]) for member in members]
            self.stdout.write(json.dumps({"characters": characters}))
        else:
            self.stdout.write(f"Read {count(len(members), 'character')}. {outcome}")
        asked = [
            replace(question, advice="The file is followed.")
            if question.is_change and report.makes_changes
            else question
            for question in report.questions.values()
        ]
        for warning in (*report.warnings, *asked):
            self.stderr.write(str(warning), style_func=self.style.WARNING)


def _note_reading(table: Table, sheets: list[Sheet], report: ImportReport) -> None:
    """Names each column that is read under another heading, and all that is left out."""
    notes = table.renamings
    left_out = table.left_out + [f"row {number}" for number in tables.rows_left_out(table)]
    others = (sheet for sheet in sheets if sheet is not table.sheet and tables.holds_records(sheet))
    left_out += [f"the sheet {quoted(sheet.name)}" for sheet in others]
    if left_out:
        notes.append(f"Not read: {listing(left_out)}.")
    report.warnings += [ImportMessage("", note) for note in notes]


def _import(table: Table, report: ImportReport, *, dry_run: bool) -> tuple[list[RosterEntry], str]:
    members = read_members(tables.entries(table), report, known_names())
    _require_sound(report)
    with rehearsal() if dry_run else store.locked():
        importer = Importer(SYSTEM, report)
        import_roster(importer, members)
        _require_sound(report)
        if dry_run:
            return members, UNCHANGED
        importer.record()
    added = importer.added
    said = f"Added {count(added['character'], 'character')} and {count(added['player'], 'player')}."
    if added["details"] or added["waiver"]:
        details = f"the details of {count(added['details'], 'player')}"
        said += f" Recorded {details} and {count(added['waiver'], 'signed waiver')}."
    if added["change"]:
        said += f" Made {count(added['change'], 'change')}."
    return members, said


def _require_sound(report: ImportReport) -> None:
    if report.problems:
        hidden = len(report.problems) - PROBLEMS_SHOWN
        more = f" And {count(hidden, 'more problem')}." if hidden > 0 else ""
        raise CommandError(" ".join(map(str, report.problems[:PROBLEMS_SHOWN])) + more)


def _as_json(member: RosterEntry, with_details: bool) -> dict[str, Any]:
    basics = {
        "player": member.player,
        "character": member.character,
        "class": member.calling,
        "credits": member.credits,
        "country": member.country,
    }
    if not with_details:
        return basics
    cells = {"Honoured rank": member.honoured_rank, "Retired": member.retired}
    filled = {name: cell for name, cell in (member.details.values | cells).items() if cell}
    return basics | {"details": plain(filled)}
