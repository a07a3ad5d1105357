"""Each template and ready level at 1, 10, 100 and 1000 times its area."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

from harness import SOURCE, Bench, Run, Word, found, median_seconds, peak, table

FACTORS = [1, 10, 100, 1000]
SEEDS = 3
TIMEOUT_SECONDS = 100
MOST_FOR_A_STEP = 15

# Levels seen from the side only grow wider.
SIDE_VIEWS = {"side-view", "platformer", "cliffs"}

# Counts of what a level has once or twice at any size, and of what lies along a line.
FIXED_COUNTS = {"one-each", "stairs", "ends", "front-door", "bases", "relics", "castles", "temples"}
FIXED_COUNTS |= {"springs", "springs-and-mouths"}  # of rivers, and the number of areas stays
COUNTS_BY_SIDE = {"bridges", "barrels"}

# Keys that measure cells, and that must grow with the side of the map for a level to keep its form.
KEYS_BY_SIDE = {
    "arena": [("path rush-distance", "length")],
    "tavern": [("region yard", "x"), ("region yard", "y"), ("region middle", "y")],
}

Sections = dict[str, dict[str, str]]


def read_sections(path: Path) -> Sections:
    """The keys of one line each, with includes and overrides. Nameless sections are merged."""
    sections: Sections = {}
    keys: dict[str, str] = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if title := re.match(r"\[(.*?)\]", line):
            keys = sections.setdefault(title[1], {})
        elif entry := re.match(r"([\w-]+) *= *([^;]*)", line):
            keys[entry[1]] = entry[2].strip()
            if keys is sections.get("include"):
                sections |= read_sections(path.parent / keys["file"])
    return sections


def times(value: str, factor: float) -> str:
    return re.sub(r"\d+", lambda digits: str(round(int(digits[0]) * factor)), value)


def longer_side(side: int, factor: float) -> int:
    """Odd sides stay odd, and even ones even: symmetry and mazes depend on it."""
    return side + 2 * round(side * (factor - 1) / 2)


def enlarged(path: Path, factor: int) -> tuple[str, list[Word]]:
    """The size at `factor` times the area, and the options that scale the level to it."""
    sections = read_sections(path)
    width, height, *depth = map(int, sections["map"]["size"].split("x"))
    stretch = math.sqrt(factor)
    if path.stem in SIDE_VIEWS:
        size = f"{width * factor}x{height}"
    else:
        size = f"{longer_side(width, stretch)}x{longer_side(height, stretch)}"
    size += "".join(f"x{storeys}" for storeys in depth)
    scaled = [(title, key, stretch) for title, key in KEYS_BY_SIDE.get(path.stem, [])]
    for title, keys in sections.items():
        kind, _, name = title.partition(" ")
        is_total = kind == "count" and "%" not in keys["is"] and "per" not in keys
        if is_total and name not in FIXED_COUNTS:
            scaled.append((title, "is", stretch if name in COUNTS_BY_SIDE else factor))
    options: list[Word] = ["--size", size]
    for title, key, by in scaled:
        options += ["--set", f"{title}.{key}={times(sections[title][key], by)}"]
    return size, options


def measure_level(bench: Bench, path: Path, steps: list[float]) -> Iterator[list[str | float]]:
    """Adds the ratio of each step to `steps`, and stops at a size where most seeds fail."""
    seeds = bench.seeds or SEEDS
    timeout = f"{bench.timeout or TIMEOUT_SECONDS:g}"
    before: list[Run] = []
    for factor in FACTORS:
        size, options = enlarged(path, factor)
        runs = bench.generate(path, seeds, *options, "--threads", 1, "--timeout", timeout)
        seconds = median_seconds(runs)
        step = seconds / median_seconds(before) if before else math.nan
        yield [
            f"{path.parent.name}/{path.stem}",
            str(factor),
            size,
            f"{found(runs)} of {seeds}",
            seconds,
            step,
            peak(runs),
            peak(runs) / peak(before) if before else math.nan,
        ]
        if math.isinf(seconds):
            steps.append(math.inf)
            return
        if before:
            steps.append(step)
        before = runs


def growth(bench: Bench) -> None:
    paths = [*sorted(SOURCE.glob("templates/*.ini")), *sorted(SOURCE.glob("rules/*.ini"))]
    steps: list[float] = []
    table(
        "Larger levels, whole process on one thread",
        ["level", "area", "size", "maps", "median, s", "step", "MB", "step"],
        (
            row
            for path in paths
            if bench.wants(f"{path.parent.name}/{path.stem}")
            for row in measure_level(bench, path, steps)
        ),
    )
    if steps:
        bench.at_most("ten times the area, worst step", max(steps), MOST_FOR_A_STEP, "times")
