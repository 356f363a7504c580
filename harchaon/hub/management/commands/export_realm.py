from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import connection

from club.refusals import Refusal
from club.text import count
from harchaon.archive.commands import one_line_failures
from harchaon.archive.export import export


class Command(BaseCommand):
    help = "Writes the whole club, uploads and every secret included, to one archive."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    @one_line_failures()
    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.resolve() == Path(connection.settings_dict["NAME"]).resolve():
            raise Refusal("not_written", f"{file} is the database itself. Name another file.")
        contents = export(file)
        uploads = count(len(contents.uploads), "upload")
        self.stdout.write(f"Wrote {contents.club or 'the club'}, with {uploads}, to {file}.")
