"""Maps like a sample: how many seeds give one, how like it they are, and how soon they come."""

import csv
import importlib
import math
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from harness import (
    SOURCE,
    Bench,
    Run,
    Skipped,
    Word,
    found,
    geometric_mean,
    least,
    median_cpu,
    peak,
    shared_folder,
    table,
    worst_cpu,
)

SEEDS = 20
POOLED_SEEDS = 8
TIMED_SEEDS = 3
LARGE_SIDE = 512

Grid = tuple[tuple[int, ...], ...]
Row = dict[str, str]


def rows_of(bench: Bench) -> list[Row]:
    path = shared_folder() / "public/samples/expected.tsv"
    if not path.exists():
        raise Skipped(f"{path} is missing; set INLAY_SHARED to the folder that has it")
    with open(path, encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if bench.wants(name_of(row))]
    if not rows:
        raise Skipped(f"no sample matches '{bench.only}'")
    return rows


def name_of(row: Row) -> str:
    return f"{row['sample']} {row['size']}" + (", turned" if row["rotate"] == "yes" else "")


def picture_of(row: Row) -> Path:
    return shared_folder() / "public/samples" / f"{row['sample']}.png"


def import_rules(bench: Bench, *arguments: Word) -> Path:
    rules = bench.scratch / "imported.ini"
    run = bench.inlay("import", *arguments, "-o", rules, "--force")
    if run.code != 0:
        raise Skipped(run.errors)
    return rules


def options_of(row: Row, size: str) -> list[Word]:
    settings = [f"sample.{key}={row[key]}" for key in ("size", "rotate", "mirror")]
    settings += [f"sample.wrap={row['sample_wrap']}", f"map.wrap={row['map_wrap']}"]
    settings += [f"sample.border={row['border'].replace('-', 'none')}"]
    words: list[Word] = ["--size", size, "--threads", 1]
    return words + [word for setting in settings for word in ("--set", setting)]


def read_sample(row: Row, rules: Path) -> Grid:
    """The index of the tile that each pixel has become."""
    try:
        image = importlib.import_module("PIL.Image").open(picture_of(row)).convert("RGB")
    except ImportError as error:
        raise Skipped("it needs Pillow") from error
    colours = re.findall(r"^color = #(\w{6})", rules.read_text(encoding="utf-8"), re.MULTILINE)
    return tuple(
        tuple(colours.index(bytes(image.getpixel((x, y))).hex()) for x in range(image.width))
        for y in range(image.height)
    )


def read_map(path: Path) -> Grid:
    with open(path, encoding="utf-8") as file:
        return tuple(tuple(map(int, line)) for line in csv.reader(file))


def windows_of(grid: Grid, size: int, wrap: str) -> Iterator[Grid]:
    if wrap in ("x", "both"):
        grid = tuple(line + line[: size - 1] for line in grid)
    if wrap in ("y", "both"):
        grid += grid[: size - 1]
    slices = [list(zip(*(line[x:] for x in range(size)))) for line in grid]
    for y in range(len(grid) - size + 1):
        yield from zip(*(slices[y + i] for i in range(size)))


def in_poses(windows: Counter[Grid], row: Row) -> Counter[Grid]:
    posed: Counter[Grid] = Counter()
    for window, count in windows.items():
        for _ in range(4 if row["rotate"] == "yes" else 1):
            posed[window] += count
            if row["mirror"] == "yes":
                posed[tuple(line[::-1] for line in window)] += count
            window = tuple(zip(*window[::-1]))
    return posed


def distance(a: Counter[Grid], b: Counter[Grid]) -> float:
    """Half the summed difference between the shares."""
    total_a, total_b = a.total(), b.total()
    if not total_a:
        return math.inf
    return sum(abs(a[window] / total_a - b[window] / total_b) for window in a | b) / 2


def figure(row: Row, key: str) -> float:
    return math.nan if row[key] == "-" else float(row[key])


@dataclass(frozen=True)
class Likeness:
    row: Row
    runs: list[Run]
    distance: float
    lean: float
    single_lean: float


def measure_likeness(bench: Bench, row: Row) -> Likeness:
    rules, size = import_rules(bench, picture_of(row)), int(row["size"])
    sample = Counter(windows_of(read_sample(row, rules), size, row["sample_wrap"]))
    output, runs, maps = bench.scratch / "map.csv", [], []
    for seed in range(1, (bench.seeds or SEEDS) + 1):
        options = options_of(row, row["map"])
        runs.append(bench.inlay("generate", rules, "--seed", seed, "-o", output, *options))
        if runs[-1].code == 0 and seed <= POOLED_SEEDS:
            maps.append(Counter(windows_of(read_map(output), size, row["map_wrap"])))
    pooled: Counter[Grid] = sum(maps, Counter())
    leans = [distance(windows, in_poses(windows, row)) for windows in (pooled, *maps)]
    if row["rotate"] == "no" or not maps:
        leans = [math.nan, math.nan]
    return Likeness(
        row, runs, distance(pooled, in_poses(sample, row)), leans[0], median(leans[1:])
    )


def against_wfc(results: Iterable[tuple[Row, float]], key: str) -> float:
    pairs = [(own, figure(row, key)) for row, own in results if row[key] != "-"]
    return sum(own for own, _ in pairs) / (sum(other for _, other in pairs) or math.nan)


