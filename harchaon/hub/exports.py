"""The rows of each spreadsheet that can be downloaded, the heading first."""

from collections.abc import Iterator, Sequence

from django.utils.text import capfirst
from django.utils.timezone import localtime

from club.models import CheckIn
from club.spreadsheets.writing import Written
from club.viewer import Viewer
from realm.rules.grid import in_order
from realm.rules.records import CountryId
from realm.rules.state import Realm
from realm.selectors import figures
from realm.selectors.season_reports import SeasonReport
from realm.selectors.statement import Statement

Rows = Iterator[Sequence[Written]]


def statement(viewer: Viewer, country: CountryId) -> Rows:
    yield "Date", "Why", capfirst(figures.current().money_plural), "Balance", "Certificate"
    for line in Statement(viewer, country).oldest_first():
        yield localtime(line.at).date(), line.why, line.change, line.balance, line.certificate


def season(report: SeasonReport) -> Rows:
    yield "Country", "What", "Amount"
    for country in report.countries:
        yield country.name, "Before the season", country.before
        for what, stones in country.lines:
            yield country.name, f"{'Income' if stones > 0 else 'Upkeep'}: {what}", stones
        for structure in country.vanished:
            yield country.name, f"Vanishes unpaid: {structure}", None
        yield country.name, "After the season", country.after


def holdings(seen: Realm) -> Rows:
    def name(asset: str | None) -> str:
        return seen.assets[asset].name if asset else ""

    yield "Country", "Hex", "Terrain", "Structure", "Settlement", "Mine", "Ship", "Seat", "Founding"
    for at in in_order(seen.holdings):
        holding = seen.holdings[at]
        country = seen.countries[holding.owner]
        seats = (("Capitol", country.capitol), ("Treasury", country.treasury))
        yield (
            country.name,
            at,
            seen.grid.terrain[at].title(),
            name(holding.structure),
            name(holding.settlement),
            holding.mine,
            "",
            " and ".join(seat for seat, site in seats if site == at),
            "yes" if at in country.founding else "",
        )
    for ship in sorted(seen.ships.values(), key=lambda ship: ship.at):
        yield seen.name(ship.owner), ship.at, "Sea", "", "", None, name(ship.asset), "", ""


def attendance() -> Rows:
    """For officers."""
    yield "Date", "Event", "Player", "Character", "Class", "Country"
    rows = CheckIn.objects.order_by("day", "player__name", "pk").values_list(
        "day",
        "event__name",
        "player__name",
        "character__name",
        "character__character_class__name",
        "country__name",
    )
    yield from rows.iterator(chunk_size=500)
