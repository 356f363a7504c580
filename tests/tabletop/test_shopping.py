from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from club.refusals import Refusal
from club.spreadsheets import to_xlsx
from tabletop import selectors
from tabletop.rules.prices import read_pence, write_pence
from tests.club.helpers import form_in, send

SHOPPING = "/tabletop/shopping/"


def upload(browser, data):
    file = SimpleUploadedFile("prices.csv", data)
    page = reverse("tabletop:import_prices")
    shown = browser.post(page, {"file": file}).context
    return browser.post(page, shown["form"].data | {"import": shown["columns"]}, follow=True)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("24", "24d"),
        ("1½d", "1½d"),
        ("¼ d", "¼d"),
        ("1 3/4", "1¾d"),
        ("1,5", "1½d"),
        ("0.25", "¼d"),
        ("1,800d", "1,800d"),
        ("1 800", "1,800d"),
        ("1.800,50", "1,800½d"),
        ("300d +", "300d"),
        ("1.1", "1.1d"),
        ("0", "0d"),
        ("2.5E-01", "¼d"),
    ],
)
def test_prices_are_read_as_people_write_them(text, written):
    assert write_pence(read_pence(text)) == written


@pytest.mark.parametrize(
    "text", ["×2", "-3", "1.800", "£2", "1/0", "nan", "1e9", "9" * 60, "2 3", ""]
)
def test_a_doubtful_price_is_refused(text):
    with pytest.raises(Refusal):
        read_pence(text)


def test_h38_mark_ups_compound_on_a_shopping_list(gm, browser):
    for key in ("a", "a", "b"):
        browser.post(SHOPPING, {"item": "Beef", "pence": "1½", "once": key})
    line = selectors.purchases(gm).get()
    assert line.quantity == 2
    terms, page = (
        {"quantity": 3, "salted": 100, "black_market": 900},
        f"{SHOPPING}lines/{line.uid}/",
    )
    assert "30" in str(browser.post(page, terms | {"chandler": 31}).context["form"].errors)
    assert "117d" in browser.post(page, terms | {"chandler": 30}, follow=True).text
    browser.post(page, {"remove": 1})
    assert not selectors.purchases(gm)


@pytest.mark.parametrize(
    "data",
    [
        "Fair\r\nName;Cost (d);Source\r\nFood;;\r\nBière;1,5;Inn\r\nTotal;1,5;\r\n".encode(
            "cp1252"
        ),
        to_xlsx(
            {
                "Notes": [["By the reeve"]],
                "Prices": [["Vendor", "Item", "Price"], ["Inn", "Bière", 1.5]],
            }
        ),
    ],
    ids=["a French CSV", "a workbook"],
)
def test_an_imported_list_replaces_the_starter_list(gm, browser, data):
    upload(browser, data)
    assert [(p.item, p.pence, p.vendor) for p in selectors.prices(gm)] == [
        ("Bière", Decimal("1.5"), "Inn")
    ]


def test_a_bad_row_is_named_and_the_old_list_kept(gm, browser):
    upload(browser, b"Item,Price\nAle,1\n")
    assert "Row 3, column B (Price)" in upload(browser, b"Item,Price\nMead,2\nFish,lots\n").text
    assert [price.item for price in selectors.prices(gm)] == ["Ale"]


def test_a_downloaded_list_imports_as_it_was(gm, browser):
    upload(browser, "Item,Price,Unit\n=Ale,¼,/pt\nArms,5000,\nOdd,1.13,\n".encode())
    listed = selectors.own_prices(gm).values_list("item", "pence", "unit")
    first, data = list(listed.all()), browser.get(reverse("tabletop:export_prices")).content
    upload(browser, b"Item,Price\nMead,2")
    upload(browser, data)
    assert (len(first), list(listed)) == (3, first)


def test_a_line_that_was_left_open_does_not_undo_a_later_change(gm, browser):
    browser.post(SHOPPING, {"item": "Beef", "pence": "2", "once": "a"})
    lines = selectors.purchases(gm)
    page = reverse("tabletop:purchase", args=[lines.get().uid])
    first, second = (form_in(browser.get(page), "Save") for _ in "12")
    browser.post(SHOPPING, {"item": "Beef", "pence": "2", "once": "b"})
    send(browser, first, salted=50)
    assert (lines.get().quantity, lines.get().salted) == (2, 50)
    told = send(browser, second, salted=10)
    assert lines.get().salted == 50
    send(browser, form_in(told, "Save"))
    assert (lines.get().quantity, lines.get().salted) == (2, 10)
