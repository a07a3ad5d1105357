"""The atlas of templates/tiles/ruins.ini."""

from __future__ import annotations

from picture import Picture, flat, paint, prop, sheet, sprite
from terrain import grass, water


def wall_top() -> Picture:
    """Two courses of capstones, which go on in any direction."""
    return paint(lambda x, y: sprite("capstones").repeated(x + 4 * (y // 8), y))


def wall_face() -> Picture:
    return paint(lambda x, y: sprite("bricks").repeated(x, y % 6 if y < 15 else 8))


def ruins_atlas() -> Picture:
    floor = sprite("flagstones")
    ground = [
        grass(1),
        grass(0).under(prop("bush", ink="g")),
        grass(0).around(sprite("oak").outlined("g")),
        wall_top(),
        wall_face(),
        floor,
        floor.under(sprite("moss"), 2, 3).under(sprite("rubble"), 6, 8),
        floor.under(prop("pillar")),
        water(1).under(flat(":", 16, 1)),
    ]
    return sheet([[*ground, *map(prop, ("hero", "stairs-down", "chest"))]], 12)
