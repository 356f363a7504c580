from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from club.spreadsheets import to_xlsx
from tabletop import selectors


def test_a_price_list_is_previewed_and_its_columns_can_be_changed(gm, browser):
    page, own = reverse("tabletop:import_prices"), selectors.own_prices(gm)
    data = to_xlsx({"Fair": [["Goods", "Town", "Village"], ["Rope", 4, 2]], "Old": [["Gone"]]})
    asked = browser.post(page, {"file": SimpleUploadedFile("prices.xlsx", data)})
    assert '<option value="1" selected>“Goods”' in asked.text
    assert "Choose the column that holds the Price." in asked.text
    sent = asked.context["form"].data | {"Price": 2}
    assert "chosen twice" in browser.post(page, sent | {"Unit": 2}).text
    shown = browser.post(page, sent)
    assert "Sheets not read: “Old”." in shown.text
    assert "Columns not read: “Village”." in shown.text
    changed = browser.post(page, sent | {"Price": 3, "import": shown.context["columns"]})
    assert "upload it again" in browser.post(page, {"packed": "cut short"}, follow=True).text
    assert not own.exists()
    browser.post(page, sent | {"Price": 3, "import": changed.context["columns"]})
    assert [(price.item, price.pence) for price in own] == [("Rope", 2)]
