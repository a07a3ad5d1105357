"""The atlases of templates/tiles/realm.ini."""

from __future__ import annotations

import math

from overworld import village, yard
from picture import CLEAR, SHADOW, TILE, Picture, flat, paint, prop, sheet, sprite
from shapes import (
    EAST,
    NORTH,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    WEST,
    banded,
    chance,
    corner_field,
    scattered,
    track_field,
    wobble,
)
from sheets import BLOB, CORNERS, EDGES, depth_field, laid_out
from terrain import grass, water

TALL = 3 * TILE

# The colours from the sea at 0 to the land at 1, each up to its level.
BEACH = {0.1: CLEAR, 0.26: "q", 0.31: "r", 0.37: "w", 0.45: "e", 0.76: "f", 0.84: "j"}


def bands_of(limits: dict[float, str]) -> list[tuple[float, Picture]]:
    return [(limit, flat(color)) for limit, color in limits.items()]


def shallows(joins: int) -> Picture:
    depth = depth_field(joins, 15)
    return banded(
        lambda x, y: depth(x, y) + 1.5 * wobble(x, y, joins) + (x + y) % 2,
        bands_of({10: "p", 15: "o"}),
        flat("O"),
    )


def beach(mask: int) -> Picture:
    """It is clear on both sides, where the sea and the grass show."""
    return banded(corner_field(mask, 0.11), bands_of(BEACH), flat(CLEAR))


def dune(seaward: int, inland: int) -> Picture:
    """Two tiles by two. It widens a straight beach that faces north by so many pixels."""
    straight = corner_field(SOUTH_EAST | SOUTH_WEST, 0.11)

    def pixel(x: int, y: int) -> str:
        swell = math.sin(math.pi * (x + 0.5) / (2 * TILE)) ** 2
        moved = min(y + seaward * swell, TILE) if y < TILE else max(y - inland * swell, TILE)
        level = straight((x + 8) % TILE, round(moved) - 8)
        return next((color for limit, color in BEACH.items() if level < limit), CLEAR)

    return paint(pixel, 2 * TILE, 2 * TILE)


def undergrowth(mask: int) -> Picture:
    return banded(corner_field(mask, 0.15), bands_of({0.25: CLEAR, 0.55: "j"}), flat("i"))


def scree(mask: int) -> Picture:
    stones = scattered(flat("C"), mask, [sprite("grit").recolored("2k", "DB")] * 2)
    return banded(corner_field(mask, 0.2), bands_of({0.15: CLEAR, 0.42: "j"}), stones)


def stream(mask: int) -> Picture:
    """A straight stretch swings to either side."""
    distance = track_field(mask, 0.5, 8)

    def swung(x: int, y: int) -> float:
        if mask not in (NORTH | SOUTH, EAST | WEST):
            return distance(x, y)
        along, across = (y, x) if mask & NORTH else (x, y)
        return abs(across - 7.5 - 1.2 * math.sin(math.pi * (along + 0.5) / TILE) ** 2)

    return banded(swung, bands_of({2.4: "p", 4.4: "q", 5.2: "r", 6.4: "i"}), flat(CLEAR))


def mouth() -> Picture:
    """Where a river from the west breaks through the beach."""

    def pixel(x: int, y: int) -> str:
        aside = abs(y - 7.5) - x * x / 12
        return CLEAR if x > 6 or aside > 5.2 else "p" if abs(y - 7.5) < 2.4 else "q"

    return paint(pixel)


def road(mask: int) -> Picture:
    return banded(track_field(mask, 0.6, 8), bands_of({2.1: "e", 3.1: "d"}), flat(CLEAR))


def field(crop: str) -> Picture:
    """Two tiles wide, in the colours of a crop and its furrows."""
    rows = paint(lambda x, y: crop[2 if y % 3 == 2 else chance(x, y) < 0.2], 27, 11)
    return flat(CLEAR, 2 * TILE).around(rows.outlined("c").outlined("j"))


