"""Price lists as spreadsheets."""

from club.refusals import Refusal
from club.spreadsheets import Column, Row, Table, Unreadable, find_table, fold, read_sheets, to_csv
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


def read(data: bytes) -> tuple[list[Price], list[str]]:
    """The prices, and sentences that say what was guessed and what was left out."""
    table = find_table(read_sheets(data), COLUMNS)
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
    return prices, _remarks(table, passed_over)


def _remarks(table: Table, passed_over: list[str]) -> list[str]:
    remarks = table.renamings
    if columns := table.left_out:
        remarks.append(f"Not read: {listing(columns[:MOST_COLUMNS_TOLD])}.")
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
