"""The atlases of templates/tiles/cliffs.ini."""

from __future__ import annotations

import math

from picture import CLEAR, TILE, Picture, flat, paint, sheet, sprite
from platformer import standing
from shapes import chance, scattered, wobble
from sheets import BLOB, depth_field, gaps, laid_out

VIEW = 20 * TILE
TALL = 4 * TILE

# The x and y of each far peak, the nearest first.
SUMMITS = ((365, 128), (150, 122), (560, 120), (455, 104), (40, 96), (250, 84))


def stony(x: int, y: int) -> str:
    """Rounded stones in earth. The texture repeats with each tile."""
    centres = ((3, 3), (11, 5), (6, 10), (14, 13))
    offsets = [((x - cx + 8) % TILE - 8, (y - cy + 8) % TILE - 8) for cx, cy in centres]
    (near, right, down), (far, _, _) = sorted((math.hypot(*to), *to) for to in offsets)[:2]
    return "b" if far - near < 0.9 else "G" if right + down < -1 else "c"


def earth(joins: int) -> Picture:
    """Stony at its surface and dark within, with turf on top."""
    depth, has_turf = depth_field(joins, 5), (0, -1) in gaps(joins)

    def pixel(x: int, y: int) -> str:
        deep, blades = depth(x, y), 5 + (0, 1, 2, 1, 0, 0, 1, 0)[x % 8]
        if deep < 0:
            return CLEAR
        if has_turf and y <= blades + 1:
            if deep < 1:
                return "g"
            return "m" if deep < 2 and y < 4 else "l" if y < blades - 1 else "jib"[y - blades + 1]
        if deep < 1:
            return "a"
        inward = deep + 2 * wobble(x, y, joins)
        if inward < 8 + 3 * has_turf:
            return stony(x, y)
        return {"G": "c" if inward < 13 else "H", "c": "H" if inward < 16 else "b"}.get(
            stony(x, y), "b"
        )

    return paint(pixel)


