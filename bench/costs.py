"""Whether cost follows the job, and whether a time limit holds, on rule files made for that."""

import math
from collections.abc import Iterator
from pathlib import Path

from harness import SOURCE, Bench, Run, Word, median_seconds, peak, table

SEEDS = 3
TIMEOUT_SECONDS = 20
MOST_OVERSHOOT = 0.25


def meadow(side: int, *sections: str) -> str:
    return f"[map]\nsize = {side}x{side}\n[tile grass]\nweight = 9\n[tile water]\n" + "".join(
        sections
    )


def small_counts(side: int, count: int) -> str:
    """Each on a region of 8x8 of its own."""
    corners = ((n, n % 50 * 20, n // 50 * 20) for n in range(count))
    return meadow(
        side,
        *(
            f"[region r{n}]\nx = {x}..{x + 7}\ny = {y}..{y + 7}\n"
            f"[count]\nof = water\nin = r{n}\nis = 5\n"
            for n, x, y in corners
        ),
    )


def free_tiles(count: int) -> str:
    return "[map]\nsize = 64x64\n" + "".join(f"[tile t{n}]\n" for n in range(count))


def labelled_tiles(count: int) -> str:
    return "[map]\nsize = 64x64\n" + "".join(f"[tile t{n}]\nedges = e{n}\n" for n in range(count))


def noisy_weights(count: int) -> str:
    return meadow(
        1024, *(f"[weight]\nof = water\ntimes = 1.01\nnoise = {n + 2}\n" for n in range(count))
    )


def big_piece(*sections: str) -> str:
    rows = ["*" * 40] * 39 + ["*" * 39]
    shape = "".join(f"  |{row}|\n" for row in rows)
    piece = f"[piece hall]\nrotate = yes\nshape =\n{shape}"
    return "[map]\nsize = 256x256\n[tile grass]\n" + piece + "".join(sections)


def near(within: int) -> str:
    return (
        "[map]\nsize = 256x256\nlayers = ground things\n[tile grass]\nweight = 9\n[tile water]\n"
        "[tile tree]\nlayer = things\n[count]\nof = tree\nis = 100\n"
        f"[near]\nof = grass\nto = water\nwithin = {within}\n"
    )


ONE_WEIGHT = "[region spot]\nx = 5\ny = 5\n[weight]\nof = water\nin = spot\ntimes = 2\n"
ONE_HALL = "[count]\nof = hall\nis = 1\n"


def write_rules(bench: Bench, text: str) -> Path:
    path = bench.scratch / "rules.ini"
    path.write_text(text, encoding="utf-8")
    return path


def draw(bench: Bench, text: str) -> list[Run]:
    timeout = f"{bench.timeout or TIMEOUT_SECONDS:g}"
    options: list[Word] = ["--threads", 1, "--timeout", timeout]
    rules = write_rules(bench, text)
    return bench.generate(rules, bench.seeds or SEEDS, *options, output="map-{layer}.csv")


def memory_rows(bench: Bench) -> Iterator[list[str | float]]:
    cases = [
        ("200 counts on small regions of 1024x1024", small_counts(1024, 200), 100),
        ("20,000 free tiles", free_tiles(20000), 200),
        ("20,000 tiles with a label each", labelled_tiles(20000), 200),
    ]
    for work, text, most in cases:
        if bench.wants(work):
            runs = draw(bench, text)
            seconds = median_seconds(runs)
            bench.at_most(work, peak(runs) if math.isfinite(seconds) else math.inf, most, "MB")
            yield [work, seconds, peak(runs)]


def twin_rows(bench: Bench) -> Iterator[list[str | float]]:
    cases = [
        ("a weight on one cell of 2048x2048", meadow(2048, ONE_WEIGHT), "none", meadow(2048)),
        ("an uncounted piece of 40x40", big_piece(), "with a count", big_piece(ONE_HALL)),
        ("near within 200", near(200), "within 2", near(2)),
    ]
    for work, text, twin, twin_text in cases:
        if bench.wants(work):
            slow, quick = (median_seconds(draw(bench, rules)) for rules in (text, twin_text))
            bench.at_most(f"{work}, against its twin", slow / quick, 2, "times")
            yield [work, slow, twin, quick, slow / quick]


def costs(bench: Bench) -> None:
    table("Memory, whole process on one thread", ["work", "s", "MB"], memory_rows(bench))
    table(
        "Twins, whole process on one thread",
        ["work", "s", "its twin", "s", "ratio"],
        twin_rows(bench),
    )


def long_jobs(bench: Bench) -> list[tuple[str, str | Path, list[Word]]]:
    """Each is its name, its rules or their text, and its command. Most take far over a second."""
    island = SOURCE / "rules/island.ini"
    torus = SOURCE / "tests/data/impossible/aperiodic-torus.ini"
    regions = "".join(f"[region r{n}]\nx = {n}..\n" for n in range(60))
    shares = "[count]\nof = water\nis = 0%..90%\n" * 500
    picture = bench.scratch / "map.png"
    return [
        ("1,000 weights with noise", noisy_weights(1000), ["generate"]),
        ("loading 60 regions of 8192x8192", meadow(8192, regions), ["generate"]),
        ("500 counts of 2048x2048", meadow(2048, shares), ["generate"]),
        ("island at 4000x4000", island, ["generate", "--size", "4000x4000"]),
        ("refuting island at 1024x1024", island, ["refute", "--size", "1024x1024"]),
        ("refuting with clauses", torus, ["refute"]),
        ("counting 1024x1024", meadow(1024), ["count"]),
        ("compiling 1400x1400", meadow(1400), ["compile", "-o", bench.scratch / "map.cnf"]),
        ("drawing 2048x2048", meadow(2048), ["generate", "-o", picture]),
        ("writing 8192x8192", meadow(8192), ["generate", "-o", bench.scratch / "map.tmx"]),
    ]


def overshoot_rows(bench: Bench, limits: list[float]) -> Iterator[list[str | float]]:
    for work, rules, command in long_jobs(bench):
        if not bench.wants(work):
            continue
        path = rules if isinstance(rules, Path) else write_rules(bench, rules)
        runs = [bench.inlay(*command, path, "--timeout", f"{limit:g}") for limit in limits]
        overshoots = [
            math.inf if run.code not in (0, 1, 3) else max(run.wall - limit, 0)
            for run, limit in zip(runs, limits)
        ]
        bench.at_most(f"past the time limit: {work}", max(overshoots), MOST_OVERSHOOT, "s")
        yield [work, *overshoots]


def timeouts(bench: Bench) -> None:
    limits = [bench.timeout] if bench.timeout else [0.1, 0.3, 1, 3]
    table(
        "Seconds past the time limit, whole process",
        ["work", *(f"--timeout {limit:g}" for limit in limits)],
        overshoot_rows(bench, limits),
    )
