"""Price lists as spreadsheets."""

from dataclasses import dataclass, replace

from club.refusals import Refusal
from club.spreadsheets import (
    Column,
    Row,
    Sheet,
    Table,
    Unreadable,
    find_table,
    fold,
    read_sheets,
    to_csv,
)
from club.spreadsheets.files import quoted
from club.spreadsheets.tables import column_labels, has_columns, likeliest_header
from club.text import count, listing
from tabletop.models import Price
from tabletop.rules.prices import read_pence

MOST_BYTES = 5 * 2**20
MOST_PRICES = 5000
MOST_FAULTS_TOLD = 5
MOST_COLUMNS_TOLD = 20
COLUMNS = [
    Column("Item", ["Name", "Goods", "Article", "Description"]),
    Column("Price", ["Pence", "Cost", "Price in pence", "d"]),
    Column("Unit", ["Per", "Units"], required=False),
    Column("Vendor", ["Source", "Seller", "Sold by", "Guild"], required=False),
]
_LONGEST = {"Item": 100, "Unit": 30, "Vendor": 60}


@dataclass(frozen=True)
class Upload:
    """The one sheet of a file that is read."""

    sheet: Sheet
    other_sheets: list[str]

    @classmethod
    def of(cls, data: bytes) -> "Upload":
        sheets = [sheet for sheet in read_sheets(data) if sheet.rows]
        if not sheets:
            raise Unreadable("There is nothing in that file.")
        sheet = max(sheets, key=lambda each: (has_columns(each, COLUMNS), len(each.rows)))
        return cls(sheet, [other.name for other in sheets if other is not sheet])

    def labels(self) -> dict[int, str]:
        return column_labels(self.sheet, likeliest_header(self.sheet, COLUMNS)[0])

    def guess(self) -> dict[str, int]:
        """The place of each of `COLUMNS` that has a known heading."""
        found = likeliest_header(self.sheet, COLUMNS)[1]
        return {name: places[0] for name, places in found.items() if places}


def read(upload: Upload, chosen: dict[str, int]) -> tuple[list[Price], list[str]]:
    """The prices in the chosen columns, and sentences that say what was left out."""
    table = find_table([replace(upload.sheet, chosen=chosen)], COLUMNS)
    rows = table.rows
    if len(rows) > MOST_PRICES:
        raise Unreadable(f"A price list holds {MOST_PRICES:,} rows, and this has {len(rows):,}.")
    prices, passed_over, faults = [], [], []
    for row in rows:
        alone = not (row["Price"] or row["Unit"] or row["Vendor"])
        if alone or fold(row["Item"].text) in ("total", "subtotal", "grandtotal"):
            passed_over.append(row["Item"].text[:40])
            continue
        try:
            prices.append(_price(row))
        except Unreadable as fault:
            faults.append(fault.message)
    if faults:
        if (more := len(faults) - MOST_FAULTS_TOLD) > 0:
            faults[MOST_FAULTS_TOLD:] = [f"And {more:,} more."]
        raise Unreadable(" ".join(faults))
    if not prices:
        raise Unreadable("There are no prices under the headings.")
    return prices, _remarks(table, passed_over, upload.other_sheets)


def _remarks(table: Table, passed_over: list[str], other_sheets: list[str]) -> list[str]:
    remarks = []
    if other_sheets:
        names = listing([quoted(name) for name in other_sheets[:MOST_COLUMNS_TOLD]])
        remarks.append(f"Sheets not read: {names}. To import one, hide the others in your file.")
    if columns := table.left_out:
        remarks.append(f"Columns not read: {listing(columns[:MOST_COLUMNS_TOLD])}.")
    if passed_over:
        some = listing(f"“{text}”" for text in passed_over[:MOST_FAULTS_TOLD])
        rows = count(len(passed_over), "row")
        remarks.append(f"Left out as headings, notes or totals: {rows}, such as {some}.")
    return remarks


def write(prices: list[Price]) -> bytes:
    rows = [[p.item, f"{p.pence.normalize():f}", p.unit, p.vendor] for p in prices]
    return to_csv([[column.name for column in COLUMNS], *rows])


def _price(row: Row) -> Price:
    for name in ("Item", "Price"):
        if not row[name]:
            raise row[name].problem("this cell is empty.")
    for name, longest in _LONGEST.items():
        if len(row[name].text) > longest:
            raise row[name].problem(f"keep this to {longest} characters.")
    value = row["Price"].value
    try:
        pence = read_pence(f"{value:.4f}" if isinstance(value, float) else value)
    except Refusal as refusal:
        raise row["Price"].problem(refusal.message) from refusal
    unit = row["Unit"].text.removeprefix("/")
    return Price(item=row["Item"].text, pence=pence, unit=unit, vendor=row["Vendor"].text)
