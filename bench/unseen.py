"""Levels that the generator was not written for: how many seeds give a map, and how soon."""

from pathlib import Path

from harness import (
    SOURCE,
    Bench,
    Run,
    found,
    median_seconds,
    peak,
    shared_folder,
    table,
    worst_seconds,
)

SEEDS = 50
TIMEOUT_SECONDS = 10


def measure_folder(bench: Bench, what: str, folder: Path) -> None:
    if not folder.is_dir():
        print(f"\nSkipped the {what}: {folder} is missing; see INLAY_SHARED")
        return
    seeds = bench.seeds or SEEDS
    timeout = f"{bench.timeout or TIMEOUT_SECONDS:g}"

    def row(path: Path) -> list[str | float]:
        runs = bench.generate(path, seeds, "--threads", 1, "--timeout", timeout)
        every.append(runs)
        slowest = max(range(seeds), key=lambda index: runs[index].seconds)
        return [
            path.stem,
            f"{found(runs)} of {seeds}",
            median_seconds(runs),
            worst_seconds(runs),
            str(slowest + 1),
            peak(runs),
        ]

    every: list[list[Run]] = []
    table(
        f"The {what}, whole process on one thread, with a timeout of {timeout} s",
        ["level", "maps", "median, s", "worst, s", "worst seed", "MB"],
        (row(path) for path in sorted(folder.glob("*.ini")) if bench.wants(path.stem)),
    )
    if every:
        bench.all_of(f"{what}: seeds that give a map", sum(map(found, every)), seeds * len(every))
        bench.at_most(f"{what}: slowest median", max(map(median_seconds, every)), 0.5, "s")
        bench.at_most(f"{what}: slowest seed", max(map(worst_seconds, every)), 5, "s")


def hard_levels(bench: Bench) -> None:
    measure_folder(bench, "hard levels", shared_folder() / "scenarios/hard")


def unseen_levels(bench: Bench) -> None:
    measure_folder(bench, "unseen levels", SOURCE / "tests/data/unseen")
