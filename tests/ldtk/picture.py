"""picture.py PROJECT PNG: draws the first level as a game would, and holds it to the picture."""
import json
import sys
from pathlib import Path

from PIL import Image, ImageChops, ImageOps  # type: ignore

ROUNDING = 2  # by which two ways to blend may differ


def main() -> None:
    path = Path(sys.argv[1])
    project = json.loads(path.read_text(encoding="utf-8"))
    sheets = {tileset["uid"]: Image.open(path.parent / tileset["relPath"]).convert("RGBA")
              for tileset in project["defs"]["tilesets"]}
    level = project["levels"][0]
    picture = Image.new("RGBA", (level["pxWid"], level["pxHei"]))
    for layer in reversed(level["layerInstances"]):
        side = layer["__gridSize"]
        stamps = [(layer["__tilesetDefUid"], *tile["src"], side, side, tile["f"], tile["px"])
                  for tile in layer["gridTiles"]]
        stamps += [(*(entity["__tile"][key] for key in ("tilesetUid", "x", "y", "w", "h")), 0,
                    entity["px"]) for entity in layer["entityInstances"] if entity["__tile"]]
        for uid, x, y, width, height, flips, at in stamps if layer["visible"] else []:
            tile = sheets[uid].crop((x, y, x + width, y + height))
            tile = ImageOps.mirror(tile) if flips & 1 else tile
            tile = ImageOps.flip(tile) if flips & 2 else tile
            tile.putalpha(tile.getchannel("A").point(lambda a: round(a * layer["__opacity"])))
            picture.alpha_composite(
                tile, (at[0] + layer["__pxTotalOffsetX"], at[1] + layer["__pxTotalOffsetY"]))
    wanted = Image.open(sys.argv[2]).convert("RGBA")
    difference = ImageChops.difference(picture.convert("RGBa"), wanted.convert("RGBa"))
    if picture.size != wanted.size or max(difference.tobytes()) > ROUNDING:
        sys.exit(f"{path} does not look like {sys.argv[2]}")


if __name__ == "__main__":
    main()
