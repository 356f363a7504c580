"""Cheapest ways across the map. Where two ways tie, each step takes the first hex."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heapify, heappop, heappush

from realm.rules.grid import Grid, Hex, position

Cost = Callable[[Hex], int | None]
"""The points to enter a hex, or None where it is closed."""


def _spread(
    origins: Iterable[Hex], steps: Callable[[Hex], Iterable[tuple[Hex, int]]]
) -> Iterator[tuple[Hex, int]]:
    """Dijkstra: each hex that can be reached and its cost, cheapest first, then by position."""
    frontier = [(0, position(at), at) for at in origins]
    heapify(frontier)
    best = {at: 0 for _, _, at in frontier}
    while frontier:
        points, _, at = heappop(frontier)
        if points > best[at]:
            continue
        yield at, points
        for beside, step in steps(at):
            if beside not in best or points + step < best[beside]:
                best[beside] = points + step
                heappush(frontier, (points + step, position(beside), beside))


def costs_from(grid: Grid, starts: Iterable[Hex], cost: Cost) -> dict[Hex, int]:
    """The points from the nearest start to every hex that can be reached."""

    def onward(at: Hex) -> Iterator[tuple[Hex, int]]:
        return ((n, step) for n in grid.neighbours(at) if (step := cost(n)) is not None)

    return dict(_spread(starts, onward))


def costs_to(
    grid: Grid, target: Hex, is_start: Callable[[Hex], bool], cost: Cost
) -> Iterator[tuple[Hex, int]]:
    """The points to the target from each start and each open hex, nearest first."""

    def backward(at: Hex) -> Iterator[tuple[Hex, int]]:
        if (step := cost(at)) is not None:
            yield from (
                (n, step) for n in grid.neighbours(at) if is_start(n) or cost(n) is not None
            )

    return _spread([target], backward)


def cheapest(
    grid: Grid, target: Hex, is_start: Callable[[Hex], bool], cost: Cost
) -> tuple[Hex, ...] | None:
    """The start, then each hex entered. It searches from the target, so it stops early."""
    to_go: dict[Hex, int] = {}
    for at, points in costs_to(grid, target, is_start, cost):
        to_go[at] = points
        if is_start(at):
            break
    else:
        return None
    way = [at]
    while at != target:
        at = next(
            beside
            for beside in grid.neighbours(at)
            if beside in to_go and cost(beside) == to_go[at] - to_go[beside]
        )
        way.append(at)
    return tuple(way)
