from typing import Any

from django.core.management.base import BaseCommand

from harchaon.archive.commands import one_line_failures
from harchaon.archive.recovery import recover


class Command(BaseCommand):
    help = "Restores the newest backup in place of a damaged or empty database, which it keeps."

    @one_line_failures()
    def handle(self, *args: Any, **options: Any) -> None:
        recover(self.stdout.write)
