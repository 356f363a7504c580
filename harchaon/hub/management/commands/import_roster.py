import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from club.changes import plain
from club.spreadsheets import find_table, read_limited, read_sheets
from club.text import count
from club.viewer import SYSTEM
from harchaon.archive.commands import one_line_failures
from harchaon.moving_in import tables
from harchaon.moving_in.importer import Importer
from harchaon.moving_in.layout import ROSTER
from harchaon.moving_in.roster import RosterEntry, read_members
from harchaon.moving_in.roster_import import import_roster
from harchaon.moving_in.validation import ImportReport
from realm.storage import store

PROBLEMS_SHOWN = 10


class Command(BaseCommand):
    help = (
        "Adds players, characters and credits from a CSV or XLSX file with the columns "
        "Player, Character, Class, Credits and Country, and any of the members' records."
    )
    requires_system_checks = []  # some of them open the database, which a dry run never needs

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--dry-run", action="store_true", help="Read it and change nothing.")
        parser.add_argument("--json", action="store_true", help="Print the characters as JSON.")
        parser.add_argument(
            "--details", action="store_true", help="With --json, print private details too."
        )

    @one_line_failures()
    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        report = ImportReport()
        table = find_table(read_sheets(read_limited(file)), ROSTER.columns)
        tables.note_unread_columns(table, report)
        members = read_members(tables.entries(table), report)
        _require_sound(report)
        outcome = "Nothing was changed." if options["dry_run"] else _import(members, report)
        members = [member for member in members if member.has_character]
        if options["json"]:
            characters = [_as_json(member, options["details"]) for member in members]
            self.stdout.write(json.dumps({"characters": characters}))
        else:
            self.stdout.write(f"Read {count(len(members), 'character')}. {outcome}")
        for warning in report.warnings:
            self.stderr.write(str(warning), style_func=self.style.WARNING)


def _import(members: list[RosterEntry], report: ImportReport) -> str:
    with store.locked():
        importer = Importer(SYSTEM, report)
        import_roster(importer, members)
        _require_sound(report)
        importer.record()
    added = importer.added
    said = f"Added {count(added['character'], 'character')} and {count(added['player'], 'player')}."
    if added["details"] or added["waiver"]:
        details = f"the details of {count(added['details'], 'player')}"
        said += f" Recorded {details} and {count(added['waiver'], 'signed waiver')}."
    return said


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
