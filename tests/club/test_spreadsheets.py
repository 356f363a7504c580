import datetime
import io
import zipfile
from datetime import date

import openpyxl
import pytest

from club.spreadsheets import Column, Sheet, Unreadable, find_table, read_sheets, to_csv, to_xlsx

COLUMNS = [Column("Player", ["Name"]), Column("Stones"), Column("Country", required=False)]
CLEAN = "Player,Stones\nZoë,75000\nRené,12\n"


def players(data):
    rows = find_table(read_sheets(data), COLUMNS).rows
    return [(row["Player"].text, row["Stones"].whole_number()) for row in rows]


def cell(*values):
    return Sheet("Roster", dict(enumerate(([value] for value in values), 1))).cell(1, 1)


def zipped(**files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return out.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        *(
            CLEAN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252", "macroman")
        ),
        *(CLEAN.replace(",", mark).encode() for mark in (";", "\t", "|", " , ")),
        *(CLEAN.replace("\n", end).encode() for end in ("\r\n", "\r", "\n\n", ",,\n,,,\n")),
        "Roster, 2026\n\n PLAYER ;Notes;stones (now)\nZoë;a, b;75,000\nRené\xa0;;12,0".encode(),
        'sep=;\nStones;Name\n75.000;"Zoë"\nStones;Name\n12;René'.encode(),
        to_xlsx(
            {"Notes": [["Hello"]], "Roster": [["Player", "Stones"], ["Zoë", 75e3], ["René", 12]]}
        ),
    ],
    ids=lambda data: "",
)
def test_files_as_people_save_them_read_as_clean_ones(data):
    assert players(data) == [("Zoë", 75000), ("René", 12)]


@pytest.mark.parametrize(
    "text", ["75,000", "75.000", "75 000", "75'000", "75,000.00", "75.000,00", "7.5E+04", "$75,000"]
)
def test_thousands_are_read_in_any_spelling(text):
    assert cell(text).whole_number() == 75000


@pytest.mark.parametrize("value", ["7.5", "7,50", "1,2,3", "lots", "9" * 30, "", 1.234, "0.500"])
def test_what_is_not_a_whole_number_is_refused_with_its_place(value):
    with pytest.raises(Unreadable, match="Roster, row 1, column A: "):
        cell(value).whole_number()


@pytest.mark.parametrize(
    "text",
    [
        *("2026-05-25", "25/5/2026", "5/25/26", "25.05.2026", "25-May-26", "20260525", "46167"),
        *("Monday, May 25th, 2026", "2026-05-25T00:00:00Z", "5/25/2026 12:00 AM"),
    ],
)
def test_dates_are_read_in_any_spelling(text):
    assert cell(text).date() == date(2026, 5, 25)


