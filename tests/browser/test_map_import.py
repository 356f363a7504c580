from playwright.sync_api import expect

from realm.services.map_changes import current_map


def test_the_marshall_says_which_column_is_which(visit, marshall, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    file = tmp_path / "karte.csv"
    file.write_bytes(b"Feld;Art;Ort;Notiz\n0101;forest;Tann;x\n0102;sea;;\n0201;hills;;\n")
    page = visit(marshall, "/realm/map/source/")
    page.get_by_label("Map file").set_input_files(file)
    page.get_by_role("button", name="Preview it").click()

    expect(page.get_by_role("heading", name="Which column is which?")).to_be_visible()
    page.get_by_label("Hex", exact=True).select_option(label="“Feld”")
    page.get_by_label("Terrain", exact=True).select_option(label="“Art”")
    page.get_by_role("button", name="Read it this way").click()

    expect(page.get_by_text("Left out 2 columns: “Ort” and “Notiz”.")).to_be_visible()
    page.get_by_text("Change what is read").click()
    page.get_by_label("Name", exact=True).select_option(label="“Ort”")
    page.get_by_role("button", name="Read it this way").click()

    expect(page.get_by_text("Left out 1 column: “Notiz”.")).to_be_visible()
    page.get_by_label("How the hexes lie").select_option("odd_rows")
    page.get_by_role("button", name="Use this map").click()
    expect(page.get_by_text("The Realm Map is saved")).to_be_visible()
    assert current_map().terrain == {"A1": "forest", "A2": "sea", "B1": "hills"}
    assert current_map().labels == {"A1": "Tann"}
