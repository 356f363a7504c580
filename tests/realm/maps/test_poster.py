import re

import pytest
from reportlab.pdfgen.canvas import Canvas

from realm.map.drawing.features import MapFeatures
from realm.map.drawing.poster import poster_svg
from realm.map.drawing.poster_pages import poster_pdf
from realm.map.drawing.terrain import NO_HEX, BaseMap, terrain_svg
from realm.map.painting import blank
from realm.rules.grid import Grid, Stagger


@pytest.mark.parametrize(("paper", "width", "pages"), [("A0", 3370, 1), ("Letter", 612, 20)])
def test_the_names_of_2500_hexes_are_legible(paper, width, pages, monkeypatch):
    grid = blank(50, 50, Stagger.EVEN_COLUMNS)
    svg = poster_svg(grid, BaseMap.of(grid), MapFeatures(), "Test Shire", "Today")
    enlargements, scale = [], Canvas.scale

    def record(canvas, x, y):
        if x == -y != 1:
            enlargements.append(x)
        scale(canvas, x, y)

    monkeypatch.setattr(Canvas, "scale", record)
    widths = re.findall(rb"/MediaBox \[ 0 0 (\d+)", poster_pdf(svg, paper))
    assert list(map(int, widths)) == [width] * pages
    name_size = float(re.search(r'data-hex-name-size="(.*?)"', svg)[1])
    assert name_size * min(enlargements) > 6.5


def test_long_names_are_whole(realm_case, marshall, client_for):
    country = "The Most Serene Republic of Upper Tarn"
    realm_case({"map": "h h h", "countries": {country: {"land": ["A1"]}}, "steps": []})
    client = client_for(marshall)
    assert "paper=Letter" in client.get("/realm/map/poster/").text
    label = "The Old Mill at the Crossing of the Seven Roads"
    named = Grid({"A1": "hills"}, labels={"A1": label})
    poster = " ".join(re.findall(r">([^<]+)</text>", client.get("/realm/map/poster.svg").text))
    assert poster.count(country) == 2
    assert label in " ".join(re.findall(r">([^<]+)</text>", terrain_svg(named)))


def test_a_place_with_no_hex_has_no_land_or_coast():
    sea = blank(5, 5, Stagger.ODD_ROWS)
    holed = Grid({at: kind for at, kind in sea.terrain.items() if at != "C3"}, sea.stagger)
    whole, gap = terrain_svg(sea), terrain_svg(holed)
    shores = [re.search(r'id="coast" d="(.*?)"', svg)[1].count("M") for svg in (whole, gap)]
    assert shores == [2, 2]  # The two that run round the outside of the frame.
    assert (NO_HEX in whole, NO_HEX in gap) == (False, True)
