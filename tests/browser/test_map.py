from itertools import product

from django.template import engines
from playwright.sync_api import expect

from realm.map.drawing.geometry import Layout
from realm.rules.grid import Stagger, hex_name
from realm.selectors import sight
from realm.selectors.map import drawn
from tests.browser.maps import on_screen

TWO_COUNTRIES = {
    "map": "h h h h f f f f h h h h\n" * 6 + "~ " * 12,
    "countries": {"Aster": {"land": ["B2", "D2"]}, "Bryn": {"land": ["K2", "I2"]}},
    "steps": [],
}


def test_a_liaison_taps_pinches_drags_and_types_their_way_round_the_map(realm_case, visit):
    page = visit(realm_case(TWO_COUNTRIES).liaisons["Aster"], "/realm/map/", has_touch=True)
    panel = page.locator("#hex-panel")
    page.wait_for_selector(".map.live")

    page.touchscreen.tap(*on_screen(page, "F6"))
    expect(panel).to_contain_text("F6 Forest")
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
    page.wait_for_url("**/*shade=swift")
    expect(page.locator("#events-1")).to_be_attached()
    expect(panel.get_by_role("heading", name="I2")).to_be_visible()


def test_the_picker_fills_a_forms_inputs_and_marks_what_is_typed(realm_case, visit):
    table = realm_case(TWO_COUNTRIES)
    form = engines["django"].from_string(
        """<meta charset="utf-8"><link rel="stylesheet" href="{% static 'css/site.css' %}"><form>
        {% include "realm/map/picker.html" with field="land" mode="many" most=13 %}
        <input name="land"><input name="via"><p data-wrong="A7"></p>
        <button type="button" data-pick="via" data-mode="route">Draw</button></form>"""
    )
    page = visit(None, "/sign-in/")
    body = form.render({"svg": drawn(sight.visible(table.actor("Aster")))})
    page.route("**/form/", lambda route: route.fulfill(body=body, content_type="text/html"))
    page.goto("/form/")
    page.wait_for_selector(".map.live")

    def tap(hexes):
        for at in hexes.split():
            page.mouse.click(*on_screen(page, at))

    def marked(kind):
        return page.locator(f".mark-{kind}").get_attribute("d").count("M")

    tap("F4 F5 E5 F5")
    expect(page.locator("[name=land]")).to_have_value("F4 E5")
    expect(page.get_by_text("2 of 13 chosen, F4 first.")).to_be_visible()
    page.locator("[name=land]").fill("c5 0405 5,5 Z99 what")
    assert (marked("chosen"), marked("first"), marked("wrong")) == (3, 1, 1)

    page.get_by_role("button", name="Draw").click()
    tap("D2 E2 E5")
    expect(page.locator("[name=via]")).to_have_value("D2 E2 E3 E4 E5")
    tap("E2 E4")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("[name=via]")).to_have_value("D2 E2 E3")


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
