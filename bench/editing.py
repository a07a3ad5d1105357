"""Repairing a map that is nearly right, and fixing rules that have no map."""

import json
import math
import random
import re
from pathlib import Path
from statistics import median

from harness import SOURCE, Bench, Run, shared_folder, table

SEEDS = 20
PAINTED_CELLS = 10


def changed(run: Run) -> float:
    return int(json.loads(run.output)["changed"]) if run.code == 0 else math.inf


def paint(layout: Path, painted: Path, seed: int) -> None:
    """Gives some cells the tile that another cell of their layer has."""
    chance = random.Random(seed)
    stored = json.loads(layout.read_text(encoding="utf-8"))
    for _ in range(PAINTED_CELLS):
        cells = chance.choice(stored["layers"])["data"]
        place = chance.randrange(len(cells))
        cells[place] = chance.choice([tile for tile in cells if tile != cells[place]] or cells)
    painted.write_text(json.dumps(stored), encoding="utf-8")


def counted_tile(rules: Path) -> str | None:
    """The last named [count] of one kind of tile on the whole map."""
    text = rules.read_text(encoding="utf-8")
    found = None
    for name, keys in re.findall(r"^\[(count [^]]+)\]\n((?:[^[\n].*\n)*)", text, re.MULTILINE):
        tile = re.search(r"^of = ([\w-]+)$", keys, re.MULTILINE)
        is_plain = not re.search(r"^(per|each|in) =", keys, re.MULTILINE)
        is_several = re.search(r"\.\.|[2-9]", keys)
        is_larger = tile and re.search(rf"\[(piece|area) {tile[1]}\]", text)
        if tile and is_plain and is_several and not is_larger:
            found = name
    return found


def repairs(bench: Bench) -> None:
    first, painted, mended = (bench.scratch / f"{name}.json" for name in ("a", "b", "c"))
    limits = ("--threads", "1", "--timeout", f"{bench.timeout or 5:g}", "--no-fix")

    def row(rules: Path) -> list[str | float]:
        section = counted_tile(rules)
        fresh: list[Run] = []
        more: list[Run] = []
        wiped: list[Run] = []
        for seed in range(1, (bench.seeds or SEEDS) + 1):
            fresh.append(bench.inlay("generate", rules, "--seed", seed, "-o", first, *limits))
            repair = ("repair", rules, "--json", "-o", mended, *limits)
            paint(first, painted, seed)
            wiped.append(bench.inlay(*repair, painted))
            if section:
                had = json.loads(first.read_text(encoding="utf-8"))["measures"][section]
                more.append(bench.inlay(*repair, first, "--set", f"{section}.is={had + 1}"))
        possible = [run for run in more if run.code != 1]
        return [
            f"{rules.parent.name}/{rules.stem}",
            section or "-",
            median(map(changed, possible)) if possible else math.nan,
            median(map(changed, wiped)),
            *(
                median(run.cpu for run in runs) * 1000 if runs else math.nan
                for runs in (fresh, possible, wiped)
            ),
        ]

    table(
        "Repair: medians of cells changed, and of processor time in ms",
        ["level", "count", "one more", "ten painted", "fresh, ms", "one more, ms", "painted, ms"],
        (
            row(rules)
            for folder in ("templates", "rules")
            for rules in sorted((SOURCE / folder).glob("*.ini"))
            if bench.wants(rules.stem) and "[count" in rules.read_text(encoding="utf-8")
        ),
    )


def fixes(bench: Bench) -> None:
    def row(rules: Path) -> list[str | float]:
        proof = bench.inlay("refute", rules, "--threads", 1, "--no-fix")
        whole = bench.inlay("refute", rules, "--threads", 1, "--json")
        offered = json.loads(whole.output).get("fixes", [])
        best = ", ".join(offered[0]["set"]) if offered else "none"
        return [rules.stem, proof.cpu, whole.cpu - proof.cpu, best]

    data = SOURCE / "tests/data"
    folders = [data / "impossible", data / "mistakes", data / "unseen-mistakes"]
    table(
        "Proofs and fixes: processor time on one thread",
        ["scenario", "proof, s", "fixes, s", "the first fix"],
        (
            row(rules)
            for folder in (*folders, shared_folder() / "scenarios/mistakes")
            for rules in sorted(folder.glob("*.ini"))
            if bench.wants(rules.stem)
        ),
    )
