"""The studio's page in headless Chromium, used as a person would."""

from __future__ import annotations

import os
import shutil
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

from serving import HERE, PATIENCE, Studio

SIZE = 960, 560
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --disable-dev-shm-usage --disable-extensions
--disable-software-rasterizer --in-process-gpu --disable-smooth-scrolling
--disable-features=PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup""".split()


class Page:
    def __init__(self) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                       options=options)
        self.driver.set_script_timeout(PATIENCE)
        self.resize(*SIZE)

    def resize(self, width: int, height: int) -> None:
        self.driver.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride",
            {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def open(self, studio: Studio) -> None:
        self.driver.get(studio.link)
        self.driver.execute_script((HERE / "probes.js").read_text(encoding="utf-8"))
        self.probe("shows", "#status", "")

    def probe(self, name: str, *arguments: object) -> Any:
        """Calls a function of probes.js, and waits for its result."""
        script = "return probes.then((all) => all[arguments[0]](...arguments[1]));"
        return self.driver.execute_script(script, name, arguments)

    def find(self, selector: str) -> Any:
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        script = "return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent);"
        return list(self.driver.execute_script(script, selector))

    def send(self, device: str, **event: object) -> None:
        """Input as the browser gets it from a person. Selenium's own takes many times as long."""
        self.driver.execute_cdp_cmd(f"Input.dispatch{device}Event", event)

    def pull(self, start: list[float], end: list[float]) -> None:
        """Presses the left button at one place of the window, and lets go at another."""
        for kind, (x, y) in ("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end):
            if kind != "mouseMoved" or start != end:
                self.send("Mouse", type=kind, x=x, y=y, button="left", clickCount=1)

    def click(self, selector: str, text: str = "") -> None:
        """The first element of the selector that has the text."""
        place = self.probe("placeOf", selector, text)
        self.pull(place, place)

    def choose(self, menu: str, text: str) -> None:
        self.probe("choose", menu, text)

    def press(self, key: str, with_control: bool = False) -> None:
        """A key by its name in the DOM, such as "g" or "PageUp"."""
        self.send("Key", type="keyDown", key=key, modifiers=2 * with_control)

    def point(self, cell: tuple[int, int]) -> None:
        x, y = self.probe("middleOf", *cell)
        self.send("Mouse", type="mouseMoved", x=x, y=y)

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        self.pull(self.probe("middleOf", *start), self.probe("middleOf", *end))

    def errors(self) -> list[str]:
        """What the page has logged since this was last asked."""
        return [entry["message"] for entry in self.driver.get_log("browser")]
