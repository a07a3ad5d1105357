"""Writes the templates' atlases from their source, or with --check says which differ from it."""

from __future__ import annotations

import argparse
import struct
import sys
import zlib
from pathlib import Path

from borough import borough_atlas
from castle import castle_atlas
from cliffs import cliffs_atlas, cliffs_tall_atlas, cliffs_view_atlas
from dungeon import cave_atlas, dungeon_atlas
from families import blob47_atlas, corner16_atlas, edge16_atlas
from hexrealm import hexrealm_atlas
from interior import interior_atlas
from keep import keep_atlas, keep_tall_atlas
from overworld import overworld_atlas
from picture import RGBA, Picture
from platformer import platformer_atlas
from realm import realm_atlas, realm_shelf, realm_tall_atlas
from ruins import ruins_atlas
from town import town_atlas

ATLASES = {
    "blob47": blob47_atlas,
    "borough": borough_atlas,
    "castle": castle_atlas,
    "cave": cave_atlas,
    "cliffs": cliffs_atlas,
    "cliffs-tall": cliffs_tall_atlas,
    "cliffs-view": cliffs_view_atlas,
    "corner16": corner16_atlas,
    "dungeon": dungeon_atlas,
    "edge16": edge16_atlas,
    "hexrealm": hexrealm_atlas,
    "interior": interior_atlas,
    "keep": keep_atlas,
    "keep-tall": keep_tall_atlas,
    "overworld": overworld_atlas,
    "platformer": platformer_atlas,
    "realm": realm_atlas,
    "realm-shelf": realm_shelf,
    "realm-tall": realm_tall_atlas,
    "ruins": ruins_atlas,
    "town": town_atlas,
}
SIGNATURE = b"\x89PNG\r\n\x1a\n"

# The chunks of a PNG by name, with IDAT unpacked: zlib's versions pack the same pixels differently.
Chunks = dict[bytes, bytes]


def chunks_of(picture: Picture) -> Chunks:
    numbers = {key: number for number, key in enumerate(RGBA)}
    return {
        b"IHDR": struct.pack(">IIBBBBB", picture.width, picture.height, 8, 3, 0, 0, 0),
        b"PLTE": b"".join(color[:3] for color in RGBA.values()),
        b"tRNS": bytes(color[3] for color in RGBA.values()),
        b"IDAT": b"".join(bytes([0, *(numbers[pixel] for pixel in row)]) for row in picture.rows),
        b"IEND": b"",
    }


def write_png(path: Path, chunks: Chunks) -> None:
    data = SIGNATURE
    for name, body in chunks.items():
        packed = zlib.compress(body, 9) if name == b"IDAT" else body
        data += (
            struct.pack(">I", len(packed))
            + name
            + packed
            + struct.pack(">I", zlib.crc32(name + packed))
        )
    path.write_bytes(data)


def read_png(path: Path) -> Chunks:
    data = path.read_bytes()[len(SIGNATURE):]
    chunks: Chunks = {}
    while data:
        length, name = struct.unpack_from(">I4s", data)
        chunks[name] = chunks.get(name, b"") + data[8:8 + length]
        data = data[12 + length:]
    return {**chunks, b"IDAT": zlib.decompress(chunks[b"IDAT"])}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the atlases are")
    parser.add_argument("--check", action="store_true", help="write nothing")
    options = parser.parse_args()
    status = 0
    for name, draw in ATLASES.items():
        path, chunks = options.folder / f"{name}.png", chunks_of(draw())
        if path.exists() and read_png(path) == chunks:
            continue
        if options.check:
            print(f"{path} differs from its source in art/: run `make atlases`", file=sys.stderr)
            status = 1
        else:
            write_png(path, chunks)
    return status


if __name__ == "__main__":
    sys.exit(main())