def mountain(width: int, height: int, snow: int, seed: int) -> Picture:
    """Lit from the left, with a ridge that zigzags down from the peak."""

    def jag(y: int, kind: int) -> float:
        knot, share = divmod(y / 4, 1)
        low, high = chance(seed, kind, int(knot)), chance(seed, kind, int(knot) + 1)
        return (low + (high - low) * share - 0.5) * min(y, 5)

    def pixel(x: int, y: int) -> str:
        right, half = x - (width - 1) / 2, 0.8 + (width / 2 - 2) * y / height
        foot = height - 1 - 5 * (2 * right / width) ** 2 - 1.5 * chance(seed, x // 2)
        if not -half + jag(y, 0) * 0.7 <= right <= half + jag(y, 1) * 0.7 or y > foot:
            return CLEAR
        is_lit = right < jag(y, 2) + y / 9
        is_gully = y > 5 and abs(abs(right) - half * 0.55 - jag(y, 3 + is_lit) * 0.8) < 0.9
        if y < snow + 4 * chance(seed, 9, x // 2) - 2 and snow:
            return "6w"[not is_gully] if is_lit else "UT"[not is_gully]
        if is_lit:
            return "C" if is_gully or y > foot - 2 else "E" if right > jag(y, 2) - 2 else "D"
        return "A" if is_gully else "B"

    body = paint(pixel, width, height)
    lined = body.outlined("a")
    # The foot has no outline, so it merges with what it stands on.
    return paint(
        lambda x, y: body.at(x - 1, y - 1) if body.at(x - 1, y - 2) != CLEAR else lined.at(x, y),
        lined.width,
        lined.height,
    )


def group(*members: tuple[Picture, int, int]) -> Picture:
    """Each with its foot so far to the right of the middle of the cell, and above its bottom."""
    ground = flat(CLEAR, TALL, TALL)
    for body, right, up in members:
        ground = ground.under(body, (TALL - body.width) // 2 + right, TALL - body.height - up)
    return ground


def realm_tall_atlas() -> Picture:
    """Sprites of 48x48, which stand in the middle of their lowest row."""
    oak, pine = (sprite(name).outlined("g").shadowed() for name in ("oak", "pine"))
    lime, gold = oak.recolored("mjih", "mLji"), oak.recolored("mjih", "yvut")
    pairs = ((oak, oak), (lime, oak), (oak, lime), (oak, gold), (pine, pine), (pine, pine))
    woods = [
        group((back, 4 - 7 * (n % 2), 7), (front, 6 * (n % 2) - 3, n % 3))
        for n, (back, front) in enumerate(pairs)
    ]
    peaks = [group((mountain(44, 34 + n * 2, 12 + n, n), 0, 0)) for n in range(3)]
    crags = [group((mountain(30 + n, 19 + n, 0, 7 + n // 2), n - 2, 0)) for n in (0, 2, 4)]
    return sheet([woods, [*peaks, *crags]], 18)


def realm_shelf() -> Picture:
    """A mask, which is bright where land may be."""

    def pixel(x: int, y: int) -> str:
        right, down = (x - 59.5) / 60, (y - 41.5) / 42
        turn = math.atan2(down, right)
        coast = 0.91 + 0.035 * math.sin(9 * turn + 1) + 0.025 * math.sin(23 * turn)
        return "w" if abs(right) ** 3 + abs(down) ** 3 < coast**3 else "k"

    return paint(pixel, 120, 84)


def realm_atlas() -> Picture:
    clear, daisy = flat(CLEAR), sprite("daisy")
    flowers = [scattered(clear, n, [daisy.recolored("w", c)] * 2) for n, c in enumerate("wwZy")]
    waves = [scattered(clear, n, [sprite("wave").recolored("p", "o")] * n) for n in (1, 2)]
    bridge = clear.around(sprite("bridge")).under(flat(SHADOW, 10, 2), 3, 13)
    heath = [scattered(clear, n, [sprite("tuft").recolored("j", "i")] * 3) for n in (1, 2)]
    castle = yard().under(prop("castle", 2, 2))
    reef = clear.around(sprite("stone").outlined("2").outlined("r"))
    dunes = [dune(6, 0), dune(4, 5), dune(0, 7)]
    upright = paint(lambda x, y: clear.around(sprite("bridge")).at(y, x))
    spring = banded(track_field(0, 1), bands_of({3: "p", 5.5: "q", 6.5: "r"}), clear)
    hill = clear.around(sprite("hill").outlined("j"))
    return sheet(
        [
            [laid_out(BLOB, shallows), laid_out(CORNERS, beach)],
            [
                laid_out(CORNERS, undergrowth),
                laid_out(CORNERS, scree),
                laid_out(EDGES, stream),
                laid_out(EDGES, road),
            ],
            [*map(grass, range(8)), *flowers, *waves, water(0, "O"), hill],
            [
                mouth(),
                spring,
                bridge,
                prop("tower"),
                prop("ruin", ink="2"),
                prop("ship"),
                prop("oak", ink="g"),
                prop("pine", ink="g"),
                prop("bush", ink="g"),
                prop("stone", ink="2"),
                field("yfd"),
                field("mLj"),
                field("cGb"),
            ],
            [castle, village(), village().mirrored(), upright, *heath, reef, *dunes],
        ]
    )
