"""A compass rose, and the stretch of open sea that has room for it."""

from realm.map.drawing.geometry import Layout, Point
from realm.map.drawing.svg import INK, PAPER, tag
from realm.rules.grid import Grid


def rose(x: float, y: float, radius: float, ink: str = INK, light: str = PAPER) -> str:
    points = (
        tag(
            "g",
            tag("path", d=f"M0 {-reach}l-9 {reach - 9}L0 0z", fill=light),
            tag("path", d=f"M0 {-reach}l9 {reach - 9}L0 0z", fill=ink),
            transform=f"rotate({turn})",
        )
        for reach, turns in ((44, range(45, 360, 90)), (68, range(0, 360, 90)))
        for turn in turns
    )
    return tag(
        "g",
        tag("circle", r=50),
        tag("circle", r=46, stroke_width=4, stroke_dasharray="1 5.02", stroke_linecap="butt"),
        tag("circle", r=42),
        *points,
        tag("circle", r=4, fill=light),
        tag("text", "N", y=-74, font_size=22, fill=ink, stroke="none"),
        stroke=ink,
        stroke_width=1.2,
        transform=f"translate({x:g} {y:g}) scale({radius / 90:.3f})",
    )


def open_water(grid: Grid, layout: Layout) -> Point | None:
    """The sea hex nearest a corner of the map that has no land within two hexes."""
    field = layout.field.grown(-125)

    def from_corner(at: str) -> int:
        x, y = layout.centre(at)
        across, down = min(x - field.left, field.right - x), min(y - field.top, field.bottom - y)
        return across + down if min(across, down) >= 0 else field.width + field.height

    for at in sorted(filter(grid.is_sea, grid.terrain), key=from_corner)[:200]:
        near = {far for beside in grid.neighbours(at) for far in grid.neighbours(beside)}
        if len(grid.neighbours(at)) == 6 and all(map(grid.is_sea, near)):
            return layout.centre(at)
    return None
