"""Scenarios with rules: the levels of rules/, and those that have no layout."""

import json

from harness import (
    SOURCE,
    Bench,
    Run,
    Word,
    expected,
    found,
    median_seconds,
    peak,
    table,
    worst_seconds,
)

SEEDS = 100

# The levels that are held to the tighter median.
FIRST_LEVELS = ["arena", "corridors", "dungeon", "island", "side-view", "tavern"]

SLOW_PROOF = "aperiodic-torus.ini"


def level(bench: Bench, name: str, seeds: int, *options: Word) -> list[Run]:
    return bench.generate(SOURCE / "rules" / f"{name}.ini", seeds, "--threads", 1, *options)


def levels(bench: Bench) -> None:
    runs = {
        path.stem: level(bench, path.stem, SEEDS)
        for path in sorted((SOURCE / "rules").glob("*.ini"))
    }
    table(
        f"Levels, {SEEDS} seeds each, whole process on one thread",
        ["level", "median, ms", "worst, ms", "failures", "MB"],
        (
            [
                name,
                median_seconds(own) * 1000,
                worst_seconds(own) * 1000,
                SEEDS - found(own),
                peak(own),
            ]
            for name, own in runs.items()
        ),
    )
    bench.all_of(
        "seeds of the levels that give a map", sum(map(found, runs.values())), SEEDS * len(runs)
    )
    slowest_first = max(median_seconds(runs[name]) for name in FIRST_LEVELS)
    bench.at_most(f"{', '.join(FIRST_LEVELS)}: slowest median", slowest_first, 0.1, "s")
    bench.at_most("all levels: slowest median", max(map(median_seconds, runs.values())), 0.5, "s")
    bench.at_most("all levels: slowest seed", max(map(worst_seconds, runs.values())), 10, "s")
    huge = level(bench, "corridors", 5, "--size", "512x512")
    bench.at_most("`corridors` at 512x512, worst of 5 seeds", worst_seconds(huge), 3, "s")


def proofs(bench: Bench) -> None:
    rows = []
    for folder in ("impossible", "mistakes"):
        for line in expected(folder):
            run = bench.inlay(
                "refute",
                SOURCE / "tests/data" / folder / line["file"],
                *("--json", "--no-fix", "--timeout", 0),
            )
            report = json.loads(run.output) if run.code == 0 else {}
            conflict = ", ".join(rule["section"] for rule in report.get("conflict", []))
            is_right = report.get("minimal", False) and conflict == line["conflict"]
            rows.append(
                (line["file"], report.get("method", "-"), "yes" if is_right else "no", run.seconds)
            )
    table("Proofs, whole process", ["scenario", "method", "expected and minimal", "s"], rows)
    bench.all_of(
        "impossible scenarios with the expected minimal conflict",
        sum(row[2] == "yes" for row in rows),
        len(rows),
    )
    bench.at_most(
        f"slowest proof but `{SLOW_PROOF}`",
        max(row[3] for row in rows if row[0] != SLOW_PROOF),
        2,
        "s",
    )
    bench.at_most(f"`{SLOW_PROOF}`", max(row[3] for row in rows if row[0] == SLOW_PROOF), 60, "s")
