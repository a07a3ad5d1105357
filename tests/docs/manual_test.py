#!/usr/bin/env python3
"""Follows each page of the manual in an empty folder, as a reader would.

What becomes of a fenced block is said on its first line:

    ini file=NAME        saved under that name
    ini append=NAME      added to the end of that file
    ini from=PATH        an excerpt: each of its lines is in that file of the source tree
    sh                   run; every command must succeed
    console exit=N       the `$ ` lines are run, must end with that status, and must name
                         exactly the [sections] that the output shown names
    sh setup             builds or installs inlay itself, which .ci/run tries instead

A picture images/steps/NAME that a page shows must have been written by its commands.
With --redraw it is copied into the source tree.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(os.environ["INLAY_SOURCE"])
PAGES = ["README.md"] + [
    f"docs/{name}.md"
    for name in "art editing fixes gallery grids recipes samples templates tutorial".split()
]

# In place of Tiled's window, its rasterizer opens the map.
PRELUDE = """
tiled() {
    test -s "$1"
    command -v tmxrasterizer >/dev/null || return 0
    QT_QPA_PLATFORM=offscreen tmxrasterizer "$1" opened.png
}
"""


class Mismatch(Exception):
    """The page and the program disagree."""


def run(commands: str, folder: Path, status: int) -> str:
    path = os.environ["INLAY_BUILD"] + os.pathsep + os.environ["PATH"]
    done = subprocess.run(
        ["sh", "-ec", PRELUDE + commands],
        cwd=folder,
        env={**os.environ, "PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )
    if done.returncode != status or "warning:" in done.stdout:
        raise Mismatch(
            f"exit status {done.returncode}, where {status} and no warning are due:\n{done.stdout}"
        )
    return done.stdout


def sections_in(text: str) -> set[str]:
    return set(re.findall(r"\[[a-z]+ [^]\n]+\]", text))


def follow_block(language: str, options: dict[str, str], text: str, folder: Path) -> None:
    if "file" in options:
        (folder / options["file"]).write_text(text, encoding="utf-8")
    elif "append" in options:
        path = folder / options["append"]
        path.write_text(path.read_text(encoding="utf-8") + "\n" + text, encoding="utf-8")
    elif "from" in options:
        lines = (SOURCE / options["from"]).read_text(encoding="utf-8").splitlines()
        if missing := [line for line in text.splitlines() if line not in lines]:
            raise Mismatch(f"{options['from']} lacks {missing}")
    elif language == "console":
        output = run(
            "\n".join(re.findall(r"(?m)^\$ (.*)", text)), folder, int(options.get("exit", 0))
        )
        if sections_in(output) != sections_in(text):
            raise Mismatch(f"other sections are named:\n{output}")
    elif language != "sh":
        raise Mismatch("the block does not say how to try it")
    elif "setup" not in options:
        run(text, folder, 0)


def follow_page(page: Path, folder: Path, redraw: bool) -> None:
    text = page.read_text(encoding="utf-8")
    for block in re.finditer(r"(?ms)^```(\w*)([^\n]*)\n(.*?)^```$", text):
        options = dict(word.partition("=")[::2] for word in block[2].split())
        try:
            follow_block(block[1], options, block[3], folder)
        except Mismatch as mismatch:
            raise Mismatch(f"{block[0]}\n{mismatch}") from None
    for link in re.findall(r"!\[[^]]*\]\(([^)]+)\)", text):
        target = page.parent / link
        if target.parent.name == "steps":
            if not (folder / target.name).exists():
                raise Mismatch(f"no command writes {target.name}")
            if redraw:
                target.parent.mkdir(exist_ok=True)
                shutil.copyfile(folder / target.name, target)
        if not target.exists():
            raise Mismatch(f"a picture is missing: {link}")


def main() -> int:
    failures = 0
    for page in PAGES:
        with tempfile.TemporaryDirectory() as folder:
            try:
                follow_page(SOURCE / page, Path(folder), "--redraw" in sys.argv)
            except Mismatch as mismatch:
                print(f"{page}: {mismatch}", file=sys.stderr)
                failures += 1
    passed = 100 - 100 * failures // len(PAGES)
    print(f"{passed}%: Checks: {len(PAGES)}, Failures: {failures}, Errors: 0")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
