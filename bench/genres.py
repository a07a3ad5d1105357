"""Levels with areas, moves and quests, two of each genre: at their own size, and at ten times."""

import math
from pathlib import Path

from harness import SOURCE, Bench, Run, Word, found, median_cpu, table, worst_cpu
from scaling import MOST_FOR_A_STEP, longer_side, read_sections, times

SEEDS = 50
LARGE_SEEDS = 3
TIMEOUT_SECONDS = 10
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


def on_one_thread(
    bench: Bench, path: Path, seeds: int, timeout: float, *options: Word
) -> list[Run]:
    return bench.generate(path, seeds, *options, "--threads", 1, "--timeout", f"{timeout:g}")


def genres(bench: Bench) -> None:
    seeds = bench.seeds or SEEDS
    large_seeds = min(seeds, LARGE_SEEDS)
    timeout = bench.timeout or TIMEOUT_SECONDS
    maps: list[int] = []
    medians: list[float] = []
    worsts: list[float] = []
    steps: list[float] = []

    def row(path: Path) -> list[str | float]:
        runs = on_one_thread(bench, path, seeds, timeout)
        large = on_one_thread(bench, path, large_seeds, 3 * timeout, *enlarging(path))
        maps.append(found(runs))
        medians.append(median_cpu(runs))
        worsts.append(worst_cpu(runs))
        steps.append(median_cpu(large) / medians[-1])
        return [
            path.stem,
            f"{maps[-1]} of {seeds}",
            medians[-1],
            worsts[-1],
            f"{found(large)} of {large_seeds}",
            median_cpu(large),
            steps[-1],
        ]

    table(
        "Levels with areas and quests, processor time of the whole process on one thread",
        ["level", "maps", "median, s", "worst, s", "maps at 10 times", "median, s", "step"],
        (
            row(path)
            for folder in ("genres", "unseen-genres")
            for path in sorted((SOURCE / "tests/data" / folder).glob("*.ini"))
            if bench.wants(path.stem)
        ),
    )
    if maps:
        bench.all_of("genres: seeds that give a map", sum(maps), seeds * len(maps))
        bench.at_most("genres: slowest median", max(medians), 0.5, "s")
        bench.at_most("genres: slowest seed", max(worsts), 5, "s")
        bench.at_most("genres: worst step to ten times", max(steps), MOST_FOR_A_STEP, "times")
