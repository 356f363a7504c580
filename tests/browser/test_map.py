from itertools import product

from playwright.sync_api import expect

from realm.drawing.geometry import Layout
from realm.rules.grid import Stagger, hex_name
from tests.realm.small_realm import settle


def on_screen(page, at):
    x, y = Layout(Stagger.EVEN_COLUMNS).centre(at)
    return page.locator(".map-sheet").evaluate(
        """(sheet, [x, y]) => {
          const point = new DOMPoint(x, y).matrixTransform(sheet.getScreenCTM());
          return [point.x, point.y];
        }""",
        [x, y],
    )


def test_a_liaison_taps_pinches_drags_and_types_their_way_round_the_map(club, visit):
    aster, _ = settle()
    page = visit(aster.liaison, "/realm/map/", has_touch=True)
    panel = page.locator("#hex-panel")
    page.wait_for_selector(".map.live")

    page.touchscreen.tap(*on_screen(page, "F6"))
    expect(panel).to_contain_text("F6 Forest · Old Mill")
    expect(panel.get_by_role("link", name="Search this hex").first).to_contain_text("5,000 stones")
    assert page.locator(".mark-route").get_attribute("d").endswith("L360 455")
    assert page.url.endswith("?at=F6")
    panel.get_by_role("button", name="Close").click()

    touch, (x, y) = page.context.new_cdp_session(page), on_screen(page, "F4")
    apart = on_screen(page, "G4")[0] - x
    for kind, reach in (("touchStart", 30), ("touchMove", 60), ("touchMove", 90), ("touchEnd", 0)):
        fingers = [{"x": x + side * reach, "y": y} for side in (-1, 1) if reach]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(page.locator(".map-marks text").get_by_text("F4")).to_be_attached()
    assert round((on_screen(page, "G4")[0] - on_screen(page, "F4")[0]) / apart) == 3

    x, y = on_screen(page, "F4")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 80, y, steps=4)
    page.mouse.up()
    assert abs(on_screen(page, "F4")[0] - (x - 80)) <= 1
    expect(panel).to_be_hidden()

    page.mouse.click(*on_screen(page, "G4"))
    for key in ("ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(panel.get_by_role("link", name="Declare war on Bryn").first).to_be_visible()

    page.get_by_label("Shading").select_option("swift")
    expect(page.locator("#events-1")).to_be_attached()
    expect(panel.get_by_role("heading", name="I2")).to_be_visible()


def test_the_browser_finds_the_hexes_that_the_server_draws(club, visit):
    page = visit(None, "/sign-in/")
    module = page.locator("script[src$='js/site.js']").get_attribute("src")
    for stagger in Stagger:
        layout, places = Layout(stagger), product((-27, -1, 0, 1, 2, 26, 27), (-2, -1, 0, 1, 2))
        cases = {
            (x + dx * 0.9, y + dy * 0.9): hex_name(*place)
            for place in places
            for (x, y), (dx, dy) in product([layout.point(place)], layout.corners)
        }
        found = page.evaluate(
            """async ([module, stagger, points]) => {
              const layout = new (await import(module)).Layout(stagger);
              return points.map((point) => layout.hexAt(...point));
            }""",
            [module.replace("site.js", "map/geometry.js"), stagger.value, list(map(list, cases))],
        )
        assert found == list(cases.values())
