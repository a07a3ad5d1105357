"""Endless worlds: whether chunks fit, whether their seams show, and what one costs."""

import json
import random
from collections import Counter
from pathlib import Path
from statistics import median

from harness import SOURCE, Bench, Run, Word, found, table, tile_set

SETS = ("castle", "circles", "circuit", "floorplan", "knots", "rooms", "summer")
TEMPLATES = ("blob47", "cave", "corner16", "edge16", "overworld")
SIDE = 5
FAR = "1000000,-1000000"


def generate(bench: Bench, rules: Path, *options: Word) -> Run:
    return bench.inlay("generate", rules, "--threads", 1, "--quiet", *options)


def shares_by_line(path: Path) -> tuple[list[Counter[str]], list[Counter[str]]]:
    """What each column and each row of a chunk shows, on all layers."""
    layout = json.loads(path.read_text(encoding="utf-8"))
    names = {tile["index"]: tile["name"] for tile in layout["tiles"]}
    columns: list[Counter[str]] = [Counter() for _ in range(layout["width"])]
    rows: list[Counter[str]] = [Counter() for _ in range(layout["height"])]
    for cell, stack in enumerate(zip(*(layer["data"] for layer in layout["layers"]))):
        shown = names[next(index for index in reversed(stack) if index >= 0)]
        columns[cell % len(columns)][shown] += 1
        rows[cell // len(columns)][shown] += 1
    return columns, rows


def distance(one: Counter[str], other: Counter[str]) -> float:
    """Half the summed difference of the shares, in percent."""
    ones, others = sum(one.values()), sum(other.values())
    return 50 * sum(abs(one[name] / ones - other[name] / others) for name in one | other)


def seam_distances(paths: list[Path]) -> tuple[float, float]:
    """From all cells: those beside the seams, and the most for as many lines elsewhere."""
    chunks = [shares_by_line(path) for path in paths]
    everything: Counter[str] = sum((line for columns, _ in chunks for line in columns), Counter())

    def at(eighths: int) -> float:
        shown: Counter[str] = Counter()
        for lines in (lines for chunk in chunks for lines in chunk):
            place = len(lines) * eighths // 8
            shown += lines[place - 1] + lines[place]
        return distance(shown, everything)

    return at(0), max(at(eighths) for eighths in range(1, 8))


def draw_world(bench: Bench, name: str, rules: Path) -> tuple[float, float]:
    """Each chunk by a process of its own, in shuffled order."""
    places = [(x, y) for x in range(SIDE) for y in range(SIDE)]
    random.Random(1).shuffle(places)
    pattern = bench.scratch / f"{name}-{{x}}-{{y}}.json"
    runs = [generate(bench, rules, "--chunk", f"{x},{y}", "-o", pattern) for x, y in places]
    check = bench.inlay("check", rules, pattern, "--chunk", f"0..{SIDE - 1},0..{SIDE - 1}")
    bench.all_of(f"{name}: chunks drawn, and valid together", found([*runs, check]), SIDE**2 + 1)
    return seam_distances(sorted(bench.scratch.glob(f"{name}-*.json")))


def milliseconds(bench: Bench, rules: Path, *options: Word) -> float:
    output = bench.scratch / "map.json"
    return 1000 * median(
        generate(bench, rules, "--seed", seed, "-o", output, *options).cpu
        for seed in range(1, (bench.seeds or 15) + 1)
    )


def worlds(bench: Bench) -> None:
    files = {name: SOURCE / "templates" / f"{name}.ini" for name in TEMPLATES}
    files["hamlets"] = SOURCE / "examples/parallel/hamlets.ini"
    rows: list[list[str | float]] = []
    for name in (*SETS, *files):
        if not bench.wants(name):
            continue
        rules = files.get(name) or tile_set(name)
        seams, elsewhere = draw_world(bench, name, rules)
        plain = milliseconds(bench, rules)
        near, far = (milliseconds(bench, rules, "--chunk", place) for place in ("0,0", FAR))
        rows.append([name, seams, elsewhere, plain, near, far, far / plain])
        bench.at_most(f"{name}: the far chunk against a map", far / plain, 5, "times")
    header = ["rules", "seams, %", "other lines, %", "map, ms", "chunk 0,0", "far chunk", "ratio"]
    table("Endless worlds, processor time of the whole process on one thread", header, rows)
