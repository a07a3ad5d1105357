"""What art adds to the time of a large map."""

import statistics
from collections.abc import Iterator

from harness import SOURCE, Bench, table

SEEDS = 9

PLAIN = f"""
[map]
size = 1000x1000
[atlas keep]
image = {SOURCE / "templates/tiles/keep.png"}
tile-size = 16
[tile wall]
glyph = #
sprite = keep 41
[tile floor]
glyph = .
sprite = keep 194
"""

AUTOTILE = "[autotile walls]\nof = wall\nsheet = keep 0\nlayout = blob-12x4\n"

# Those of the template keep, on a map of noise, where each of them matches very often.
PAINTS = [
    "shape = |###| |###| |###|\nat = 1 1\nsprites = keep 200:3 201\nchance = 8%\nstack = instead",
    "of = floor\nsprites = keep 224:3 225:2 226 227\nchance = 7%",
    "shape = |##| |#.|\nsprites = keep 202\nmirror = yes",
    "shape = |##| |##| |?.|\nsprites = keep 202\nmirror = yes",
    "shape = |#| |.|\nsprites = keep 28\nstack = instead",
    "shape = |#| |#| |.|\nsprites = keep 12/28:3 13/29:3 14/30\nstack = instead",
    "shape = |#| |.|\nsprites = keep ?/203",
    "shape = |#.|\nsprites = keep ?+204",
    "shape = |?#| |#.|\nat = 1 1\nsprites = keep 205\nmirror = yes\nchance = 30%",
    "shape = |###| |...|\nsprites = keep ?+44\nevery = 4x1",
]


def processor_seconds(bench: Bench, text: str, seed: int, output: str) -> float:
    rules = bench.scratch / "rules.ini"
    rules.write_text(text, encoding="utf-8")
    run = bench.inlay(
        "generate", rules, "--seed", seed, "--threads", 1, "-o", bench.scratch / output
    )
    return run.cpu_seconds


def cost_rows(bench: Bench) -> Iterator[list[str | float]]:
    painted = PLAIN + AUTOTILE + "".join(f"[paint]\n{keys}\n" for keys in PAINTS)
    for ending in filter(bench.wants, (".tmx", ".json")):
        pairs = [
            [processor_seconds(bench, text, seed, f"map{ending}") for text in (PLAIN, painted)]
            for seed in range(1, (bench.seeds or SEEDS) + 1)
        ]
        plain, with_art = (statistics.median(times) for times in zip(*pairs))
        if ending == ".tmx":
            bench.at_most("art on a million cells, to .tmx", with_art - plain, 0.2, "s more")
        yield [f"`{ending}`", plain, with_art, with_art - plain]


def cost(bench: Bench) -> None:
    table(
        "Art on a million cells, CPU seconds on one thread",
        ["output", "a sprite for each tile", "an autotile and ten `[paint]`", "more"],
        cost_rows(bench),
    )
