"""The atlases of templates/tiles/keep.ini."""

from __future__ import annotations

import math

from dungeon import litter
from picture import CLEAR, SHADOW, TILE, Picture, flat, paint, prop, sheet, sprite
from shapes import banded, chance, scattered
from sheets import BLOB, depth_field, gaps, laid_out
from terrain import rock, water

# The light, middle and dark colour of each lock.
LOCKS = ("vut", "mji", "rpO")


def wall_top(joins: int) -> Picture:
    """Rock, with a row of coping stones wherever it ends."""
    depth = depth_field(joins, square=True)
    return banded(depth, [(8, sprite("coping")), (9, flat("k"))], flat("1"))


def wall_face(seed: int) -> Picture:
    """Two tiles high: coping, then courses of bricks that get darker toward the floor."""

    def pixel(x: int, y: int) -> str:
        course, down = divmod(y - 8, 4)
        brick, across = divmod((x + course % 2 * 4) % TILE, 8)
        if y < 8:
            return sprite("coping").repeated(x, y)
        if y in (8, 31) or down == 3 or across == 7:
            return "1" if y in (8, 31) else "2"
        is_whole = course % 2 == 0 or brick == 1
        if course in (0, 5) or (is_whole and chance(seed, course, brick) < 0.25):
            return "3"
        return "5" if down == 0 and across < 3 and course < 3 else "4"

    return paint(pixel, TILE, 2 * TILE)


def paving(seed: int, colors: str, width: int, height: int) -> Picture:
    """Slabs of one size. The colours are of their lit edge, two kinds of slab, and the joints."""
    lit, usual, worn, joint = tuple(colors)

    def pixel(x: int, y: int) -> str:
        (column, across), (row, down) = divmod(x, width), divmod(y, height)
        if across == width - 1 or down == height - 1:
            return joint
        if chance(seed, column, row) < 0.25:
            return worn
        return lit if down == 0 and across < width // 2 or chance(seed, x, y) < 0.015 else usual

    return paint(pixel)


def carpet(joins: int) -> Picture:
    motif = {1: "v", 2: "u", 8: "s"}
    middle = paint(lambda x, y: motif.get(int(abs(x - 7.5) + abs(y - 7.5)), "t"))
    bands = {1: CLEAR, 2: "a", 4: "s", 5: "e", 6: "d", 7: "s"}
    return banded(depth_field(joins, square=True), [(n, flat(bands[n])) for n in bands], middle)


def pool(joins: int) -> Picture:
    """Sunk into the floor, so its north side shows."""
    surface = water(joins % 4, "O", "p")
    if (0, -1) in gaps(joins):
        surface = surface.under(flat("3", TILE, 8)).under(flat("n", TILE, 3), 0, 8)
    bands = {1: "2", 3: "6", 4: "5", 5: "2"}
    return banded(depth_field(joins, 3), [(n, flat(bands[n])) for n in bands], surface)


def torchlight() -> Picture:
    """Three tiles by three, from a flame in the middle of the top row."""

    def pixel(x: int, y: int) -> str:
        reach = math.hypot(x - 23.5, (y - 14) * (1.6 if y < 14 else 0.8)) + (x + y) % 2
        return "Y" if reach < 15 else "X" if reach < 23 else CLEAR

    return paint(pixel, 3 * TILE, 3 * TILE)


def keep_atlas() -> Picture:
    sizes = ((16, 16), (16, 16), (8, 8), (8, 8), (16, 8), (8, 16))
    floors = [paving(seed + 3, "DCCB" if seed < 2 else "DCFB", *s) for seed, s in enumerate(sizes)]
    passages = [paving(seed, "CBFA", 8, 4 + 4 * (seed % 2)) for seed in range(2)]
    clear, coping = flat(CLEAR), paint(sprite("coping").repeated, 8, TILE)
    faces = [wall_face(seed) for seed in range(4)]
    faces[3] = faces[3].under(sprite("ivy"), 1, 8)
    hangings = [clear.under(sprite(name), x, 0) for name, x in (("torch", 5), ("banner", 3))]
    hangings += [hangings[1].recolored("ut", "oN"), clear.under(sprite("grating"), 3, 2)]
    things = "stairs-up stairs-down chest skeleton slime bat imp barrel crate pot".split()
    gate = clear.around(sprite("locked-gate"))
    return sheet(
        [
            [laid_out(BLOB, wall_top), sheet([faces, hangings], 4)],
            [laid_out(BLOB, carpet), torchlight()],
            [laid_out(BLOB, pool)],
            [
                *floors,
                *passages,
                scattered(rock(1), 2, [sprite("grit")]),
                rock(2),
                clear.under(coping, 8).under(flat("k", 1, TILE), 7),
                clear.under(flat(SHADOW, TILE, 5)),
                clear.under(flat(SHADOW, 3, TILE)),
                clear.under(sprite("cobweb")),
                clear.around(sprite("door-front")),
                clear.around(sprite("door-side")),
            ],
            [
                *map(prop, things),
                *(prop("big-key").recolored("vut", lock) for lock in LOCKS),
                *(gate.recolored("vut", lock) for lock in LOCKS),
            ],
            [*litter(), prop("tomb"), prop("brazier"), prop("stool"), prop("table", 2)],
        ]
    )


def keep_tall_atlas() -> Picture:
    """Sprites of 16x32, which stand in their lower half."""

    def standing(name: str) -> Picture:
        body = sprite(name).outlined()
        return flat(CLEAR, TILE, 2 * TILE).under(
            body.shadowed(), (TILE - body.width) // 2, 2 * TILE - 1 - body.height
        )

    shelves = standing("shelves")
    others = shelves.recolored("upy", "yzj")
    return sheet([[standing("column"), standing("statue"), shelves, others]], 4)
