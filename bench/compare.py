"""This build beside another, which INLAY_OTHER names. The two take turns, seed by seed."""

import math
import os
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from harness import SOURCE, Bench, Skipped, Word, table, tile_set
from maps import SETS

SET_SEEDS = 21
LEVEL_SEEDS = 50
TIMEOUT_SECONDS = 10

Case = tuple[str, Path, list[Word]]


def cpu_medians(bench: Bench, programs: list[Path], case: Case, seeds: int) -> list[float]:
    """Each program goes first for every other seed."""
    _, rules, options = case
    timeout = f"{bench.timeout or TIMEOUT_SECONDS:g}"
    command: list[Word] = ["generate", rules, *options, "--threads", 1, "--timeout", timeout]
    seconds: list[list[float]] = [[], []]
    for seed in range(1, seeds + 1):
        for side in (seed % 2, 1 - seed % 2):
            run = bench.run(programs[side], *command, "--seed", seed)
            seconds[side].append(run.cpu_seconds)
    return [median(own) for own in seconds]


def compare_cases(bench: Bench, what: str, cases: list[Case], seeds: int, most: float) -> None:
    programs = [bench.build / "inlay", Path(os.environ["INLAY_OTHER"])]
    ratios: list[float] = []

    def rows() -> Iterator[list[str | float]]:
        for case in cases:
            if bench.wants(case[0]):
                own, other = cpu_medians(bench, programs, case, seeds)
                ratios.append(math.inf if math.isinf(own) else own / other)
                yield [case[0], own * 1000, other * 1000, ratios[-1]]

    table(
        f"The {what} beside another build, CPU time on one thread, median of {seeds} seeds",
        ["work", "this, ms", "other, ms", "this / other"],
        rows(),
    )
    if ratios:
        bench.at_most(f"{what} against the other build, worst", max(ratios), most, "times")


def compare(bench: Bench) -> None:
    if not os.environ.get("INLAY_OTHER"):
        raise Skipped("set INLAY_OTHER to the `inlay` of another build")
    levels: list[Case] = [
        (f"{path.parent.name}/{path.stem}", path, ["-o", bench.scratch / "map.json"])
        for folder in ("rules", "templates")
        for path in sorted((SOURCE / folder).glob("*.ini"))
    ]
    compare_cases(bench, "levels", levels, bench.seeds or LEVEL_SEEDS, 1.5)
    sets: list[Case] = [
        (f"{name} at {size}", tile_set(name), ["--size", size, "-o", bench.scratch / "map.csv"])
        for size in ("256x256", "1024x1024")
        for name in SETS
    ]
    compare_cases(bench, "seven sets", sets, bench.seeds or SET_SEEDS, 1.1)
