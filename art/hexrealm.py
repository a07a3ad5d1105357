"""The atlas of templates/tiles/hexrealm.ini: hexagons of 28 by 32, with room above for peaks."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from picture import CLEAR, Picture, flat, paint, sheet, sprite
from shapes import chance

WIDTH, HEIGHT, MIDDLE = 28, 40, 24
# From the middle. Corner n is where side n starts.
CORNERS = ((0, -16), (14, -8), (14, 8), (0, 16), (-14, 8), (-14, -8))
SIDES = [complex(*CORNERS[n]) / 2 + complex(*CORNERS[(n + 1) % 6]) / 2 for n in range(6)]
SHORE = ((0.1, "o"), (0.24, "p"), (0.35, "q"), (0.4, "w"), (0.46, "e"), (0.6, "f"), (0.68, "j"))
RIVER = ((1.6, "p"), (2.7, "q"), (3.6, "j"))
ROAD = ((1.1, "e"), (1.9, "d"))

Bands = Sequence[tuple[float, str]]


def margins(x: int, y: int) -> list[float]:
    """For each side: 0 on it, and 1 in the middle."""
    x_, y_ = (x + 0.5 - WIDTH / 2) / 14, (y + 0.5 - MIDDLE) / 16
    return [1 - x_ / 2 + y_, 1 - x_, 1 - x_ / 2 - y_, 1 + x_ / 2 - y_, 1 + x_, 1 + x_ / 2 + y_]


def shares(distances: list[float]) -> list[float]:
    """How much each corner has to say at a point: its Wachspress coordinates."""
    pulls = [math.prod(distances[(n + on) % 6] for on in range(1, 5)) for n in range(6)]
    return [pull / sum(pulls) for pull in pulls]


SHARES = {
    (x, y): shares(margins(x, y))
    for x in range(WIDTH)
    for y in range(HEIGHT)
    if min(margins(x, y)) >= 0
}


def hexagon(pixel: Callable[[int, int], str]) -> Picture:
    return paint(lambda x, y: pixel(x, y) if (x, y) in SHARES else CLEAR, WIDTH, HEIGHT)


def band(value: float, bands: Bands, rest: str) -> str:
    return next((color for limit, color in bands if value < limit), rest)


def ground(land: Sequence[int], seed: int = 0) -> Picture:
    """Grass at those corners. A faint line runs along three sides."""

    def pixel(x: int, y: int) -> str:
        color = band(sum(SHARES[x, y][corner % 6] for corner in land), SHORE, "l")
        if color in "lo" and not {(x + 1, y), (x, y + 1)} <= SHARES.keys() and y > 15:
            return "j" if color == "l" else "O"
        is_marked = chance(x // 3, y, seed) < (0.06 if color == "l" else 0.012)
        return {"l": "L", "o": "p"}.get(color, color) if is_marked else color

    return hexagon(pixel)


def way(sides: Sequence[int], bands: Bands, end: complex = 0) -> Picture:
    """Between two sides it is a curve. Else it has a spoke from each."""
    ends = [SIDES[side % 6] for side in sides]
    curves = [(ends[0], ends[1])] if len(ends) == 2 else [(each, end) for each in ends]
    steps = [n / 20 for n in range(21)]
    nearest: dict[tuple[int, int], float] = {}
    for point in (a * (1 - t) ** 2 + b * t * t for a, b in curves for t in steps):
        point += complex(WIDTH / 2 - 0.5, MIDDLE - 0.5)
        for x in range(int(point.real) - 3, int(point.real) + 5):
            for y in range(int(point.imag) - 3, int(point.imag) + 5):
                nearest[x, y] = min(nearest.get((x, y), 9), abs(point - complex(x, y)))
    return hexagon(lambda x, y: band(nearest.get((x, y), 9), bands, CLEAR))


def planted(base: Picture, things: Sequence[tuple[Picture, int, int]]) -> Picture:
    """Each thing has the middle of its foot that far from the middle of the cell."""
    for thing, x, y in things:
        base = base.under(thing, (WIDTH - thing.width) // 2 + x, MIDDLE + y - thing.height)
    return base


def hexrealm_atlas() -> Picture:
    plains = [ground(range(6), seed) for seed in range(3)]
    oak, pine = (sprite(name).outlined("g") for name in ("oak", "pine"))
    peak, crag = (sprite(name).outlined("a") for name in ("peak", "crag"))
    hill, hut = sprite("hill").outlined("i"), sprite("hut").outlined("a")
    spots = ((0, -4), (-7, 3), (7, 4), (0, 12))
    woods = [
        planted(plains[0], [(tree, *spot) for tree, spot in zip(trees, spots)])
        for trees in ([oak] * 4, [pine] * 4, [pine, oak, oak, pine])
    ]
    rocky = plains[1].recolored("lL", "ji")
    yard = hexagon(lambda x, y: band(abs(complex(x - 13.5, y - 23.5)), ((12, "e"), (14, "d")), "."))
    huts = [(hut, 0, -1), (hut.recolored("vut", "qpO"), -7, 7), (hut.recolored("vut", "ydc"), 7, 9)]
    cells = [
        *plains,
        *(ground((), seed) for seed in range(3)),
        *woods,
        planted(rocky, [(crag, 4, -2), (peak, 0, 11)]),
        planted(rocky, [(peak, -2, 2), (crag, 5, 12)]),
        planted(plains[0], [(hill, -4, 0), (hill, 4, 8)]),
        planted(yard, huts),
        planted(yard, [(sprite("castle"), 0, 8)]),
        planted(flat(CLEAR, WIDTH, HEIGHT), [(sprite("ship").outlined(), 0, 6)]),
        planted(plains[2], [(sprite("ruin").outlined("2"), 0, 5)]),
    ]
    turns = range(6)
    coasts = [[ground(range(turn, turn + size)) for turn in turns] for size in range(1, 6)]
    rivers = [
        [way([turn + side for side in sides], RIVER) for turn in turns]
        for sides in ((0,), (0, 2), (0, 3))
    ]
    mouths = [way([turn], RIVER[:2], -SIDES[turn] * 0.45) for turn in turns]
    roads = [
        [way([turn + side for side in sides], ROAD) for turn in turns]
        for sides in ((0, 3), (0, 2), (0, 2, 4), (0, 2, 3), (0, 3, 4))
    ]
    groups = [*coasts, *rivers, mouths, *roads]
    return sheet([cells, *(groups[n] + groups[n + 1] for n in range(0, len(groups), 2))], 28)
