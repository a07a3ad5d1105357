"""Isometric sprites, built from flat faces. A cell is 16 units a side, and 32 by 16 pixels."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from picture import CLEAR, SHADE, SHADOW, TILE, Painter, Picture

# East, south and up.
Point = tuple[float, float, float]
Clip = Callable[[float, float], bool]


def plain(color: str) -> Painter:
    return lambda x, y: color


def courses(colors: str, length: int = 6, height: int = 4) -> Painter:
    """Stones or shingles in rows: their colour, that of some among them, and that of the joints."""

    def pixel(x: int, y: int) -> str:
        x += y // height % 2 * length // 2
        if y % height == height - 1 or x % length == length - 1:
            return colors[2]
        return colors[(x // length * 3 + y // height * 2) % 5 == 0]

    return pixel


def with_marks(ground: Painter, marks: Sequence[tuple[Picture, int, int]]) -> Painter:
    """Doors and windows on a wall, each with its top left corner."""

    def pixel(x: int, y: int) -> str:
        for mark, left, top in marks:
            if mark.at(x - left, y - top) != CLEAR:
                return mark.at(x - left, y - top)
        return ground(x, y)

    return pixel


class Scene:
    """A square of cells, turned clockwise. The light comes from the south."""

    def __init__(self, cells: int = 1, turns: int = 0) -> None:
        self.cells, self.turns = cells, turns
        self.pixels: dict[tuple[int, int], tuple[float, str, float, float]] = {}

    def turned(self, point: Point, size: float = 0) -> Point:
        x, y, z = point
        for _ in range(self.turns):
            x, y = size - y, x
        return x, y, z

    def put(self, pixel: tuple[int, int], color: str, point: Point) -> None:
        old = self.pixels.get(pixel)
        if color not in (CLEAR, SHADOW) and (old is None or old[0] <= sum(point)):
            self.pixels[pixel] = (sum(point), color, point[0], point[1])

    def face(
        self, corner: Point, right: Point, down: Point, look: Painter, clip: Clip | None = None
    ) -> None:
        """From its top left corner, as seen from outside. `clip` gets shares of its sides."""
        (x, y, z), u, v = self.turned(corner, self.cells * TILE), *map(self.turned, (right, down))
        (ox, oy), (ux, uy), (vx, vy) = ((a - b, (a + b) / 2 - c) for a, b, c in ((x, y, z), u, v))
        area = ux * vy - uy * vx
        if area <= 0:
            return
        is_dark = u[1] < 0 and v[2] != 0
        width, height = (max(abs(each) for each in side) for side in (u, v))
        columns, rows = (0, ux, vx, ux + vx), (0, uy, vy, uy + vy)
        for row in range(math.floor(oy + min(rows)), math.ceil(oy + max(rows))):
            for column in range(math.floor(ox + min(columns)), math.ceil(ox + max(columns))):
                dx, dy = column + 0.5 - ox, row + 0.5 - oy
                s, t = (dx * vy - dy * vx) / area, (dy * ux - dx * uy) / area
                if 0 <= s < 1 and 0 <= t < 1 and (clip is None or clip(s, t)):
                    color = look(int(s * width), int(t * height))
                    at = (x + s * u[0] + t * v[0], y + s * u[1] + t * v[1], z + s * u[2] + t * v[2])
                    self.put((column, row), SHADE[color] if is_dark else color, at)

    def floor(self, look: Painter) -> Scene:
        size = self.cells * TILE
        self.face((0, 0, 0), (size, 0, 0), (0, size, 0), look)
        return self

    def box(self, low: Point, high: Point, top: Painter, *sides: Painter) -> None:
        """Its sides are south, north, and east and west. The last that is given serves the rest."""
        (x, y, z), (far_x, far_y, far_z) = low, high
        south, north, ends = (*sides, sides[-1], sides[-1])[:3]
        down = (0, 0, z - far_z)
        self.face((x, y, far_z), (far_x - x, 0, 0), (0, far_y - y, 0), top)
        self.face((x, far_y, far_z), (far_x - x, 0, 0), down, south)
        self.face((far_x, y, far_z), (x - far_x, 0, 0), down, north)
        self.face((far_x, far_y, far_z), (0, y - far_y, 0), down, ends)
        self.face((x, y, far_z), (0, far_y - y, 0), down, ends)

    def gable(self, low: Point, high: Point, tiles: Painter, ends: Painter) -> None:
        """A roof whose ridge runs east, with its ends a little within it."""
        (x, y, z), (far_x, far_y, top) = low, high
        half, down = (far_y - y) / 2, z - top
        self.face((x, y + half, top), (far_x - x, 0, 0), (0, half, down), tiles)
        self.face((far_x, y + half, top), (x - far_x, 0, 0), (0, -half, down), tiles)
        self.face((far_x - 2, far_y, top), (0, -2 * half, 0), (0, 0, down), ends, is_in_peak)
        self.face((x + 2, y, top), (0, 2 * half, 0), (0, 0, down), ends, is_in_peak)

    def spire(self, low: Point, high: Point, tiles: Painter) -> None:
        (x, y, z), (far_x, _, top) = low, high
        half = (far_x - x) / 2
        for dx, dy in (1, 0), (0, 1), (-1, 0), (0, -1):
            corner = (x + half - dx * half, y + half - dy * half, top)
            right, down = (2 * dx * half, 2 * dy * half, 0), (-dy * half, dx * half, z - top)
            self.face(corner, right, down, tiles, is_in_peak)

    def stand(self, picture: Picture, x: float = 8, y: float = 8, z: float = 0) -> Scene:
        """A picture that faces the viewer, with the middle of its foot at that point."""
        x, y, z = self.turned((x, y, z), self.cells * TILE)
        left, top = int(x - y) - picture.width // 2, int((x + y) / 2 - z) + 2 - picture.height
        for row, line in enumerate(picture.rows):
            for column, color in enumerate(line):
                self.put((left + column, top + row), color, (x, y, z + picture.height - row + 4))
        return self

    def sprite(self, height: int, column: int = 0, row: int = 0) -> Picture:
        """What stands on one cell, so that cells which are drawn from the back make the whole."""
        left, top = TILE * (column - row - 1), TILE * (column + row + 2) // 2 - height

        rows = [[CLEAR] * 2 * TILE for _ in range(height)]
        for (x, y), (_, color, *ground) in self.pixels.items():
            if 0 <= x - left < 2 * TILE and 0 <= y - top < height:
                if [min(max(at // TILE, 0), self.cells - 1) for at in ground] == [column, row]:
                    rows[y - top][x - left] = color
        return Picture(tuple(map("".join, rows)))


def is_in_peak(across: float, down: float) -> bool:
    return abs(2 * across - 1) <= down
