from realm.map.drawing.geometry import Layout
from realm.rules.grid import Stagger


def on_screen(page, at):
    x, y = Layout(Stagger.EVEN_COLUMNS).centre(at)
    return page.locator(".map-sheet").evaluate(
        """(sheet, [x, y]) => {
          const point = new DOMPoint(x, y).matrixTransform(sheet.getScreenCTM());
          return [point.x, point.y];
        }""",
        [x, y],
    )