def crown(lobes: list[tuple[int, int, int]], colors: str) -> Picture:
    """Round lobes, from the back to the front, each lit from the upper left."""

    def pixel(x: int, y: int) -> str:
        for cx, cy, radius in reversed(lobes):
            if math.hypot(x - cx, y - cy) + wobble(x, y, radius) < radius:
                shade = math.hypot(x - cx + radius / 3, y - cy + radius / 2) / radius
                shade += 0.25 * (chance(x // 2, y // 2) - 0.5)
                return colors[sum(shade > limit for limit in (0.4, 0.85, 1.25))]
        return CLEAR

    return paint(pixel, TALL - 2, TALL - 2)


def tree(colors: str, lift: int) -> Picture:
    def bark(x: int, y: int) -> str:
        half = 2.5 + max(y - 56, 0) * 0.6
        return "Gcb"[(x > 29) + (x > 31)] if y > 30 and abs(x - 30.5) < half else CLEAR

    lobes = [(31, 12, 10), (21, 20, 9), (41, 20, 9), (16, 29, 7), (46, 29, 7), (37, 29, 9)]
    leaves = crown([(x, y + lift, r) for x, y, r in (*lobes, (25, 30, 8), (31, 21, 8))], colors)
    trunk = paint(bark, TALL - 2, TALL - 1).outlined("a")
    return flat(CLEAR, TALL, TALL).under(trunk).under(leaves.outlined("g"))


def fir() -> Picture:
    def pixel(x: int, y: int) -> str:
        (tier, down), right = divmod(y - 6, 12), x - 30.5
        if y >= 54:
            return "cb"[right > 0] if abs(right) < 2 else CLEAR
        half = 1 + 2.4 * tier + down * 0.75
        if y < 6 or abs(right) > half or (down == 11 and x % 3 == 0):
            return CLEAR
        return "h" if right > half / 3 or (tier and down < 2) else "ij"[right < -half / 2]

    return flat(CLEAR, TALL, TALL).under(paint(pixel, TALL - 2, TALL - 1).outlined("g"))


def cloud(lobes: list[tuple[int, int, int]]) -> Picture:
    puffs = crown(lobes, "wwwS")
    return paint(lambda x, y: puffs.at(x, y) if y < 60 else CLEAR, TALL, TALL)


def cliffs_tall_atlas() -> Picture:
    """Sprites of 64x64, which stand in the middle of their lowest row. The goal is at its left."""
    shrub = crown([(24, 58, 7), (38, 59, 6), (31, 55, 8)], "mljh").outlined("g")
    clouds = [
        cloud([(10, 58, 7), (52, 58, 7), (21, 53, 9), (42, 54, 8), (32, 50, 11)]),
        cloud([(18, 58, 6), (44, 58, 5), (27, 54, 8), (36, 56, 7)]),
    ]
    trees = [tree("mljh", 0), tree("Ljih", 10), tree("yvut", 6), fir()]
    flag = sprite("flagpole").outlined()
    goal = flat(CLEAR, TALL, TALL).under(flag, 4, TALL + 1 - flag.height)
    return sheet([[*trees, shrub, *clouds, goal]], 32)


def cliffs_view_atlas() -> Picture:
    """One sprite that repeats to the sides: the sky, mountains, and two lines of hills."""

    def wave(x: int, *terms: tuple[int, float]) -> float:
        return sum(size * math.sin(2 * math.pi * n * x / (2 * VIEW) + n) for n, size in terms)

    def column(x: int) -> str:
        offsets = [((x - at + VIEW) % (2 * VIEW) - VIEW, top) for at, top in SUMMITS]
        rough = wave(x, (29, 1.4), (47, 1))
        slopes = [(top + abs(right) * 0.75 + rough, right, top) for right, top in offsets]
        hills = 196 + wave(x, (2, 10), (5, 7)) - 3 * abs(wave(x, (40, 1)))
        woods = 238 + wave(x, (3, 9), (7, 4)) - 6 * abs(wave(x, (27, 1)))
        snow = 17 + wave(x, (53, 2.5), (31, 2))

        def pixel(y: int) -> str:
            if y > hills:
                return "W" if y > woods else "V"
            for ridge, right, top in slopes:
                if y > ridge:
                    is_lit = right < (y - top) / 5 + abs(y % 14 - 7) - 4
                    return ("6w" if y < top + snow else "UT")[is_lit]
            return "PQrR"[min((y + (x + y) % 2 * 6) // 48, 3)]

        return "".join(map(pixel, range(VIEW)))

    return Picture(tuple(map("".join, zip(*map(column, range(2 * VIEW))))))


def cliffs_atlas() -> Picture:
    clear = flat(CLEAR)
    pebble = sprite("boulder")
    buried = [
        scattered(clear, 1, [pebble.recolored("k123", "aacc")]),
        scattered(clear, 2, [sprite("grit").recolored("2k", "ca")] * 2),
        clear.around(sprite("stone").recolored("6543", "CBAA").outlined("a")),
        clear.around(sprite("bones").recolored("w65k", "DCBa")),
        clear.around(sprite("gem").outlined("a")),
    ]
    blades, bloom = clear.under(sprite("blades"), 1, 11), clear.under(sprite("blooms"), 2, 8)
    vine = clear.under(sprite("ivy"), 1, 0)
    things = [standing(name) for name in "hero spikes slime stone mushrooms".split()]
    things[2] = things[2].recolored("mLljih", "ZZzzxx")
    return sheet(
        [
            [laid_out(BLOB, earth)],
            [clear, flat("P"), paint(sprite("ladder").repeated), *things, *buried],
            [
                clear.around(sprite("coin").outlined("c")),
                blades,
                blades.mirrored(),
                bloom,
                bloom.mirrored().recolored("w", "Z"),
                vine,
                vine.mirrored(),
            ],
        ]
    )
