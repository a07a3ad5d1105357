"""Makes and compares the pictures of tests."""
import random
import struct
import sys
import zlib


def noise(path: str, width: int, height: int) -> None:
    draw = random.Random(path)
    rows = b"".join(b"\0" + draw.randbytes(3 * width) for _ in range(height))
    header = struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0)
    with open(path, "wb") as file:
        file.write(b"\x89PNG\r\n\x1a\n")
        for chunk in b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND":
            file.write(struct.pack(">I", len(chunk) - 4) + chunk)
            file.write(struct.pack(">I", zlib.crc32(chunk)))


def read(path: str) -> list[list[int]]:
    """The rows of an 8-bit PNG: red, green and blue times alpha, and alpha, for each pixel."""
    with open(path, "rb") as file:
        data = file.read()[8:]
    chunks: dict[bytes, bytes] = {}
    while data:
        size, kind = struct.unpack(">I4s", data[:8])
        chunks[kind] = chunks.get(kind, b"") + data[8:8 + size]
        data = data[12 + size:]
    width, height, depth, kind = struct.unpack(">2I2B", chunks[b"IHDR"][:10])
    assert depth == 8
    step = {2: 3, 3: 1, 6: 4}[kind]
    raw = iter(zlib.decompress(chunks[b"IDAT"]))
    alphas = chunks.get(b"tRNS", b"") + b"\xff" * 256
    above = [0] * (width + 1) * step
    rows = []
    for _ in range(height):
        method, row = next(raw), [0] * step
        for i in range(width * step):
            a, b, c = row[i], above[i + step], above[i]
            paeth = min(a, b, c, key=lambda near: abs(a + b - c - near))
            row.append((next(raw) + (0, a, b, (a + b) // 2, paeth)[method]) % 256)
        above = row
        pixels = [(row[i:i + step] + [255])[:4] for i in range(step, len(row), step)]
        if kind == 3:
            pixels = [[*chunks[b"PLTE"][3 * p[0]:3 * p[0] + 3], alphas[p[0]]] for p in pixels]
        rows.append([v * p[3] // 255 for p in pixels for v in (*p[:3], 255)])
    return rows


def same(ours: str, theirs: str, margin: int) -> None:
    """Theirs has a margin all round. Blending may round another way."""
    end = -margin or None
    for y, (a, b) in enumerate(zip(read(ours), read(theirs)[margin:end], strict=True)):
        b = b[4 * margin:len(b) - 4 * margin]
        if any(abs(u - v) > 2 for u, v in zip(a, b, strict=True)):
            sys.exit(f"{ours} and {theirs} differ in row {y}")


if sys.argv[1] == "noise":
    noise(sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
else:
    same(sys.argv[2], sys.argv[3], int(sys.argv[4]))
