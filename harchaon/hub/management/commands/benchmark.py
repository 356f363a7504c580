import json
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from harchaon.demo.benchmark.browser import Failed
from harchaon.demo.benchmark.processes import result, start
from harchaon.demo.benchmark.realms import SIZES
from harchaon.demo.benchmark.report import Measured, Report
from harchaon.demo.benchmark.timings import Timing


class Command(BaseCommand):
    help = "Times the main pages and jobs on a usual and a large realm, in throwaway databases."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--json", action="store_true", help="Print median milliseconds as JSON."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with TemporaryDirectory(prefix="harchaon-") as scratch:
                folders = {size: Path(scratch, size) for size in SIZES}
                self._build(folders)
                report = Report(**{size: self._measure(each) for size, each in folders.items()})
        except Failed as error:
            raise CommandError(error) from error
        as_json = options["json"]
        self.stdout.write(json.dumps(report.figures()) if as_json else "\n".join(report.table()))

    def _build(self, folders: dict[str, Path]) -> None:
        """Both at once, since nothing is timed yet."""
        self.stderr.write("Playing the two realms, which takes a few minutes.", style_func=str)
        with ExitStack() as stack:
            builds = [stack.enter_context(start(at, "build", size)) for size, at in folders.items()]
            for build in builds:
                self.stderr.write(result(build, str), style_func=str)

    def _measure(self, folder: Path) -> Measured:
        self.stderr.write(f"Timing the {folder.name} realm.", style_func=str)
        rows = result(start(folder, "time_rows"), dict[str, Timing])
        return Measured(rows, result(start(folder, "peak_megabytes"), float) or None)
