"""The one place that reads and writes CSV, TSV and XLSX. It needs no database.

    table = find_table(read_sheets(data), [Column("Player"), Column("Credits", required=False)])
    for row in table.rows:
        row["Player"].text, row["Credits"].whole_number(default=0)

Every fault is an `Unreadable`, whose message names the cause and, for a cell, where it is.
"""

from club.spreadsheets.cells import Cell, Sheet
from club.spreadsheets.files import MAX_BYTES, Unreadable, decode_text, read_limited
from club.spreadsheets.reading import read_sheets
from club.spreadsheets.tables import Column, Row, Table, find_table, fold, table_in
from club.spreadsheets.writing import CSV_TYPE, XLSX_TYPE, to_csv, to_xlsx
