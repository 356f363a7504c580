from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from club.text import count
from harchaon.archive.commands import one_line_failures
from harchaon.archive.reading import opened
from harchaon.archive.restore import restore


class Command(BaseCommand):
    help = "Fills a new or empty database, and the uploads folder, from an archive or backup."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    @one_line_failures()
    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with opened(file) as archive:
            restore(archive)
        uploads = count(len(archive.contents.uploads), "upload")
        self.stdout.write(f"Restored {archive.contents.club or 'the club'}, with {uploads}.")
