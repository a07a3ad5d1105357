"""How even-handed a fill is, and what that costs."""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Skipped, Word, median_cpu, shared_folder, table, tile_set
from maps import SETS, size_of
from samples import import_rules

SEEDS = 3
TIMED_SEEDS = 9
SIDES = (48, 96, 256, 1024)
IMPORTED_SETS = ("Castle", "Knots", "Summer")
SHARES: list[Word] = ["--set", "map.weights=shares"]
PLANKS = "[map]\n[tile gap]\nweight=0.1\n[piece plank]\nrotate=yes\nshape=|***|\n"


def orientations(bench: Bench, rules: Path, side: int, *options: Word) -> Iterator[list[list[int]]]:
    """For each seed and part, the cells of each orientation. NAME-0 and NAME-1 are of one part."""
    for seed in range(1, (bench.seeds or SEEDS) + 1):
        output = bench.scratch / "map.json"
        output.unlink(missing_ok=True)
        bench.inlay("generate", rules, "--seed", seed, *size_of(side), "-o", output, *options)
        layout = json.loads(output.read_text(encoding="utf-8"))
        counts = Counter(layout["layers"][0]["data"])
        parts = defaultdict(list)
        for tile in layout["tiles"]:
            parts[re.sub(r"-\d$", "", tile["name"])].append(counts[tile["index"]])
        yield list(parts.values())


def worst_leans(bench: Bench, rules: Path, *options: Word) -> list[float]:
    def lean(parts: list[list[int]]) -> float:
        cells = sum(sum(part) for part in parts)
        return sum(abs(n - sum(part) / len(part)) for part in parts for n in part) / 2 / cells

    return [round(max(map(lean, orientations(bench, rules, side, *options))), 3) for side in SIDES]


def leans(bench: Bench) -> None:
    planks = bench.scratch / "planks.ini"
    planks.write_text(PLANKS, encoding="utf-8")
    percent = max(
        100 * max(plank) / sum(plank)
        for side in SIDES
        for _, plank in orientations(bench, planks, side)
    )
    bench.at_most("planks that lie the commoner way, worst map", percent, 55, "%")
    shares = {name: worst_leans(bench, tile_set(name), *SHARES) for name in SETS}
    rows: list[list[str | float]] = [
        [name, *worst_leans(bench, tile_set(name)), *shares[name]] for name in SETS
    ]
    for name in IMPORTED_SETS:
        rules = import_rules(bench, shared_folder() / "public/import" / f"{name}.xml")
        figures = worst_leans(bench, rules) + worst_leans(bench, rules, *SHARES)
        rows.append([f"{name}.xml", *figures])
    header = [f"{weights}, {side}" for weights in ("odds", "shares") for side in SIDES]
    table("The lean of one square map by its side, worst seed", ["set", *header], rows)
    summer = shares.pop("summer")
    for column, side in enumerate(SIDES):
        worst = max(own[column] for own in shares.values())
        bench.at_most(f"lean with shares at {side}x{side}, worst of six sets", worst, 0.02, "")
    bench.at_most("lean with shares, `summer`, worst size", max(summer), 0.05, "")


def cost(bench: Bench) -> None:
    if not os.environ.get("INLAY_OTHER"):
        raise Skipped("set INLAY_OTHER to the `inlay` of a build that fits no weights")
    own = bench.build / "inlay"
    programs: list[list[Word]] = [[os.environ["INLAY_OTHER"]], [own], [own, *SHARES]]
    planks = bench.scratch / "planks.ini"
    planks.write_text(PLANKS, encoding="utf-8")
    rows: list[list[str | float]] = []
    ratios: list[float] = []
    for rules in [*map(tile_set, SETS), planks]:
        command: list[Word] = ["generate", rules, *size_of(1024), "--threads", 1]
        command += ["-o", bench.scratch / "map.csv"]
        runs = [
            [bench.run(program, *command, *rest, "--seed", seed) for program, *rest in programs]
            for seed in range(1, (bench.seeds or TIMED_SEEDS) + 1)
        ]
        other, *balanced = map(median_cpu, zip(*runs))
        ratios += [seconds / other for seconds in balanced]
        rows.append([rules.stem, other * 1000, *ratios[-2:]])
    table(
        "The cost of a balance at 1024x1024, CPU time of the whole process on one thread",
        ["set", "without, ms", "odds / without", "shares / without"],
        rows,
    )
    bench.at_most("the cost of a balance at 1024x1024, worst", max(ratios), 1.5, "times")
