from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from harchaon.archive import recovery
from harchaon.archive.commands import one_line_failures
from harchaon.new_club import setup_path


class Command(BaseCommand):
    help = "Prints the link that sets up a new club, for a site that is not run by `serve`."

    def handle(self, *args: Any, **options: Any) -> None:
        with one_line_failures():
            recovery.require_no_lost_club()
        path = setup_path()
        if path is None:
            raise CommandError("This site already has a club.")
        self.stdout.write(settings.PUBLIC_URL + path)
