"""A million hexagons against a million squares."""

from collections.abc import Iterator

from harness import Bench, median_cpu, table

SIDES = {"square": 4, "hex": 6, "hex-flat": 6}
ROADS = {4: ["ffff", "rfrf", "rrff", "rrrf"], 6: ["ffffff", "rffrff", "rfrfff", "rfrfrf"]}
MILLION_SEEDS = 7


def tiles(key: str, forms: list[str]) -> str:
    return "".join(f"[tile {form}]\n{key} = {' '.join(form)}\nrotate = yes\n" for form in forms)


def plain_sets(sides: int) -> dict[str, str]:
    """What follows the size and the grid in a rule file."""
    coasts = tiles("corners", ["g" * land + "w" * (sides - land) for land in range(sides + 1)])
    return {
        "coasts": coasts,
        "coasts, wrapped": "wrap = both\n" + coasts,
        "coasts, with a border of water": "border = w\n" + coasts,
        "roads": tiles("edges", ROADS[sides]),
    }


def million_seconds(bench: Bench, grid: str, name: str) -> float:
    rules = bench.scratch / "million.ini"
    text = f"[map]\nsize = 1000x1000\ngrid = {grid}\n{plain_sets(SIDES[grid])[name]}"
    rules.write_text(text, encoding="utf-8")
    runs = bench.generate(rules, bench.seeds or MILLION_SEEDS, "--threads", 1, output="map.csv")
    return median_cpu(runs)


def millions(bench: Bench) -> None:
    ratios: list[float] = []

    def rows() -> Iterator[list[str | float]]:
        for name in filter(bench.wants, plain_sets(4)):
            seconds = [million_seconds(bench, grid, name) for grid in SIDES]
            ratios.append(max(seconds[1:]) / seconds[0])
            yield [name, *seconds, ratios[-1]]

    table(
        "A million cells to CSV, processor seconds of the whole process on one thread",
        ["tiles", *(f"`{grid}`" for grid in SIDES), "slower hexagons / squares"],
        rows(),
    )
    if ratios:
        bench.at_most("a million hexagons against squares, worst set", max(ratios), 2, "times")
