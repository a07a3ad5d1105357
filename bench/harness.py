"""Runs and measures commands, and prints the figures as Markdown."""

import configparser
import csv
import math
import os
import re
import shlex
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

SOURCE = Path(__file__).resolve().parent.parent
LONGEST_SECONDS = 120
Word = str | int | Path


class Skipped(Exception):
    """A section lacks its data."""


@dataclass(frozen=True)
class Run:
    code: int
    wall: float
    cpu: float
    megabytes: float
    output: str
    errors: str

    @property
    def seconds(self) -> float:
        """Wall time. A run that failed never gave its result, so it meets no target."""
        return self.wall if self.code == 0 else math.inf

    @property
    def cpu_seconds(self) -> float:
        """The same in processor time."""
        return self.cpu if self.code == 0 else math.inf


@dataclass
class Bench:
    build: Path
    scratch: Path
    peers: configparser.ConfigParser
    seeds: int | None = None
    timeout: float | None = None
    only: str = ""
    targets: list[tuple[str, str, str, str]] = field(default_factory=list)

    def wants(self, row: str) -> bool:
        return re.search(self.only, row) is not None

    def run(self, *command: Word, stdin: Path | None = None) -> Run:
        figures = self.scratch / "figures"
        words = [self.build / "bench/measure", figures, LONGEST_SECONDS, *command]
        with open(stdin or os.devnull, "rb") as source:
            done = subprocess.run(
                [str(word) for word in words],
                stdin=source,
                capture_output=True,
                text=True,
                check=True,
            )
        code, wall, cpu, kilobytes = figures.read_text().split()
        return Run(
            int(code), float(wall), float(cpu), int(kilobytes) / 1024, done.stdout, done.stderr
        )

    def inlay(self, *arguments: Word) -> Run:
        return self.run(self.build / "inlay", *arguments)

    def generate(
        self, rules: Path, seeds: int, *options: Word, output: str = "map.json"
    ) -> list[Run]:
        """One whole process for each seed from 1 on."""
        flag = "--index-png" if output == "index.png" else "-o"
        return [
            self.inlay("generate", rules, "--seed", seed, flag, self.scratch / output, *options)
            for seed in range(1, seeds + 1)
        ]

    def peer_names(self, kind: str) -> list[str]:
        return self.peers.options(kind) if self.peers.has_section(kind) else []

    def peer(self, kind: str, name: str, stdin: Path | None = None, **values: Word) -> Run:
        words = shlex.split(self.peers[kind][name])
        return self.run(*(word.format(**values) for word in words), stdin=stdin)

    def at_most(self, work: str, figure: float, most: float, unit: str) -> None:
        self.target(work, f"at most {most:g} {unit}", f"{number(figure)} {unit}", figure <= most)

    def at_least(self, work: str, ratio: float, least: float) -> None:
        """A ratio that is not a number lacks its peer."""
        if math.isnan(ratio):
            self.targets.append((work, f"{least:g} times", "no peer", "not measured"))
        else:
            self.target(work, f"{least:g} times", f"{number(ratio)} times", ratio >= least)

    def all_of(self, work: str, good: int, total: int) -> None:
        self.target(work, f"all {total}", str(good), good == total)

    def target(self, work: str, target: str, figure: str, is_met: bool) -> None:
        self.targets.append((work, target, figure, "met" if is_met else "**missed**"))


def shared_folder() -> Path:
    return Path(os.environ.get("INLAY_SHARED", SOURCE.parent / "shared"))


def tile_set(name: str) -> Path:
    path = shared_folder() / "public/tilesets" / f"{name}.ini"
    if not path.exists():
        raise Skipped(f"{path} is missing; set INLAY_SHARED to the folder that has it")
    return path


def expected(folder: str) -> list[dict[str, str]]:
    with open(SOURCE / "tests/data" / folder / "expected.tsv", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def median_seconds(runs: Iterable[Run]) -> float:
    return median(run.seconds for run in runs)


def worst_seconds(runs: Iterable[Run]) -> float:
    return max(run.seconds for run in runs)


def median_cpu(runs: Iterable[Run]) -> float:
    return median(run.cpu_seconds for run in runs)


def worst_cpu(runs: Iterable[Run]) -> float:
    return max(run.cpu_seconds for run in runs)


def peak(runs: Iterable[Run]) -> float:
    return max(run.megabytes for run in runs)


def found(runs: Iterable[Run]) -> int:
    return sum(run.code == 0 for run in runs)


def least(ratios: Sequence[float]) -> float:
    return math.nan if any(map(math.isnan, ratios)) else min(ratios)


def geometric_mean(ratios: Sequence[float]) -> float:
    return math.pow(math.prod(ratios), 1 / len(ratios))


def number(value: float) -> str:
    if math.isnan(value):
        return "-"
    if math.isinf(value):
        return "failed"
    return f"{value:.0f}" if value >= 99.5 else f"{value:.3g}"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str | float]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        cells = (cell if isinstance(cell, str) else number(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
