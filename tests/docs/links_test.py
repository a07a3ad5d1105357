#!/usr/bin/env python3
"""Every link of the manual leads to a file and a heading, and docs/README.md leads to every page.

Links to other sites are not followed.
"""

from __future__ import annotations

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(os.environ["INLAY_SOURCE"]).resolve()
CONTENTS = SOURCE / "docs/README.md"
PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]


def prose(page: Path) -> str:
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """As GitHub makes them: a heading that comes again gets a number."""
    headings = Counter(
        re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        for heading in re.findall(r"(?m)^#+ (.*)", prose(page))
    )
    return {f"{name}-{n}" if n else name for name, count in headings.items() for n in range(count)}


def links(page: Path) -> Iterator[tuple[str, Path, str]]:
    """Each link as it is written, with its file and its anchor."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for match in re.finditer(r'\]\(([^)\s]+)\)|\b(?:src|href)="([^"]+)"', text):
        link = match[1] or match[2]
        if "://" not in link:
            name, _, anchor = link.partition("#")
            yield link, (page.parent / name).resolve() if name else page, anchor


def faults(page: Path) -> Iterator[str]:
    for link, target, anchor in links(page):
        if not target.exists():
            yield f"no file for {link}"
        elif anchor and anchor not in anchors(target):
            yield f"no heading for {link}"
    if page != CONTENTS and page not in {target for _, target, _ in links(CONTENTS)}:
        yield "docs/README.md does not lead here"


def main() -> int:
    failures = 0
    for page in PAGES:
        found = list(faults(page))
        for fault in found:
            print(f"{page.relative_to(SOURCE)}: {fault}", file=sys.stderr)
        failures += bool(found)
    passed = 100 - 100 * failures // len(PAGES)
    print(f"{passed}%: Checks: {len(PAGES)}, Failures: {failures}, Errors: 0")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
