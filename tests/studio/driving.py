"""The studio's page in headless Chromium, used as a person would."""

from __future__ import annotations

import os
import shutil
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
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

    def click(self, selector: str, text: str = "") -> None:
        """The first element of the selector that has the text."""
        self.probe("shows", selector, text)
        number = [text in its for its in self.texts(selector)].index(True)
        self.driver.find_elements(By.CSS_SELECTOR, selector)[number].click()

    def press(self, *keys: str) -> None:
        """The first are held while the last is pressed."""
        actions = ActionChains(self.driver)
        for key in keys:
            actions.key_down(key)
        for key in reversed(keys):
            actions.key_up(key)
        actions.perform()

    def move(self, actions: Any, cell: tuple[int, int]) -> None:
        actions.w3c_actions.pointer_action.move_to_location(
            *map(round, self.probe("middleOf", *cell)))
        actions.w3c_actions.key_action.pause()

    def point(self, cell: tuple[int, int]) -> None:
        actions = ActionChains(self.driver, duration=0)
        self.move(actions, cell)
        actions.perform()

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        actions = ActionChains(self.driver, duration=0)
        self.move(actions, start)
        actions.click_and_hold()
        self.move(actions, end)
        actions.release().perform()

    def errors(self) -> list[str]:
        """What the page has logged since this was last asked."""
        return [entry["message"] for entry in self.driver.get_log("browser")]