def likeness(bench: Bench) -> None:
    results = [measure_likeness(bench, row) for row in rows_of(bench)]
    table(
        "Samples, CPU time of the whole process on one thread",
        ["sample", "maps", "median, ms", "worst, ms", "distance", "WFC's", "lean", "WFC's"]
        + ["lean of one map"],
        (
            [
                name_of(r.row),
                f"{found(r.runs)} of {len(r.runs)}",
                median_cpu(r.runs) * 1000,
                worst_cpu(r.runs) * 1000,
                round(r.distance, 3),
                figure(r.row, "wfc_distance"),
                round(r.lean, 3),
                figure(r.row, "wfc_lean"),
                round(r.single_lean, 3),
            ]
            for r in results
        ),
    )
    runs = [run for result in results for run in result.runs]
    bench.all_of("samples: seeds that give a map", found(runs), len(runs))
    bench.at_most("samples: slowest seed", worst_cpu(runs), 10, "s")
    ratio = against_wfc(((r.row, r.distance) for r in results), "wfc_distance")
    bench.at_most("samples: summed distance against WaveFunctionCollapse's", ratio, 0.8, "times")
    ratio = against_wfc(((r.row, r.lean) for r in results), "wfc_lean")
    bench.at_most("samples: summed lean against WaveFunctionCollapse's", ratio, 1.5, "times")
    for chess in (row for row in rows_of(bench) if row["sample"] == "Chess"):
        rules = import_rules(bench, picture_of(chess))
        run = bench.inlay("generate", rules, *options_of(chess, "47x47"))
        bench.all_of("`Chess` at 47x47, wrapped: proved impossible", int(run.code == 1), 1)


def peer_solve(bench: Bench, row: Row, side: int, seeds: int) -> float:
    """Of the fastest peer, the median."""

    def solve(peer: str, seed: int) -> float:
        values = {key: row[key] for key in row if not key.startswith("wfc")}
        run = bench.peer("samples", peer, None, **values, side=side, seed=seed)
        return float(run.output.split()[-1]) if run.code == 0 else math.inf

    peers = bench.peer_names("samples")
    return min(
        (median(solve(peer, seed) for seed in range(1, seeds + 1)) for peer in peers),
        default=math.nan,
    )


def race(bench: Bench, title: str, side: int | None, peer_seeds: int) -> list[tuple[float, float]]:
    """For each row, our seconds and the peer's. Without a side, at the row's own size."""
    rows, times = rows_of(bench), []

    def lines() -> Iterator[list[str | float]]:
        for row in rows:
            own_side = side or int(row["map"].split("x")[0])
            rules = import_rules(bench, picture_of(row))
            options = options_of(row, f"{own_side}x{own_side}")
            options += ["--timeout", f"{bench.timeout or 60:g}"]
            runs = bench.generate(rules, bench.seeds or TIMED_SEEDS, *options, output="map.csv")
            own, peer = median_cpu(runs), peer_solve(bench, row, own_side, peer_seeds)
            times.append((own, peer))
            ratio = peer / own if math.isfinite(peer) else math.nan
            yield [name_of(row), own * 1000, peer * 1000, ratio]

    table(title, ["sample", "whole process, ms", "peer's solve, ms", "peer / inlay"], lines())
    return times


def speed(bench: Bench) -> None:
    times = race(bench, "Samples at their own sizes, CPU time on one thread", None, TIMED_SEEDS)
    ratios = [peer / own for own, peer in times if not peer <= 0.02] or [math.nan]
    bench.at_least("samples against the peer's solves of over 20 ms, each", least(ratios), 1)


def speed_when_large(bench: Bench) -> None:
    size = f"{LARGE_SIDE}x{LARGE_SIDE}"
    times = race(bench, f"Samples at {size}, CPU time on one thread", LARGE_SIDE, 1)
    ratio = geometric_mean([peer / own for own, peer in times if not peer > 60] or [math.nan])
    bench.at_least(f"samples at {size} against the peer's solve, geometric mean", ratio, 50)


def many_patterns(bench: Bench) -> None:
    if not os.environ.get("INLAY_LEVELS"):
        raise Skipped("set INLAY_LEVELS to a folder of text levels")
    rules = import_rules(bench, *sorted(Path(os.environ["INLAY_LEVELS"]).glob("*.txt")))
    runs = {
        engine: bench.generate(rules, seeds, "--size", "32x22", "--threads", 1, "--engine", engine)
        for engine, seeds in (("auto", TIMED_SEEDS), ("bits", TIMED_SEEDS), ("links", 1))
    }
    medians = {engine: median_cpu(own) for engine, own in runs.items()}
    table(
        "Text levels at 32x22, CPU time of the whole process on one thread",
        ["engine", "median, s", "worst, s", "MB"],
        ([key, medians[key], worst_cpu(own), peak(own)] for key, own in runs.items()),
    )
    bench.at_most("text levels at 32x22, worst", worst_cpu(runs["auto"]), 2, "s")
    bench.at_most("text levels at 32x22, memory", peak(runs["auto"]), 300, "MB")
    ratio = medians["auto"] / min(medians["bits"], medians["links"])
    bench.at_most("text levels, `auto` against the better engine", ratio, 1.5, "times")


def with_rules(bench: Bench) -> None:
    rules, seeds = SOURCE / "templates/ruins.ini", bench.seeds or SEEDS
    runs = bench.generate(rules, seeds, "--size", "64x64", "--threads", 1)
    work = "`ruins` at 64x64, a sample with `[connect]`, `[count]` and `[path]`"
    bench.at_most(f"{work}: median", median_cpu(runs), 0.2, "s")
    bench.at_most(f"{work}: worst of {seeds} seeds", worst_cpu(runs), 0.2, "s")