def test_an_ambiguous_date_follows_its_neighbours_or_is_refused():
    assert cell("01/02/2026", "25/02/2026").date() == date(2026, 2, 1)
    assert cell("01/02/2026", "02/25/2026").date() == date(2026, 1, 2)
    with pytest.raises(Unreadable, match="day or the month first"):
        cell("01/02/2026").date()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x01", "not text"),
        (b"Player,Coins\nAda,1", "No column is headed Stones"),
        (b"Player,Stones,stones\nAda,1,2", "second column is headed Stones"),
        (b'Player,Stones\n"Ada,1\nBo,2\n', "Line 2 has a quotation mark"),
        (b"Title\n\nPlayer,Stones\nAda,x", r"Row 4, column B \(Stones\): “x” is not a number"),
        (to_xlsx({"Roster": [["Player"]]})[:-40], "damaged"),
        (zipped(mimetype="ods"), "not an XLSX"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        players(data)


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(Unreadable, match="50 MB"):
        read_sheets(zipped(sheet=bytes(51 * 2**20)))


def test_a_formula_with_no_saved_value_is_not_read_as_blank():
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Ada", "=1+1"])
    book.save(out)
    with pytest.raises(Unreadable, match="B1 holds a formula"):
        read_sheets(out.getvalue())


def test_text_never_becomes_a_formula_and_reads_back_unchanged():
    texts = ["=1+1", "+1", "-1", "@A1", "'=1", "'tis", "a;=1"]
    assert to_csv([[*texts, -5]]).decode("utf-8-sig") == (
        "'=1+1,'+1,'-1,'@A1,''=1,'tis,a;\u200b=1,-5\r\n"
    )
    book = to_xlsx({"A/B": [texts]})
    assert {cell.data_type for cell in openpyxl.load_workbook(io.BytesIO(book)).active[1]} == {"s"}
    for data in (book, to_csv([texts, "abcdefg"])):
        assert read_sheets(data)[0].rows[1] == texts


def test_every_kind_of_value_reads_back_from_the_rows_of_a_workbook():
    texts = ["=1+1", "007", " a & b ", "</t></is></c><c><f>1</f>", "<r>x</r>", "a\r\nb", "Łucja 李"]
    day, moment = datetime.date(2030, 6, 1), datetime.datetime(2030, 6, 1, 9, 30)
    row = [*texts, "bell\a", None, 1, True, -2.5, day, moment.replace(tzinfo=datetime.UTC)]
    written = to_xlsx({"One": [["Head"], row], "Empty": [], "Two": [["Head"], ["last"]]})
    book = openpyxl.load_workbook(io.BytesIO(written))
    midnight = datetime.datetime(2030, 6, 1)
    read = [*texts, "bell", None, 1, True, -2.5, midnight, moment]
    assert [cell.value for cell in book["One"][2]] == read
    assert "".join(cell.data_type for cell in book["One"][2]) == "ssssssssnnbndd"
    assert list(book["Two"].values) == [("Head",), ("last",)]


def test_a_cell_merged_down_a_column_is_in_each_of_its_rows():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in (["Player", "Stones", "Country"], ["Ada", 1, "Avalon"], ["Bo", 2], ["Cy", 3]):
        book.active.append(row)
    book.active.merge_cells("C2:C3")
    book.save(out)
    rows = find_table(read_sheets(out.getvalue()), COLUMNS).rows
    assert [row["Country"].text for row in rows] == ["Avalon", "Avalon", ""]


@pytest.mark.parametrize("text", ["1,00", "75,00", "120,0000", "120.0000", "1200,000", "$75,00"])
def test_a_separator_that_may_be_misplaced_is_refused(text):
    with pytest.raises(Unreadable, match=r"row 1, column A: .* in the wrong place"):
        cell(text).whole_number()


def test_two_noughts_after_a_dot_are_decimals_unless_the_sheet_groups_thousands_by_dots():
    assert [cell(text).whole_number() for text in ("75.00", "75,0", "7500,00")] == [75, 75, 7500]
    with pytest.raises(Unreadable, match="full stop in the wrong place"):
        Sheet("", {1: ["75.00"], 2: ["40.000"]}).cell(1, 1).whole_number()


def test_chosen_columns_are_read_whatever_their_headings_and_the_rest_are_named():
    rows = {1: ["Title"], 2: ["Who", "Age"], 3: ["Zoë", "30", "12", "x"]}
    table = find_table([Sheet("", rows, chosen={"Player": 1, "Stones": 3})], COLUMNS)
    assert [(row.text("Player"), row.text("Stones")) for row in table.rows] == [("Zoë", "12")]
    assert table.left_out == ["“Age”", "column D"]


def test_a_stray_control_code_is_dropped_but_a_file_full_of_them_is_damaged():
    assert players(b"Player,Stones,Notes\nKit,12,tall \x1c oak") == [("Kit", 12)]
    with pytest.raises(Unreadable, match="damaged"):
        players(b"Player,Stones\nKit,12\n" + b"\x01\x02" * 9)


def test_a_terminals_colour_codes_do_not_become_part_of_a_name():
    with pytest.raises(Unreadable, match="line 2 has a control code"):
        players(b"Player,Stones\n\x1b[32mKit\x1b[0m,12")


@pytest.mark.parametrize("text", ["4 Sep 2027", "Sept. 4, 2027", "04-Sep-27", "4 September 2027"])
def test_a_months_name_may_be_shortened(text):
    assert cell(text).date() == date(2027, 9, 4)
