"""Measures inlay against its targets, and prints the figures as Markdown."""

import argparse
import configparser
import tempfile
from collections.abc import Callable
from pathlib import Path

import art
import balance
import chunks
import compare
import costs
import cover
import editing
import folders
import genres
import grids
import levels
import maps
import samples
import scaling
import studio
from harness import Bench, Skipped, table

SECTIONS: dict[str, Callable[[Bench], None]] = {
    "sets": maps.sets,
    "hard": maps.hard,
    "pictures": maps.pictures,
    "threads": maps.threads,
    "lean": balance.leans,
    "lean-cost": balance.cost,
    "samples": samples.likeness,
    "sample-speed": samples.speed,
    "large-samples": samples.speed_when_large,
    "many-patterns": samples.many_patterns,
    "sample-rules": samples.with_rules,
    "levels": levels.levels,
    "hard-levels": folders.hard_levels,
    "unseen-levels": folders.unseen_levels,
    "genres": genres.genres,
    "millions": grids.millions,
    "grid-levels": folders.grid_levels,
    "mixed-levels": folders.mixed_levels,
    "growth": scaling.growth,
    "chunks": chunks.worlds,
    "costs": costs.costs,
    "art": art.cost,
    "timeouts": costs.timeouts,
    "compare": compare.compare,
    "proofs": levels.proofs,
    "fixes": editing.fixes,
    "repairs": editing.repairs,
    "cover": cover.cover,
    "studio": studio.studio,
}


class Peers(configparser.ConfigParser):
    """Keeps the letter case of names."""

    def optionxform(self, optionstr: str) -> str:
        return optionstr


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="the build folder")
    parser.add_argument(
        "--peers", type=argparse.FileType(encoding="utf-8"), help="an INI file of commands"
    )
    parser.add_argument("--seeds", type=int, help="how many, in place of a section's own number")
    parser.add_argument("--timeout", type=float, help="seconds, in place of a section's own")
    parser.add_argument("--only", default="", help="a regular expression for the rows to measure")
    parser.add_argument(
        "sections", nargs="*", help=f"some of: {' '.join(SECTIONS)}; by default all"
    )
    arguments = parser.parse_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"there is no section {name}; there are: {' '.join(SECTIONS)}")
    peers = Peers(interpolation=None)
    peers.read_file(arguments.peers or [])
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            arguments.build.resolve(),
            Path(scratch),
            peers,
            arguments.seeds,
            arguments.timeout,
            arguments.only,
        )
        for name in arguments.sections or SECTIONS:
            try:
                SECTIONS[name](bench)
            except Skipped as reason:
                print(f"\nSkipped `{name}`: {reason}")
    table("Targets", ["work", "target", "figure", "result"], bench.targets)


if __name__ == "__main__":
    main()
