from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from magic import checks
from realm.selectors import audit


class Command(BaseCommand):
    help = "Checks the ledgers and the realm's invariants, and exits 1 on a fault."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            faults = [*audit.faults(), *checks.faults()]
        except DatabaseError as error:
            cause = str(error).splitlines()[0]
            raise CommandError(
                f"Cannot read the database ({cause}). Has it been migrated?"
            ) from error
        for fault in faults:
            self.stdout.write(f"FAULT {fault}")
        if faults:
            raise CommandError(f"{len(faults)} found. The first: {faults[0]}")
        self.stdout.write("The ledgers balance, and the realm is sound.")
