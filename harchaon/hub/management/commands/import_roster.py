import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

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
        "Player, Character, Class, Credits and Country."
    )
    requires_system_checks = []  # some of them open the database, which a dry run never needs

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--dry-run", action="store_true", help="Read it and change nothing.")
        parser.add_argument("--json", action="store_true", help="Print the characters as JSON.")

    @one_line_failures()
    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        report = ImportReport()
        table = find_table(read_sheets(read_limited(file)), ROSTER.columns)
        tables.note_unread_columns(table, report)
        members = read_members(tables.entries(table), report)
        _require_sound(report)
        outcome = "Nothing was changed." if options["dry_run"] else _import(members, report)
        if options["json"]:
            self.stdout.write(json.dumps({"characters": [_as_json(member) for member in members]}))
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
    return f"Added {count(added['character'], 'character')} and {count(added['player'], 'player')}."


def _require_sound(report: ImportReport) -> None:
    if report.problems:
        hidden = len(report.problems) - PROBLEMS_SHOWN
        more = f" And {count(hidden, 'more problem')}." if hidden > 0 else ""
        raise CommandError(" ".join(map(str, report.problems[:PROBLEMS_SHOWN])) + more)


def _as_json(member: RosterEntry) -> dict[str, str | int]:
    return {
        "player": member.player,
        "character": member.character,
        "class": member.calling,
        "credits": member.credits,
        "country": member.country,
    }
