"""Price lists as spreadsheets."""

from club.refusals import Refusal
from club.spreadsheets import Column, Row, Unreadable, find_table, fold, read_sheets, to_csv
from tabletop.models import Price
from tabletop.rules.prices import read_pence

MOST_BYTES = 5 * 2**20
MOST_PRICES = 5000
MOST_FAULTS_TOLD = 5
COLUMNS = [
    Column("Item", ["Name", "Goods", "Article", "Description"]),
    Column("Price", ["Pence", "Cost", "Price in pence", "d"]),
    Column("Unit", ["Per", "Units"], required=False),
    Column("Vendor", ["Source", "Seller", "Sold by", "Guild"], required=False),
]
_LONGEST = {"Item": 100, "Unit": 30, "Vendor": 60}


def read(data: bytes) -> tuple[list[Price], list[str]]:
    """The prices, and the text of rows that were passed over as headings, notes or totals."""
    rows = find_table(read_sheets(data), COLUMNS).rows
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
    return prices, passed_over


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
