"""The browser's half of vectors.yaml. The scripts are read from disk, so no site is started."""

from urllib.parse import urlsplit

import pytest

from tests.processes import ROOT
from tests.repeated_rules.vectors import each, each_battle


@pytest.fixture(scope="module")
def run(chromium):
    """`run(script, function, *values)` calls the function with the script's exports and values."""

    def serve(route):
        if path := urlsplit(route.request.url).path.strip("/"):
            route.fulfill(path=ROOT / "static/js" / path, content_type="text/javascript")
        else:
            route.fulfill(body="", content_type="text/html")

    page = chromium.new_page()
    page.route("**/*", serve)
    page.goto("http://park.test/")
    return lambda script, function, *values: page.evaluate(
        f"async (values) => ({function})(await import('/{script}'), ...values)", list(values)
    )


@each("hex_names", "typed, expected")
def test_a_hex_is_read_as_typed(run, typed, expected):
    read = """({ position, hexName }, typed) => {
        const place = position(typed);
        return place && [...place, hexName(...place)];
    }"""
    assert run("map/geometry.js", read, typed) == expected


@each("hexes", "stagger, at, centre, neighbours")
def test_a_hex_lies_among_its_neighbours(run, stagger, at, centre, neighbours):
    place = """({ Layout, position, hexName }, stagger, at) => {
        const layout = new Layout(stagger);
        const [[x, y], [column, row]] = [layout.centre(at), position(at)];
        const steps = [-2, -1, 0, 1, 2];
        const near = steps.flatMap((c) => steps.map((r) => hexName(column + c, row + r)));
        return [[x, y], layout.hexAt(x + 24, y - 24), near.filter((hex) => layout.adjoin(at, hex))];
    }"""
    assert run("map/geometry.js", place, stagger, at) == [centre, at, neighbours]


@each_battle
def test_a_side_is_held_to_its_allies_and_its_ship(run, battle):
    judge = """({ judge }, terms, ...sides) =>
        judge(terms, ...sides.map(([surcoats, allies]) => ({ surcoats, allies })))"""
    as_in_the_page = {name: "" if v is None else str(v) for name, v in battle["terms"].items()}
    for own, attackers, allowed, over in battle["rows"]:
        found = run("battle/muster.js", judge, as_in_the_page, own, attackers or own)
        assert found == {"allowed": allowed, "over": over}


@each("folded_names", "name, expected")
def test_a_name_is_folded_for_searching(run, name, expected):
    assert run("fold.js", "({ fold }, name) => fold(name)", name) == expected


@each("word_counts", "text, expected")
def test_an_incantations_words_are_counted(run, text, expected):
    assert run("magic/spellbook.js", "({ countWords }, text) => countWords(text)", text) == expected


@each("pools", "total, day, expected")
def test_magic_points_are_spent_and_replenished(run, total, day, expected):
    reckon = """({ reckon }, total, day) =>
        reckon(day.map(([kind, points]) => ({ kind, points })), total)"""
    pool = run("magic/pool.js", reckon, total, day)
    assert [pool["left"], pool["inLandEvent"]] == expected
