from typing import Any

from django.core.management.base import BaseCommand, CommandError

from harchaon.archive import weekly_check
from harchaon.archive.commands import one_line_failures


class Command(BaseCommand):
    help = "Does what verify does, reads the newest backup, and updates the site's warnings."

    @one_line_failures()
    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        if faults := weekly_check.run():
            raise CommandError("\n".join(f"FAULT {fault}" for fault in faults))
        if verbosity:
            self.stdout.write("The check found no fault.")
