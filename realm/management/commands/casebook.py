from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from club.temporary_database import temporary_database
from realm.casebook import runner
from realm.casebook.game import CaseError


class Command(BaseCommand):
    help = "Plays rule cases in a throwaway database, and reports those that fail."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files", nargs="*", type=Path, metavar="FILE", help="default: the project's own cases"
        )

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        try:
            cases = [case for path in files for case in runner.read(path)] or runner.own_cases()
        except CaseError as error:
            raise CommandError(error) from error
        failed = 0
        with temporary_database():
            for case, why in runner.failures(cases):
                failed += 1
                self.stdout.write(f"FAIL {case.get('case', '(unnamed)')}: {why}")
        self.stdout.write(f"{len(cases) - failed} passed, {failed} failed")
        if failed:
            raise SystemExit(1)
