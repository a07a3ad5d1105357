"""compare.py PROJECT...: holds what the imported rules draw to the tiles that LDtk stored.

Each level is imported, and drawn from its IntGrid with several seeds. A place is a position on one
layer. It counts as random if the seeds differ there, or if LDtk's tile there comes from a rule that
is random. At all other places the tiles, their flips, opacity and order must be the same.
"""
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any, Iterator

SEEDS = 8
Json = dict[str, Any]
Place = tuple[str, int, int]
Stacks = dict[Place, list[tuple[str, int, int, int, float]]]


def load(path: Path) -> Json:
    document: Json = json.loads(path.read_text(encoding="utf-8-sig"))
    return document


def levels(path: Path, project: Json) -> Iterator[Json]:
    for world in [project] + project.get("worlds", []):
        for level in world["levels"]:
            external = level.get("externalRelPath")
            yield load(path.parent / external) if external else level


def tiles(level: Json, kind: str) -> Iterator[tuple[Place, Json, Json]]:
    """Lowest first, and only those that start on the level."""
    for layer in reversed(level["layerInstances"]):
        stem = re.sub(r"_art|_\d+|_", "", layer["__identifier"].lower())  # without what we add
        for tile in layer[kind] if layer.get("visible", True) else []:
            x = tile["px"][0] + layer["__pxTotalOffsetX"]
            y = tile["px"][1] + layer["__pxTotalOffsetY"]
            if 0 <= x < level["pxWid"] and 0 <= y < level["pxHei"]:
                yield (stem, x, y), layer, tile


def stacks(level: Json, kind: str) -> Stacks:
    found: Stacks = defaultdict(list)
    for place, layer, tile in tiles(level, kind):
        found[place].append((Path(layer["__tilesetRelPath"] or "").stem, tile["src"][0],
                             tile["src"][1], tile["f"],
                             round(layer["__opacity"] * tile.get("a", 1), 2)))
    return found


def is_random(rule: Json) -> bool:
    choices = rule.get("tileRectsIds") or ([0] if rule["tileMode"] == "Stamp" else rule["tileIds"])
    return bool(rule["chance"] < 1 or rule["perlinActive"] or len(choices) > 1
                or any(value for key, value in rule.items() if key.startswith("tileRandom")))


def inlay(*arguments: str) -> None:
    done = subprocess.run(["inlay", *arguments], capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)


def compare(path: Path, level: Json, random_rules: set[int]) -> bool:
    name = f"{path}#{level.get('iid', level['identifier'])}"
    inlay("import", name, "-o", "level.ini", "--force")
    drawings = []
    for seed in range(SEEDS):
        inlay("draw", "level.ini", name, "--seed", str(seed), "-o", "drawn.ldtk")
        drawings.append(stacks(load(Path("drawn.ldtk"))["levels"][0], "gridTiles"))
    stored = stacks(level, "autoLayerTiles")
    places = set(stored).union(*drawings)
    fixed = places - {place for place, _, tile in tiles(level, "autoLayerTiles")
                      if tile["d"][0] in random_rules}
    fixed = {place for place in fixed if all(d[place] == drawings[0][place] for d in drawings)}
    wrong = sorted(place for place in fixed if stored[place] != drawings[0][place])
    print(f"{path.name} {level['identifier']}: {len(wrong)} of {len(fixed)} places differ, "
          f"{len(places) - len(fixed)} are random")
    for place in wrong[:2]:
        print(f"  at {place}: {drawings[0][place]}, not {stored[place]}")
    return not wrong


def main() -> None:
    results = []
    for path in map(Path, sys.argv[1:]):
        project = load(path)
        random_rules = {rule["uid"] for layer in project["defs"]["layers"]
                        for group in layer["autoRuleGroups"] for rule in group["rules"]
                        if is_random(rule)}
        results += [compare(path, level, random_rules) for level in levels(path, project)]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
