"""The sheets that [autotile] reads, each from a function that draws one neighbourhood."""

from __future__ import annotations

import math
from collections.abc import Callable

from picture import CLEAR, TILE, Picture, flat, sheet
from shapes import Field

# Clockwise from north. Each is a bit of a neighbourhood, north the lowest.
NEIGHBOURS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))

BLOB = (
    (16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112),
    (17, 21, 85, 81, 29, 127, 253, 113, 31, 119, None, 245),
    (1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241),
    (0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193),
)
# These two hold the masks of shapes.py.
CORNERS = ((4, 3, 14, 6), (10, 7, 15, 13), (1, 9, 11, 12), (0, 2, 5, 8))
EDGES = ((4, 6, 14, 12), (5, 7, 15, 13), (1, 3, 11, 9), (0, 2, 10, 8))


def laid_out(layout: tuple[tuple[int | None, ...], ...], draw: Callable[[int], Picture]) -> Picture:
    rows = ([flat(CLEAR) if mask is None else draw(mask) for mask in row] for row in layout)
    return sheet(rows, len(layout[0]))


def gaps(joins: int) -> list[tuple[int, int]]:
    """The neighbours that do not join."""
    return [step for bit, step in enumerate(NEIGHBOURS) if not joins >> bit & 1]


def depth_field(joins: int, radius: float = 0, square: bool = False) -> Field:
    """How many pixels deep in its blob a point lies. Outer corners are rounded by `radius`."""
    missing = gaps(joins)
    bends = [(dx, dy) for dx, dy in missing if dx and dy and {(dx, 0), (0, dy)} <= {*missing}]

    def depth(x: int, y: int) -> float:
        across = {-1: x + 0.5, 0: 0, 1: TILE - x - 0.5}
        down = {-1: y + 0.5, 0: 0, 1: TILE - y - 0.5}
        ways = [(across[dx], down[dy]) for dx, dy in missing]
        found = [max(way) if square else math.hypot(*way) for way in ways]
        for dx, dy in bends:
            if across[dx] < radius and down[dy] < radius:
                found.append(radius - math.hypot(radius - across[dx], radius - down[dy]))
        return min(found, default=2 * TILE)

    return depth
