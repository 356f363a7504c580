from typing import Any

from django.core.management.commands import migrate

from harchaon.archive import backups, schema
from harchaon.archive.commands import one_line_failures
from realm.services import commands


class Command(migrate.Command):
    help = f"{migrate.Command.help} Backs the club up first, and moves it to the newest rules."

    def handle(self, *args: Any, **options: Any) -> None:
        only_looking = options["plan"] or options["check_unapplied"]
        if not only_looking:
            self.back_up(named=bool(options["migration_name"]), verbosity=options["verbosity"])
        super().handle(*args, **options)
        if not only_looking:
            self.raise_edition()

    @one_line_failures()
    def raise_edition(self) -> None:
        if schema.holds_a_club() and schema.known() <= schema.applied():
            commands.raise_edition()

    @one_line_failures()
    def back_up(self, *, named: bool, verbosity: int) -> None:
        """A named migration may be a rollback, so it needs a backup even with none pending."""
        if schema.holds_a_club() and (named or schema.known() - schema.applied()):
            path = backups.take("before a migration")
            if verbosity:
                self.stdout.write(f"Backed the club up to {path}.")
