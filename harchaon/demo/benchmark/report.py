"""The targets, and the figures as JSON or as a table."""

from collections.abc import Iterator
from dataclasses import dataclass

from harchaon.demo.benchmark.timings import Timing

TARGETS: dict[str, tuple[float, float | None]] = {
    "dashboard": (8, 1.5),
    "player_page": (8, 1.5),
    "event_desk": (8, 2.5),
    "map_page": (10, 3),
    "plan": (100, None),
    "dashboard_cold": (12, 2),
    "file_declaration": (12, 1.5),
    "lock_and_close": (200, 12),
    "close_whole": (100, 6),
    "gate_tap": (12, 1.5),
    "correction": (2000, 10),
}
"""The most bare pages on the usual realm, and the most times that on the large one."""

USUAL_MB, LARGE_MB = 250, 600

_LINE = "{:18}{:>10}{:>12}{:>13}{:>10}{:>9}{:>13}{:>10}"


@dataclass(frozen=True)
class Measured:
    rows: dict[str, Timing]
    peak_mb: float | None


@dataclass(frozen=True)
class Report:
    usual: Measured
    large: Measured

    def figures(self) -> dict[str, dict[str, float | None]]:
        return {
            name: {row: round(self._milliseconds(realm, row), 3) for row in realm.rows}
            | {"peak_mb": realm.peak_mb and round(realm.peak_mb)}
            for name, realm in (("usual", self.usual), ("large", self.large))
        }

    def table(self) -> Iterator[str]:
        yield _LINE.format(
            "", "usual ms", "bare pages", "target", "large ms", "× usual", "target", "queries"
        )
        for row, usual in self.usual.rows.items():
            large = self.large.rows[row]
            growth = large.bare_pages / usual.bare_pages
            most_pages, most_growth = TARGETS.get(row, (None, None))
            yield _LINE.format(
                row,
                f"{self._milliseconds(self.usual, row):,.1f}",
                f"{usual.bare_pages:,.1f}",
                _verdict(usual.bare_pages, most_pages),
                f"{self._milliseconds(self.large, row):,.1f}",
                f"{growth:.2f}",
                _verdict(growth, most_growth),
                f"{usual.queries}, {large.queries}",
            )
        if self.usual.peak_mb and self.large.peak_mb:
            cells = []
            for peak, most in ((self.usual.peak_mb, USUAL_MB), (self.large.peak_mb, LARGE_MB)):
                cells += [f"{peak:,.0f} MB", "", _verdict(peak, most)]
            yield _LINE.format("peak_mb", *cells, "")

    def _milliseconds(self, realm: Measured, row: str) -> float:
        """A row's time at one pace, that of the usual realm's median bare page.

        A machine's speed drifts during a run. This way, dividing one row by another gives the
        ratio that was measured side by side.
        """
        if row == "bare_page":
            return realm.rows[row].milliseconds
        return realm.rows[row].bare_pages * self.usual.rows["bare_page"].milliseconds


def _verdict(measured: float, most: float | None) -> str:
    return "" if most is None else f"{most:,} {'met' if measured <= most else 'MISSED'}"
