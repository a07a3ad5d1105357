"""Folders of levels: how many seeds of each file give a map, and how soon."""

from collections.abc import Iterator
from pathlib import Path

from harness import (
    SOURCE,
    Bench,
    Run,
    Skipped,
    Word,
    found,
    median_cpu,
    peak,
    shared_folder,
    table,
    worst_cpu,
)

DATA = SOURCE / "tests/data"
SEEDS = 50
TIMEOUT_SECONDS = 10


def on_one_thread(
    bench: Bench, path: Path, seeds: int, timeout: float, *options: Word
) -> list[Run]:
    return bench.generate(path, seeds, *options, "--threads", 1, "--timeout", f"{timeout:g}")


def measure_folders(bench: Bench, what: str, *folders: Path) -> dict[Path, list[Run]]:
    """Prints a table for each folder, sets the targets for all together, and returns the runs."""
    seeds, timeout = bench.seeds or SEEDS, bench.timeout or TIMEOUT_SECONDS
    measured: dict[Path, list[Run]] = {}

    def rows(folder: Path) -> Iterator[list[str | float]]:
        for path in sorted(folder.glob("*.ini")):
            if bench.wants(path.stem):
                runs = measured[path] = on_one_thread(bench, path, seeds, timeout)
                slowest = max(range(seeds), key=lambda index: runs[index].cpu_seconds)
                yield [
                    path.stem,
                    f"{found(runs)} of {seeds}",
                    median_cpu(runs),
                    worst_cpu(runs),
                    str(slowest + 1),
                    peak(runs),
                ]

    for folder in folders:
        table(
            f"The levels of `{folder.name}`, processor time of the whole process on one thread,"
            f" with a timeout of {timeout:g} s",
            ["level", "maps", "median, s", "worst, s", "worst seed", "MB"],
            rows(folder),
        )
    if every := measured.values():
        bench.all_of(f"{what}: seeds that give a map", sum(map(found, every)), seeds * len(every))
        bench.at_most(f"{what}: slowest median", max(map(median_cpu, every)), 0.5, "s")
        bench.at_most(f"{what}: slowest seed", max(map(worst_cpu, every)), 5, "s")
    return measured


def hard_levels(bench: Bench) -> None:
    folder = shared_folder() / "scenarios/hard"
    if not folder.is_dir():
        raise Skipped(f"{folder} is missing; set INLAY_SHARED to the folder that has it")
    measure_folders(bench, "hard levels", folder)


def unseen_levels(bench: Bench) -> None:
    measure_folders(bench, "unseen levels", DATA / "unseen")


def grid_levels(bench: Bench) -> None:
    folders = DATA / "grids", DATA / "unseen-grids", DATA / "grid-levels"
    measure_folders(bench, "other grids", *folders)


def mixed_levels(bench: Bench) -> None:
    measure_folders(bench, "mixed levels", DATA / "unseen-mixed")
