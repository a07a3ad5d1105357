"""The atlas of templates/tiles/castle.ini. An unturned tile has its walls north and west."""

from __future__ import annotations

from collections.abc import Callable

from isometric import Scene, courses, plain, with_marks
from picture import Painter, Picture, flat, sheet, sprite
from terrain import grass

HEIGHT = 48
STONE = courses("655", 8, 4)
CAP = plain("6")
PAVING = courses("554", 8, 8)
BOARDS = courses("ddG", 16, 4)
SHINGLES = courses("uvt", 4, 3)
WINDOW = with_marks(STONE, [(sprite("loophole"), 6, 4)])
DOOR = with_marks(STONE, [(sprite("arch"), 4, 5)])


def room(turns: int, north: Painter | None, west: Painter | None = None) -> Scene:
    scene = Scene(1, turns).floor(BOARDS)
    if north:
        scene.box((0, 0, 0), (16, 2, 16), CAP, north, north, STONE)
    if west:
        scene.box((0, 0, 0), (2, 16, 16), CAP, STONE, STONE, west)
    return scene


def stairs(turns: int) -> Scene:
    scene = room(turns, STONE, STONE)
    for step in range(6):
        scene.box((2, 2, 0), (11, 14 - 2 * step, 2.5 * (step + 1)), plain("w"), plain("5"))
    return scene


def landing(turns: int) -> Scene:
    scene = room(turns, STONE, STONE)
    scene.face((2, 2, 0.1), (10, 0, 0), (0, 12, 0), lambda x, y: "654321"[y // 2])
    return scene


def battlement(turns: int, walls: int) -> Scene:
    scene = Scene(1, turns).floor(PAVING)
    for wall in range(walls):
        scene.turns = (turns - wall) % 4
        parapet(scene, 0, 0)
    return scene


def parapet(scene: Scene, y: int, z: int) -> None:
    scene.box((0, y, z), (16, y + 2, z + 3), CAP, CAP)
    for left, right in (0, 2), (6, 10), (14, 16):
        scene.box((left, y, z + 3), (right, y + 2, z + 6), plain("w"), CAP)


def roof(turns: int, walls: int) -> Scene:
    """It rises for one cell from each wall, and is flat beyond."""
    scene = Scene(1, turns)
    if walls == 0:
        scene.face((0, 0, 20), (16, 0, 0), (0, 16, 0), courses("tts", 8, 8))
    if walls == 1:
        scene.face((16, 16, 20), (-16, 0, 0), (0, -16, -20), SHINGLES)
    if walls == 2:
        scene.face((16, 16, 20), (-16, 0, 0), (0, -16, -20), SHINGLES, lambda s, t: s <= t)
        scene.face((16, 0, 20), (0, 16, 0), (-16, 0, -20), SHINGLES, lambda s, t: 1 - s <= t)
    return scene


def yard(variant: int = 0, turns: int = 0) -> Scene:
    return Scene(1, turns).floor(grass(variant).repeated)


def rampart(turns: int, front: Painter = STONE) -> Scene:
    scene = yard(0, turns)
    scene.box((0, 4, 0), (16, 12, 12), PAVING, front, front, STONE)
    parapet(scene, 4, 12)
    parapet(scene, 10, 12)
    return scene


def in_turns(*builders: Callable[[int], Scene]) -> list[Scene]:
    return [build(turns) for build in builders for turns in range(4)]


def castle_atlas() -> Picture:
    gate = with_marks(STONE, [(sprite("portcullis"), 3, 2)])
    carpet = with_marks(plain("y"), [(flat("t", 10, 10), 1, 1)])
    hall, dining = room(0, None), room(0, None)
    hall.face((2, 2, 0.1), (12, 0, 0), (0, 12, 0), carpet)
    dining.box((3, 5, 0), (13, 11, 4), plain("e"), plain("b"))
    chest = sprite("chest").outlined()
    rows = [
        in_turns(
            lambda turns: room(turns, WINDOW),
            lambda turns: room(turns, DOOR),
            lambda turns: room(turns, WINDOW, STONE),
            lambda turns: room(turns, WINDOW, WINDOW).stand(chest, 9, 9),
        ),
        in_turns(
            lambda turns: room(turns, DOOR, STONE),
            lambda turns: room(turns, WINDOW, DOOR),
            stairs,
            landing,
        ),
        in_turns(
            lambda turns: battlement(turns, 1),
            lambda turns: battlement(turns, 2),
            lambda turns: roof(turns, 1),
            lambda turns: roof(turns, 2),
        ),
        [
            room(0, None),
            hall,
            dining,
            battlement(0, 0),
            battlement(0, 0).stand(sprite("pennant").outlined()),
            roof(0, 0),
            rampart(0),
            rampart(1),
            rampart(0, gate).stand(sprite("pennant").outlined(), 8, 8, 18),
            *map(yard, (0, 1, 2, 4)),
            yard().stand(sprite("tree").outlined("g")),
            yard().stand(sprite("well").outlined()),
        ],
    ]
    return sheet(([scene.sprite(HEIGHT) for scene in row] for row in rows), 32)
