"""Plain tile maps: the public tile sets, beside other generators, and threads."""

import math
from dataclasses import dataclass
from statistics import median

from harness import (
    SOURCE,
    Bench,
    Word,
    found,
    geometric_mean,
    least,
    median_seconds,
    peak,
    table,
    tile_set,
    worst_seconds,
)

SETS = ["castle", "circles", "circuit", "floorplan", "knots", "rooms", "summer"]
HARD_SETS = ["pill-mortal", "vilenes"]


@dataclass(frozen=True)
class Result:
    """Of one set at one size. Times are in seconds."""

    name: str
    bits: float
    bits_megabytes: float
    links: float
    links_megabytes: float
    whole: float
    peer_name: str
    peer: float


def size_of(side: int) -> list[Word]:
    return ["--size", f"{side}x{side}"]


def solve(bench: Bench, name: str, side: int, engine: str, seeds: int) -> tuple[float, float]:
    run = bench.run(
        bench.build / "bench/solve", tile_set(name), engine, seeds, f"map.size={side}x{side}"
    )
    return median(map(float, run.output.split())) if run.code == 0 else math.inf, run.megabytes


def peer_solve(bench: Bench, peer: str, name: str, side: int, seed: int) -> float:
    run = bench.peer("maps", peer, rules=tile_set(name), set=name, side=side, seed=seed)
    return float(run.output.split()[-1]) if run.code == 0 else math.inf


def rank_peers(bench: Bench, name: str, side: int) -> dict[str, float]:
    """Fastest first. Those that come close on the first seed get three."""
    times = {peer: peer_solve(bench, peer, name, side, 1) for peer in bench.peer_names("maps")}
    close = 1.5 * min(times.values(), default=0)
    for peer, first in times.items():
        if first <= close:
            times[peer] = median(
                [first, *(peer_solve(bench, peer, name, side, seed) for seed in (2, 3))]
            )
    return dict(sorted(times.items(), key=lambda item: item[1]))


def first_to_finish(
    bench: Bench, ranking: dict[str, float], name: str, side: int
) -> dict[str, float]:
    for peer in ranking:
        seconds = peer_solve(bench, peer, name, side, 1)
        if math.isfinite(seconds):
            return {peer: seconds}
    return {}


def measure_set(bench: Bench, name: str, side: int, ranking: dict[str, float]) -> Result:
    finishers = [item for item in ranking.items() if math.isfinite(item[1])]
    return Result(
        name,
        *solve(bench, name, side, "bits", 9),
        *solve(bench, name, side, "links", 3 if side <= 256 else 1),
        median_seconds(
            bench.generate(tile_set(name), 5, *size_of(side), "--threads", 1, output="map.csv")
        ),
        *(finishers[0] if finishers else ("-", math.nan)),
    )


def report_sets(bench: Bench, side: int, results: list[Result], mean_target: float) -> None:
    scale = 1e9 / side**2
    table(
        f"The seven sets at {side}x{side}, one thread",
        [
            "set",
            "bits, ns a cell",
            "MB",
            "links, ns a cell",
            "MB",
            "whole process, ns a cell",
            "fastest peer",
            "ns a cell",
            "peer / bits",
            "peer / links",
            "peer / whole",
        ],
        (
            [
                r.name,
                r.bits * scale,
                r.bits_megabytes,
                r.links * scale,
                r.links_megabytes,
                r.whole * scale,
                r.peer_name,
                r.peer * scale,
                r.peer / r.bits,
                r.peer / r.links,
                r.peer / r.whole,
            ]
            for r in results
        ),
    )
    work = f"seven sets at {side}x{side} against the fastest peer"
    ratios = [r.peer / r.bits for r in results]
    bench.at_least(f"{work}, `bits`, geometric mean", geometric_mean(ratios), mean_target)
    bench.at_least(f"{work}, `bits`, each", least(ratios), 40)
    bench.at_least(
        f"{work}, `links`, geometric mean", geometric_mean([r.peer / r.links for r in results]), 5
    )


