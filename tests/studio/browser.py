"""Each job of the studio's page, in one session of headless Chromium."""

from __future__ import annotations

import base64
import json
import os
import shutil
import subprocess
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from driving import SIZE, Page
from serving import ENDLESS, HERE, PATIENCE, YARD, Studio, inlay, run_tests

WIDTH, HEIGHT = 12, 8
GLYPHS = {(0, 160, 0): ".", (96, 96, 96): "#", (255, 208, 0): "$", (0, 0, 255): "S",
          (255, 0, 255): "E"}
GRID_RULES = """[map]
{}
[tile grass]
glyph = .
[tile wall]
glyph = #
"""
HUT = "[piece hut]\nglyph = h\nshape =\n  |**|\n  |*|\n"


def cell_at(index: int) -> tuple[int, int]:
    return index % WIDTH, index // WIDTH


def part(glyphs: str, columns: range) -> str:
    return "".join(glyph for index, glyph in enumerate(glyphs) if index % WIDTH in columns)


class PageTest(unittest.TestCase):
    page: Page
    studio: Studio

    @classmethod
    def setUpClass(cls) -> None:
        cls.studio = Studio(YARD, "--timeout", "0", "--set", "map.seed=1")
        cls.addClassCleanup(cls.studio.close)
        cls.page = Page()
        cls.addClassCleanup(cls.page.driver.quit)
        cls.page.driver.execute_cdp_cmd(
            "Browser.grantPermissions",
            {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
        cls.page.open(cls.studio)

    def setUp(self) -> None:
        if (self.studio.folder / "yard.ini").read_text(encoding="utf-8") != YARD:
            self.studio.save(YARD)
        self.page.probe("reset")

    def tearDown(self) -> None:
        self.assertEqual(self.page.errors(), [])

    @contextmanager
    def change(self) -> Iterator[None]:
        """Waits for the map, or the problem, that the steps within it bring."""
        self.page.probe("mark")
        yield
        self.page.probe("changed")

    def save(self, text: str, name: str = "") -> None:
        with self.change():
            self.studio.save(text, name)

    def shell(self, command: str) -> str:
        path = os.path.dirname(inlay()) + os.pathsep + os.environ["PATH"]
        return subprocess.check_output(command, shell=True, cwd=self.studio.folder,
                                       env={**os.environ, "PATH": path}, encoding="utf-8")

    def generated(self, options: str = "") -> str:
        return self.shell(f"inlay generate yard.ini {options}").replace("\n", "")

    def on_screen(self) -> str:
        """The glyph of each cell by its colour, or '?' where something lies over it."""
        return "".join(GLYPHS.get(tuple(color[:3]), "?") for color in self.page.probe("cellColors"))

    def under_tints(self) -> str:
        self.page.probe("dropTints")
        return self.on_screen()

    def differences(self, output: str, name: str = "") -> int:
        """Between the page's picture and one that the command writes."""
        self.shell(f"inlay generate yard.ini -o '{output}'")
        picture = (self.studio.folder / (name or output)).read_bytes()
        return int(self.page.probe("differences", base64.b64encode(picture).decode()))

    def download(self, button: str, name: str) -> Path:
        folder = self.studio.folder / "downloads"
        shutil.rmtree(folder, ignore_errors=True)
        self.page.driver.execute_cdp_cmd("Browser.setDownloadBehavior",
                                         {"behavior": "allow", "downloadPath": str(folder)})
        self.page.click(button)
        WebDriverWait(self.page.driver, PATIENCE, 0.02).until(
            lambda _: (folder / name).exists() and (folder / name).stat().st_size
            and not list(folder.glob("*.crdownload")))
        return folder / name

    def copied_command(self) -> str:
        self.page.probe("clearStatus")
        self.page.click("#copy")
        self.page.probe("shows", "#status", "Copied")
        return str(self.page.driver.execute_script("return navigator.clipboard.readText();"))

    def drawn_by_the_command(self) -> list[str]:
        """The lines of an edited map, which keeps the rules, as the copied command writes them."""
        self.page.press("4")
        layout = self.download("#download-layout", "yard-1-edited.json")
        layout.replace(self.studio.folder / layout.name)
        self.page.choose("#format", "Text (.txt)")
        self.shell(f"inlay check yard.ini {layout.name} && {self.copied_command()}")
        return (self.studio.folder / "yard-1-edited.txt").read_text().split()

    def test_each_save_of_the_rules_or_of_an_included_file_is_drawn(self) -> None:
        self.assertEqual(self.on_screen(), self.generated())
        self.save(YARD.replace("is = 3", "is = 7"))
        self.assertEqual(self.on_screen(), self.generated())
        self.assertEqual(self.on_screen().count("$"), 7)
        self.studio.save("[count walls]\nof = wall\nis = 2\n", "more.ini")
        self.save(YARD + "[include]\nfile = more.ini\n")
        self.save("[count walls]\nof = wall\nis = 9\n", "more.ini")
        self.assertEqual(self.on_screen().count("#"), 9)

    def test_a_save_of_the_art_is_drawn(self) -> None:
        art = self.studio.folder / "yard.png"
        self.addCleanup(shutil.copy, HERE / "yard.png", art)
        Image.open(art).rotate(180).save(art.with_name("new.png"))
        with self.change():
            art.with_name("new.png").replace(art)
        swapped = str.maketrans(".#SE", "ES#.")
        self.assertEqual(self.on_screen(), self.generated().translate(swapped))

    def test_the_picture_is_that_of_the_png(self) -> None:
        """Autotiles, tall art and shadows, on a map of several chunks."""
        self.save("[include]\nfile = keep.ini\n")
        self.assertEqual(self.differences("map.png"), 0)

    def test_each_grid_is_drawn_as_its_png_and_pointed_at(self) -> None:
        for grid in ("grid = isometric", "grid = hex", "grid = hex-flat\nstagger = even"):
            self.save(GRID_RULES.format(f"{grid}\nsize = 7x6"))
            self.assertEqual(self.differences("map.png"), 0, grid)
            for cell in (6, 0), (3, 5):
                self.page.point(cell)
                self.page.probe("shows", "#cell h2", "Cell {},{}".format(*cell))

    def test_hexagons_are_kept_drawn_anew_and_painted(self) -> None:
        self.save(GRID_RULES.format("grid = hex\nsize = 9x6") + HUT)
        first = self.shell("inlay generate yard.ini").split()
        self.page.press("s")
        self.page.drag((0, 0), (8, 1))
        for key in "kr":
            with self.change():
                self.page.press(key)
        self.page.probe("shows", "#status", "cells changed")
        self.page.press("b")
        self.page.click(".tile:has(canvas)", "hut")
        with self.change():
            self.page.drag((3, 3), (3, 3))
        self.page.point((4, 4))
        self.page.probe("shows", "#cell", "hut (kept)")
        lines = self.drawn_by_the_command()
        self.assertEqual(lines[:2], first[:2])
        self.assertEqual((lines[3][3:5], lines[4][4]), ("hh", "h"))
        self.page.choose("#format", "LDtk (.ldtk)")
        self.page.probe("shows", "#refusal", "hexagonal")

    def test_the_storeys_of_a_3d_map_are_switched_and_edited(self) -> None:
        rules = GRID_RULES.format("size = 7x6x3")
        self.save(rules)
        first = self.shell("inlay generate yard.ini").split()
        self.page.press("PageUp")
        self.assertEqual(self.differences("map{z}.png", "map1.png"), 0)
        self.page.press("a")
        self.page.drag((0, 0), (2, 5))
        self.page.probe("shows", "#status", "54 cells selected")
        for key in "kr":
            with self.change():
                self.page.press(key)
        self.page.press("b")
        self.page.click(".tile", "wall")
        with self.change():
            self.page.drag((3, 2), (6, 2))
        self.page.probe("shows", "#cell", "Cell 6,2,1")
        self.assertEqual(self.page.texts("#cell dd"), ["wall (kept)"])
        lines = self.drawn_by_the_command()
        self.assertEqual([line[:3] for line in lines], [line[:3] for line in first])
        self.assertNotEqual(lines[:6], first[:6])
        self.assertEqual(lines[7 + 2][3:], "####")
        self.save(rules + "[region top]\nz = 2\n[fill a]\nin = top\nwith = wall\n"
                          "[fill b]\nin = top\nwith = grass\n")
        self.page.probe("shows", "#storey", "Storey 2")

    def test_the_map_is_panned_and_zoomed(self) -> None:
        def corners() -> list[float]:
            return [*self.page.probe("middleOf", 1, 1), *self.page.probe("middleOf", 2, 2)]

        start = corners()
        self.page.drag((1, 1), (2, 2))
        for moved, wanted in zip(corners()[:2], start[2:]):
            self.assertAlmostEqual(moved, wanted, delta=1.5)
        self.page.press("-")
        self.page.press("-")
        self.assertAlmostEqual(2 * (corners()[2] - corners()[0]), start[2] - start[0], places=3)
        self.assertEqual(self.on_screen(), self.generated())
        self.page.press("f")
        self.assertEqual(corners(), start)

    def test_a_layer_is_switched_off(self) -> None:
        self.page.press("3")
        self.page.click("#planes label", "things")
        self.assertEqual(self.on_screen(), self.generated().translate(str.maketrans("$SE", "...")))

    def test_a_cell_tells_its_tiles_tags_area_and_properties(self) -> None:
        glyphs = self.generated()
        x, y = cell_at(glyphs.index("$"))
        self.page.point((x, y))
        self.page.probe("shows", "#cell h2", f"Cell {x},{y}")
        self.assertEqual(self.page.texts("#cell dt"), ["things", "ground", "area", "loot"])
        self.assertEqual(
            self.page.texts("#cell dd"),
            ["chest", "grass soft", f"lawn 12×8, {96 - glyphs.count('#')} cells", "gold of chest"])

    def test_seeds_are_sorted_by_a_measure_and_one_is_picked(self) -> None:
        self.shell("inlay generate yard.ini --seed 1..12 --most 'path long-way' -o best.json 2>&1")
        best = json.loads((self.studio.folder / "best.json").read_text())
        self.page.press("g")
        self.page.choose("#sort", "path long-way")
        self.page.choose("#order", "highest first")
        WebDriverWait(self.page.driver, PATIENCE, 0.05).until(
            lambda _: len(self.page.texts(".card .sorted b")) == 12)
        lengths = [int(text) for text in self.page.texts(".card .sorted b")]
        self.assertEqual(lengths, sorted(lengths, reverse=True))
        self.assertEqual(lengths[0], best["measures"]["path long-way"])
        with self.change():
            self.page.click(".card")
        self.assertEqual(self.on_screen(), self.generated(f"--seed {best['seed']}"))
        with self.change():
            self.page.find("#seed").send_keys(Keys.CONTROL, "a", Keys.NULL, str(2**64 - 1), "\n")
        self.assertEqual(self.on_screen(), self.generated(f"--seed {2**64 - 1}"))

    def test_cells_are_drawn_anew_or_kept_and_that_is_undone(self) -> None:
        first, west, east = self.generated(), range(6), range(6, WIDTH)
        self.page.press("s")
        self.page.drag((0, 0), (5, 7))
        self.page.probe("shows", "#status", "48 cells selected")
        with self.change():
            self.page.press("r")
        second = self.under_tints()
        self.assertEqual(part(second, east), part(first, east))
        self.assertNotEqual(part(second, west), part(first, west))
        with self.change():
            self.page.press("k")
        with self.change():
            self.page.click("#anew", "the rest")
        third = self.under_tints()
        self.assertEqual(part(third, west), part(second, west))
        self.assertNotEqual(part(third, east), part(second, east))
        for _ in range(3):
            with self.change():
                self.page.press("z", with_control=True)
        self.assertEqual(self.on_screen(), first)
        with self.change():
            self.page.click("#redo")
        self.assertEqual(self.under_tints(), second)

    def test_what_is_painted_stays_through_a_repair_a_save_and_a_reload(self) -> None:
        self.page.press("b")
        self.page.click(".tile", "wall")
        with self.change():
            self.page.drag((6, 0), (6, 6))
        self.assertEqual(part(self.under_tints(), range(6, 7)), "#######.")
        self.save(YARD.replace("is = 3", "is = 4"))
        self.page.open(self.studio)
        self.assertEqual(part(self.on_screen(), range(6, 7)), "???????.")
        glyphs = "".join(self.drawn_by_the_command())
        self.assertEqual((part(glyphs, range(6, 7)), glyphs.count("$")), ("#######.", 4))
        self.page.choose("#format", "Picture (.png)")
        command = self.copied_command()
        self.assertTrue(command.startswith("inlay draw yard.ini yard-1-edited.json"), command)
        self.shell(command)
        self.assertEqual(self.download("#download", "yard-1-edited.png").read_bytes(),
                         (self.studio.folder / "yard-1-edited.png").read_bytes())
        with self.change():
            self.page.click("#undo")
        self.assertEqual(self.on_screen(), self.generated())

    def test_paint_that_breaks_a_rule_is_refused_with_the_rule(self) -> None:
        self.page.press("b")
        self.page.click(".tile", "start")
        with self.change():
            self.page.drag((9, 4), (9, 4))
        self.page.probe("shows", "#problem", "start-in-the-west")
        self.assertEqual(self.on_screen()[4 * WIDTH + 9], "?")
        self.page.point((0, 0))
        self.page.press("Escape")
        self.assertEqual(self.on_screen(), self.generated())

    def test_a_picked_rule_shows_its_region_areas_and_path(self) -> None:
        glyphs = self.generated()
        self.page.click(".rule", "one-start")
        self.page.probe("shows", "#legend", "region")
        self.assertEqual(part(self.on_screen(), range(3)), "?" * 24)
        self.assertEqual(part(self.on_screen(), range(3, WIDTH)), part(glyphs, range(3, WIDTH)))
        self.page.click(".rule", "lawn")
        self.page.probe("shows", "#legend", "areas")
        self.assertEqual(self.on_screen(), "".join("#" if it == "#" else "?" for it in glyphs))
        self.page.click(".rule", "long-way")
        self.page.probe("shows", "#legend", "the shortest way")
        length = int(self.page.texts(".rule[aria-pressed=true] .measure")[0])
        on_way = [red > 200 and green > 200 and glyph in ".$" and blue > 45 for glyph, (
            red, green, blue, _) in zip(glyphs, self.page.probe("cellColors"))]
        self.assertEqual(sum(on_way), length - 1)

    def test_an_error_is_shown_at_its_line_until_it_is_mended(self) -> None:
        self.save(YARD.replace("of = chest\nis = 3", "of = chest\niz = 3"))
        line = YARD.splitlines().index("is = 3") + 1
        self.assertEqual(self.page.texts("#problem b")[0], f"yard.ini:{line}: ")
        self.assertEqual(self.page.texts("#problem .source")[0], f"{line}iz = 3")
        self.save(YARD)
        self.assertFalse(self.page.find("#problem").is_displayed())

    def test_a_conflict_is_shown_on_the_map_and_a_fix_is_tried(self) -> None:
        self.save(YARD + "[region nook]\nx = 10..11\ny = 0\n"
                         "[count crowd]\nof = chest\nin = nook\nis = 3\n")
        self.page.probe("shows", "#problem h2", "No map keeps these rules")
        self.assertEqual(self.page.texts(".rule.clashes .name"), ["crowd"])
        colors = self.page.probe("cellColors")
        self.assertEqual([cell_at(i) for i, it in enumerate(colors) if it[0] > it[1] + 50],
                         [(10, 0), (11, 0)])
        with self.change():
            self.page.click(".fix button")
        self.page.probe("shows", "#tried", "count crowd")
        self.page.probe("shows", "#status", "Drawn")
        self.page.press("4")
        self.page.choose("#format", "Text (.txt)")
        self.shell(self.copied_command())
        self.assertEqual((self.studio.folder / "yard-1.txt").read_text().replace("\n", ""),
                         self.on_screen())

    def test_each_format_is_downloaded_as_the_copied_command_writes_it(self) -> None:
        with self.change():
            self.page.press("]")
        self.page.press("4")
        titles = self.page.texts("#format option")
        endings = ".png .tmx .tmj .ldtk .json .lua .vox -things.csv -index-things.png .txt".split()
        self.assertEqual(len(titles), len(endings))
        for title, ending in zip(titles, endings):
            self.page.choose("#format", title)
            self.shell(self.page.texts("#command")[0])
            self.assertEqual(self.download("#download", f"yard-2{ending}").read_bytes(),
                             (self.studio.folder / f"yard-2{ending}").read_bytes(), ending)
        self.assertEqual(self.copied_command(), "inlay generate yard.ini --seed 2 "
                         "--set map.seed=1 -o yard-2.txt")

    def test_a_long_search_shows_progress_and_gives_way_to_a_save(self) -> None:
        self.studio.save(ENDLESS)
        self.page.probe("isVisible", "#progress")
        self.save(YARD.replace("is = 3", "is = 5"))
        self.assertEqual(self.on_screen().count("$"), 5)

    def test_names_stay_text(self) -> None:
        markup = "<img src=x onerror=alert(1)><b>'$x"
        studio = Studio(YARD.replace("value = gold", f'value = "{markup}"'), name=markup + ".ini")
        self.addCleanup(studio.close)
        self.addCleanup(self.page.open, self.studio)
        self.page.open(studio)
        self.page.point(cell_at(self.generated().index("$")))
        self.page.probe("shows", "#cell", markup)
        self.page.probe("shows", "#file", markup)
        subprocess.run(self.page.texts("#command")[0].replace("inlay", f"'{inlay()}'", 1),
                       shell=True, cwd=studio.folder, check=True)
        self.assertTrue((studio.folder / f"{markup}-1.png").exists())
        studio.save(f"{markup}\n")
        self.page.probe("shows", "#problem .source", markup)
        self.assertEqual(len(self.page.texts("img")), 1)

    def test_a_narrow_window_has_room_for_the_map_and_each_control(self) -> None:
        self.addCleanup(self.page.resize, *SIZE)
        self.page.resize(400, 800)
        self.assertEqual(self.on_screen(), self.generated())
        self.assertGreater(self.page.find("#map").size["height"], 250)
        self.assertEqual(self.page.driver.execute_script(
            "return [...document.querySelectorAll('button, input, select')]"
            ".filter((it) => it.getBoundingClientRect().right > innerWidth).length;"), 0)


if __name__ == "__main__":
    run_tests()
