"""The atlas of templates/tiles/borough.ini."""

from __future__ import annotations

from collections.abc import Callable

from isometric import Scene, courses, plain, with_marks
from picture import TILE, Painter, Picture, flat, sheet, sprite
from shapes import MASKS, STEPS, banded, corner_field
from terrain import grass

HEIGHT = 80
COBBLES = courses("EDD", 4, 4)
STONE = courses("655")


def lawn(variant: int = 0, cells: int = 1, turns: int = 0) -> Scene:
    return Scene(cells, turns).floor(grass(variant).repeated)


def street(mask: int) -> Scene:
    def pixel(x: int, y: int) -> str:
        depths = [
            (x - 7.5) * dx + (y - 7.5) * dy for bit, (dx, dy) in STEPS.items() if not mask & bit
        ]
        depth = max([*depths, min(abs(x - 7.5), abs(y - 7.5))])
        return "l" if depth > 7 else "C" if depth > 6 else COBBLES(x, y)

    return Scene().floor(pixel)


def pond(mask: int) -> Scene:
    limits = {0.3: "l", 0.38: "j", 0.5: "e", 0.62: "q", 0.85: "p"}
    bands = [(limit, flat(color)) for limit, color in limits.items()]
    return Scene().floor(banded(corner_field(mask, 0.08), bands, flat("p")).repeated)


def timbered(plaster: str) -> Painter:
    return lambda x, y: "c" if x % 9 in (0, 8) and x % 18 != 9 or y % 11 == 0 else plaster


def house(turns: int, storeys: int, wall: Painter, roof: str, gable: str) -> Scene:
    """Its door is in the south, on the western cell."""
    scene, height = lawn(0, 2, turns), 11 * storeys + 1
    panes = [(sprite("pane"), x, 3 + 11 * y) for x in (3, 12, 21) for y in range(storeys)]
    door = (sprite("house-door"), 2, height - 8)
    front = with_marks(wall, [door, *(pane for pane in panes if pane[1:] != (3, height - 9))])
    scene.box((3, 4, 0), (30, 30, height), wall, front, with_marks(wall, panes))
    scene.gable((1, 2, height - 1), (32, 32, height + 12), courses(roof, 5, 3), plain(gable))
    scene.box((21, 9, height), (25, 13, height + 15), plain("2"), courses("554", 3, 3))
    return scene


def church(turns: int) -> Scene:
    scene = lawn(0, 3, turns)
    lights = with_marks(STONE, [(sprite("loophole"), x, 5) for x in (4, 13, 22, 31, 40)])
    slates = courses("oON", 5, 3)
    scene.box((2, 6, 0), (46, 34, 18), STONE, lights)
    scene.gable((0, 4, 17), (48, 36, 33), slates, STONE)
    belfry = [(sprite("loophole"), 5, 3), (sprite("loophole"), 5, 16)]
    front = with_marks(STONE, [*belfry, (sprite("arch"), 3, 31)])
    scene.box((17, 33, 0), (31, 47, 42), STONE, front, with_marks(STONE, belfry))
    scene.spire((16, 32, 42), (32, 48, 64), slates)
    return scene


def market() -> Scene:
    scene = Scene(3).floor(courses("EED", 8, 8))
    for x, y, cloth in (2, 2, "u"), (34, 2, "p"), (2, 34, "y"):
        awning = with_marks(plain(cloth), [(flat("w", 2, 9), left, 0) for left in (1, 5, 9)])
        scene.box((x + 1, y + 2, 0), (x + 11, y + 10, 4), courses("vmc", 3, 3), plain("d"))
        for dx, dy in (1, 10), (10, 10), (10, 1):
            scene.box((x + dx, y + dy, 0), (x + dx + 1, y + dy + 1, 11), plain("c"), plain("c"))
        scene.gable((x, y, 11), (x + 12, y + 12, 15), awning, plain(cloth))
    scene.box((18, 18, 0), (31, 31, 3), with_marks(plain("6"), [(flat("q", 9, 9), 2, 2)]), STONE)
    scene.box((23, 23, 3), (26, 26, 11), plain("r"), plain("6"))
    return scene.stand(folk("u"), 40, 24).stand(folk("z"), 24, 40)


def folk(coat: str) -> Picture:
    rows = (".bb.", "bffb", ".ff.", "xxxx", "xxxx", "fxxf", ".22.", ".22.")
    return Picture(rows).recolored("x", coat).outlined()


def beds(crop: str) -> Scene:
    """A vegetable bed."""
    scene = lawn()
    for y in 3, 7, 11:
        scene.box((2, y, 0), (14, y + 2, 2), courses(crop, 3, 9), plain("c"))
    return scene


def building_rows(cells: int, *builders: Callable[[int], Scene]) -> list[list[Picture]]:
    """Each in its four turns, side by side."""
    scenes = [build(turns) for build in builders for turns in range(4)]
    return [
        [scene.sprite(HEIGHT, column, row) for scene in scenes for column in range(cells)]
        for row in range(cells)
    ]


def borough_atlas() -> Picture:
    tree, bush = sprite("tree").outlined("g"), sprite("bush").outlined("g")
    trees = [tree, tree.recolored("mjih", "fmji"), tree.recolored("mjihg", "yvuts")]
    sundries = [
        *map(lawn, (0, 1, 2, 4)),
        *(lawn().stand(each) for each in (*trees, bush)),
        beds("mjh"),
        beds("yed"),
        lawn().stand(sprite("barrel").outlined()),
        *(street(mask).stand(folk(coat)) for mask, coat in ((5, "p"), (10, "u"))),
        street(5).stand(sprite("lamp"), 2, 8),
        street(10).stand(sprite("lamp"), 8, 2),
    ]
    path = with_marks(grass(0).repeated, [(flat("E", 6, TILE), 5, 0)])
    steps = [Scene(1, turns).floor(path) for turns in range(2)]
    square = market()
    churches = building_rows(3, church)
    return sheet(
        [
            *(
                [scene.sprite(HEIGHT) for scene in row]
                for row in (map(street, MASKS), map(pond, MASKS), sundries, steps)
            ),
            *building_rows(
                2,
                lambda turns: house(turns, 1, timbered("f"), "edc", "f"),
                lambda turns: house(turns, 1, timbered("w"), "uvt", "w"),
            ),
            *building_rows(
                2,
                lambda turns: house(turns, 2, timbered("f"), "uut", "f"),
                lambda turns: house(turns, 2, courses("EED"), "443", "E"),
            ),
            *(
                [*churches[row], *(square.sprite(HEIGHT, column, row) for column in range(3))]
                for row in range(3)
            ),
        ],
        32,
    )
