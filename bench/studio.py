"""The studio in headless Chromium: from a save to its map, and the frames of a large map."""

import importlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from harness import SOURCE, Bench, Skipped, table

SAVES = 9
FRAMES = 120
LARGE_MAPS = ("corner16",)

Row = list[str | float]


def processor_ms(page: Any, served: Any) -> float:
    """That of the page's process and of the server. A busy machine changes it little."""
    page.driver.execute_cdp_cmd("Performance.enable", {})
    metrics = page.driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    ticks = Path(f"/proc/{served.process.pid}/stat").read_text().split()[13:15]
    seconds = next(float(it["value"]) for it in metrics if it["name"] == "ProcessTime")
    return 1000 * (seconds + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"))


def saves(bench: Bench, page: Any, serving: Any) -> Iterator[Row]:
    """Each save has another seed."""
    for template in sorted((SOURCE / "templates").glob("*.ini")):
        if not bench.wants(template.stem):
            continue
        served = serving.Studio("", name=template.name)
        subprocess.run([serving.inlay(), "init", template.stem, "--force"], cwd=served.folder,
                       check=True, capture_output=True)
        rules = (served.folder / template.name).read_text(encoding="utf-8")
        page.open(served)
        waits, searches = [], []
        start = processor_ms(page, served)
        for seed in range(2, 2 + (bench.seeds or SAVES)):
            page.probe("timeNextChange")
            saved = time.time()
            served.save(rules.replace("[map]\n", f"[map]\nseed = {seed}\n"))
            shown, search = page.probe("changeTime")
            waits.append(1000 * (shown - saved))
            searches.append(1000 * search)
        spent = (processor_ms(page, served) - start) / len(waits)
        page.driver.get("about:blank")
        served.close()
        rest = median(wait - search for wait, search in zip(waits, searches))
        yield [template.stem, median(waits), rest, spent]


def pans(bench: Bench, page: Any, serving: Any) -> Iterator[Row]:
    for name in filter(bench.wants, LARGE_MAPS):
        served = serving.Studio(f"[include]\nfile = {name}.ini\n", "--size", "1024x1024")
        page.open(served)
        for view, zoom in (("whole", 1), ("4 times", 4), ("32 times", 8)):
            page.probe("panFrames", zoom, 0)
            start = processor_ms(page, served)
            frames = page.probe("panFrames", 1, FRAMES)
            spent = (processor_ms(page, served) - start) / FRAMES
            yield [name, view, median(frames), quantiles(frames, n=20)[-1], spent]
        page.driver.get("about:blank")
        served.close()


def studio(bench: Bench) -> None:
    sys.path.append(str(SOURCE / "tests/studio"))
    os.environ["INLAY_BUILD"] = str(bench.build.resolve())
    try:
        driving, serving = map(importlib.import_module, ("driving", "serving"))
    except ModuleNotFoundError as error:
        raise Skipped(error) from error
    if not shutil.which("chromedriver") or not (bench.build / "inlay-studio").exists():
        raise Skipped("the studio is not built, or ChromeDriver is missing")
    page = driving.Page()
    try:
        page.resize(1600, 900)
        table("From a save to its map, ms", ("template", "wall", "besides the search", "CPU"),
              saves(bench, page, serving))
        table("Frames while 1024x1024 pans, ms", ("template", "view", "median", "95%", "CPU"),
              pans(bench, page, serving))
    finally:
        page.driver.quit()
