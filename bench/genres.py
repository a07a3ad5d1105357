"""Levels with areas, moves and quests, two of each genre: at their own size, and at ten times."""

import math
from pathlib import Path

from folders import DATA, TIMEOUT_SECONDS, measure_folders, on_one_thread
from harness import Bench, Word, found, median_cpu, table
from scaling import MOST_FOR_A_STEP, longer_side, read_sections, times

LARGE_SEEDS = 3
FACTOR = 10

# The keys that grow with the area, as --set names them. A bare section stands for its `is`.
BY_AREA = {
    "belfry": "area ledge, area hanging-chain, area blaze, count springs,"
    " path no-short-cut.length",
    "crypt": "area room, area dungeon.loops",
    "fire-country": "area crater, area pool, area snowfield, area copse, area lowland-copse,"
    " count camps",
    "four-bases": "area ridge, area lake, count mines",
    "lakeland": "area lake, area wood, count cabins",
    "museum-heist": "area beam, count cameras",
    "orbital-deck": "area cabin, area pressurised.loops",
    "palace-gardens": "area garden, count kiosks",
    "pirate-straits": "area island, area shoal, count ports, count wrecks",
    "platformer": "area landmass, area ladder-run, count hazards",
    "three-keys": "area cavern.cells, area cavern.loops",
    "village": "count doors, count chests",
    "vineyard": "area trellis, count taps, count scarecrows",
    "warehouse": "area rack",
}

# Those that grow with its side.
BY_SIDE = {
    "four-bases": "path rush-distance.length, path towers-are-a-march-away.length",
    "museum-heist": "area gallery.width, area gallery.height",
    "vineyard": "count press-houses, path carrying.length",
    "warehouse": "count doors, count crates, path picking-distance.length",
}

# Levels seen from the side grow only along their course.
STRETCHES = {"belfry": (1, FACTOR), "platformer": (FACTOR, 1)}


def enlarging(path: Path) -> list[Word]:
    sections = read_sections(path)
    width, height = map(int, sections["map"]["size"].split("x"))
    root = math.sqrt(FACTOR)
    across, down = STRETCHES.get(path.stem, (root, root))
    options: list[Word] = ["--size", f"{longer_side(width, across)}x{longer_side(height, down)}"]
    for names, factor in (BY_AREA[path.stem], FACTOR), (BY_SIDE.get(path.stem, ""), root):
        for name in filter(None, names.split(", ")):
            title, key = name.split(".") if "." in name else (name, "is")
            options += ["--set", f"{title}.{key}={times(sections[title][key], factor)}"]
    return options


def genres(bench: Bench) -> None:
    measured = measure_folders(bench, "genres", DATA / "genres", DATA / "unseen-genres")
    seeds = min(bench.seeds or LARGE_SEEDS, LARGE_SEEDS)
    timeout = 3 * (bench.timeout or TIMEOUT_SECONDS)
    steps: list[float] = []

    def row(path: Path) -> list[str | float]:
        large = on_one_thread(bench, path, seeds, timeout, *enlarging(path))
        steps.append(median_cpu(large) / median_cpu(measured[path]))
        return [path.stem, f"{found(large)} of {seeds}", median_cpu(large), steps[-1]]

    table(
        "The same levels at ten times their area",
        ["level", "maps", "median, s", "step"],
        map(row, measured),
    )
    if steps:
        bench.at_most("genres: worst step to ten times", max(steps), MOST_FOR_A_STEP, "times")