def sets(bench: Bench) -> None:
    rankings: dict[str, dict[str, float]] = {}
    small = []
    for name in SETS:
        rankings[name] = rank_peers(bench, name, 256)
        small.append(measure_set(bench, name, 256, rankings[name]))
    peers = bench.peer_names("maps")
    if peers:
        rows = ([peer, *(rankings[name][peer] * 1000 for name in SETS)] for peer in peers)
        table("The peers at 256x256, ms", ["peer", *SETS], rows)
    report_sets(bench, 256, small, 60)

    large = [
        measure_set(bench, name, 1024, first_to_finish(bench, rankings[name], name, 1024))
        for name in SETS
    ]
    report_sets(bench, 1024, large, 100)
    wholes = [r.peer / r.whole for r in large]
    work = "whole process to CSV at 1024x1024 against the peer's solve"
    bench.at_least(f"{work}, geometric mean", geometric_mean(wholes), 60)
    bench.at_least(f"{work}, each", least(wholes), 30)
    bench.at_most(
        "`bits` at 1024x1024, slowest set",
        max(r.bits for r in large) * 1e9 / 1024**2,
        300,
        "ns a cell",
    )
    bench.at_most(
        "`bits` at 1024x1024, largest set", max(r.bits_megabytes for r in large), 64, "MB"
    )


def hard(bench: Bench) -> None:
    cases = [(name, 64, 20, "none") for name in HARD_SETS] + [
        (name, 128, 20, "none") for name in HARD_SETS
    ]
    cases += [(name, 1024, 2, "both") for name in SETS]
    rows = []
    for name, side, seeds, wrap in cases:
        runs = bench.generate(
            tile_set(name), seeds, *size_of(side), "--set", f"map.wrap={wrap}", "--threads", 1
        )
        rows.append(
            (
                name,
                f"{side}x{side}",
                wrap,
                f"{found(runs)} of {seeds}",
                median_seconds(runs),
                worst_seconds(runs),
            )
        )
        if side == 64:
            bench.at_most(
                f"`{name}` at 64x64, worst of {seeds} seeds", worst_seconds(runs), 10, "s"
            )
        if side == 128:
            bench.all_of(f"`{name}` at 128x128, seeds that give a map", found(runs), seeds)
            bench.at_most(f"`{name}` at 128x128, median", median_seconds(runs), 0.2, "s")
    table(
        "Hard sets and seams, one thread",
        ["set", "size", "wrap", "maps", "median, s", "worst, s"],
        rows,
    )


def pictures(bench: Bench) -> None:
    rows = []
    for name in SETS:
        rules = tile_set(name)
        small = bench.generate(rules, 5, *size_of(1024), "--threads", 1, output="index.png")
        large = bench.generate(rules, 1, *size_of(4096), "--threads", 1, output="index.png")
        drawn = bench.generate(rules, 3, *size_of(256), "--tile-size", 16, output="map.png")
        per_cell = median_seconds(small) * 1e9 / 1024**2, median_seconds(large) * 1e9 / 4096**2
        rows.append((name, *per_cell, peak(large), median_seconds(drawn)))
    table(
        "Pictures, whole process",
        [
            "set",
            "1024x1024 index PNG, ns a cell",
            "4096x4096 index PNG, ns a cell",
            "MB",
            "256x256 at 16 pixels, s",
        ],
        rows,
    )
    work = "4096x4096 to an index PNG, worst set"
    bench.at_most(
        f"{work}, time a cell against 1024x1024", max(row[2] / row[1] for row in rows), 1.3, "times"
    )
    bench.at_most(work, max(row[3] for row in rows), 256, "MB")
    bench.at_most(
        "256x256 at 16 pixels a tile to a PNG, worst set", max(row[4] for row in rows), 0.3, "s"
    )


def threads(bench: Bench) -> None:
    large: list[Word] = ["generate", tile_set("castle"), *size_of(4096)]
    jobs: dict[str, list[Word]] = {
        "a large map (`castle`, 4096x4096, to an index PNG)": [
            *large,
            "--index-png",
            bench.scratch / "index.png",
        ],
        "a large map (`castle`, 4096x4096, to CSV)": [*large, "-o", bench.scratch / "map.csv"],
        "a batch (`island`, 100 seeds)": [
            "generate",
            SOURCE / "rules/island.ini",
            "--seed",
            "1..100",
            "-o",
            bench.scratch / "{seed}.json",
        ],
        "a count (`pent6x10.dlx`)": ["cover", SOURCE / "tests/data/cover/pent6x10.dlx", "--count"],
    }
    rows = []
    for work, command in jobs.items():
        alone: list[Word] = [bench.build / "inlay", *command, "--threads", 1]
        twice: list[Word] = ["sh", "-c", '"$@" & "$@" && wait $!', "sh", *alone]
        runs = [bench.run(*words) for words in (alone, [*alone[:-1], 2], twice) * 21]
        one, two, both = (median_seconds(runs[first::3]) for first in range(3))
        rows.append((work, one, two, one / two, 2 * one / both))
        bench.at_least(f"two threads against one, {work}", one / two, 1.6)
    header = ["work", "one, s", "two, s", "gain", "gain of two processes"]
    table("Threads, whole process", header, rows)
