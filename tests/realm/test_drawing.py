import re
from itertools import product
from math import dist
from xml.etree.ElementTree import fromstring

import pytest
from reportlab.pdfbase.pdfmetrics import getFont

from club import pdf
from club.models import Country
from realm.map.drawing import countries, geometry
from realm.map.drawing.features import Arms, MapFeatures
from realm.map.drawing.geometry import Layout
from realm.map.drawing.overlay import map_svg
from realm.map.drawing.poster import poster_svg
from realm.map.drawing.poster_pages import poster_pdf
from realm.map.drawing.terrain import BaseMap, terrain_svg
from realm.rules.grid import Grid, Stagger, Terrain, hex_name
from realm.rules.records import Holding, Ship
from realm.rules.reference import Asset, AssetKind

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = '<b>"R&D"</b>'
PLACES = list(product(range(-2, 5), repeat=2))


def patchwork(stagger=Stagger.EVEN_COLUMNS, size=8, **names):
    kinds = list(Terrain)
    places = product(range(1, size + 1), repeat=2)
    return Grid({hex_name(c, r): kinds[(c // 2 + r // 3) % 5] for c, r in places}, stagger, **names)


def dangling(svg):
    return set(re.findall(r'(?:href="|url\()#([\w-]+)', svg)) - set(re.findall(r' id="(.*?)"', svg))


@pytest.mark.parametrize("stagger", Stagger)
def test_hexes_share_a_side_on_the_sheet_exactly_when_they_adjoin(stagger):
    layout = Layout(stagger)

    def corners(place):
        x, y = layout.point(place)
        return {(x + dx, y + dy) for dx, dy in layout.corners}

    for one, other in product(PLACES, repeat=2):
        assert (len(corners(one) & corners(other)) == 2) == (other in stagger.around(one))


@pytest.mark.parametrize("stagger", Stagger)
def test_a_ring_of_hexes_has_an_outer_border_and_an_inner_one(stagger):
    layout = Layout(stagger)
    centre = layout.point((3, 3))
    hole, outer = sorted(layout.outline(map(layout.point, stagger.around((3, 3)))), key=len)

    assert (len(hole), len(outer)) == (6, 18)
    assert min(dist(centre, corner) for corner in geometry.inset(hole, 5)) > 44
    assert max(dist(centre, corner) for corner in geometry.inset(outer, 5)) < 103


@pytest.mark.parametrize("stagger", Stagger)
def test_a_point_near_a_corner_belongs_to_its_own_hex(stagger):
    layout = Layout(stagger)
    for (x, y), (dx, dy) in product(map(layout.point, PLACES), layout.corners):
        assert layout.nearest(x + dx * 0.9, y + dy * 0.9) == (x, y)


@pytest.mark.parametrize(
    "grid",
    [Grid(), Grid({"W-B-3": Terrain.SEA}), Grid({"A1": Terrain.HILLS, "Z40": Terrain.SEA})],
    ids=["empty", "one hex", "far apart"],
)
def test_an_odd_map_is_drawn_and_printed(grid):
    svg = poster_svg(grid, BaseMap.of(grid), MapFeatures(), "", "")

    assert not dangling(svg)
    assert poster_pdf(svg).startswith(b"%PDF")


def test_a_larger_map_adds_elements_only_for_its_coordinates():
    small, large = (len(list(fromstring(terrain_svg(patchwork(size=n))).iter())) for n in (8, 58))

    assert large - small == 4 * 50


def test_names_stay_text():
    grid = patchwork(regions={"B2": AWKWARD})
    scene = MapFeatures(
        arms={1: Arms(AWKWARD, "gold", "star")},
        holdings={"C3": Holding(at="C3", owner=1)},
        hex_names={"A1": AWKWARD + "\0"},
    )

    root = fromstring(poster_svg(grid, BaseMap.of(grid), scene, AWKWARD, ""))

    written = [text.text.strip().lower() for text in root.iter(f"{SVG}text") if text.text]
    assert written.count(AWKWARD.lower()) == 5
    assert not list(root.iter(f"{SVG}b"))


def test_no_building_is_drawn_over_the_name_of_its_hex():
    grid = patchwork()
    scene = MapFeatures(
        arms={1: Arms("Vale", "gold", "star")},
        holdings={"C3": Holding(at="C3", owner=1, mine=100)},
        hex_names={"C3": "Old Wood"},
    )
    on_map = map_svg(BaseMap.of(grid), scene)
    poster = poster_svg(grid, BaseMap.of(grid), scene, "Shire", "")

    assert on_map.index("#draw-mine") < on_map.index(">Old Wood<")
    assert poster.index("#draw-mine") < min(poster.index(">Old Wood<"), poster.index(">C3<"))


def test_every_colour_emblem_and_new_asset_has_its_drawing():
    assets = {k: Asset(key=f"new-{k}", name=k, kind=k, cost=1, events=1) for k in AssetKind}
    arms = dict(
        enumerate(
            Arms("Vale", colour, Country.Emblem.values[n % 11])
            for n, colour in enumerate(Country.Colour.values)
        )
    )
    grid = patchwork()
    holdings = {
        at: Holding(at=at, owner=owner, structure="structure", settlement="settlement", mine=0)
        for owner, at in zip(arms, grid.terrain, strict=False)
    }
    ships = [Ship(id="s", owner=0, asset="ship", at="H1")]
    scene = MapFeatures(arms=arms, assets=assets, holdings=holdings, ships=ships)

    svg = map_svg(BaseMap.of(grid), scene)

    assert not dangling(svg)
    assert [svg.count(f'href="#draw-{k}"') for k in (*AssetKind, "mine")] == [12, 12, 1, 12]
    assert poster_pdf(poster_svg(grid, BaseMap.of(grid), scene, "Shire", "")).startswith(b"%PDF")


@pytest.mark.parametrize(
    ("name", "font"),
    [
        ("Þórður Łęcka Ștefan Ġużè Nguyễn", pdf.TEXT),
        ("Zoe\N{COMBINING DIAERESIS} Ελένη Їжак Љубица", pdf.TEXT),
        ("Անահիտ", pdf.FALLBACK),
        ("ნინო", pdf.FALLBACK),
    ],
)
def test_a_pdf_has_a_font_for_each_european_alphabet(name, font):
    assert pdf.font_for(name) == font
    assert all(ord(letter) in getFont(font).face.charToGlyph for letter in pdf.printable(name))


def test_a_countrys_name_keeps_clear_of_its_pictures():
    layout = Layout.of(patchwork(size=9))
    places = [place for place in product(range(2, 9), repeat=2) if dist(place, (5, 5)) < 2.3]
    capitol = layout.point((5, 5))

    drawn = countries.name(
        layout, Arms("Vale", "gold", "star"), tuple(map(layout.point, places)), (capitol,)
    )

    text = fromstring(f"<g>{drawn}</g>").find("text")
    assert text.text == "Vale"
    assert 35 < abs(float(text.get("y")) - capitol[1]) < 105
