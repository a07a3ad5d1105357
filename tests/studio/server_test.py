#!/usr/bin/env python3
"""What the studio refuses, and what its server promises, without a browser."""

from __future__ import annotations

import json
import shutil
import socket
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

sys.dont_write_bytecode = True
from serving import ENDLESS, YARD, Studio, answer_of, inlay, run_tests  # noqa: E402

CELLS = 12 * 8
CLASH = YARD + "[count more]\nof = chest\nis = 5..\n"


class ServerTest(unittest.TestCase):
    def setUp(self) -> None:
        self.studio = Studio(YARD, "--timeout", "0")
        self.addCleanup(self.studio.close)

    def generate(self, seed: int = 1) -> tuple[int, Any]:
        rules = self.studio.ask("load")["id"]
        return rules, self.studio.ask("generate", rules=rules, seed=str(seed))

    def text_of(self, result: int) -> bytes:
        """The map as text, which is the last format."""
        return bytes(self.studio.ask("download", result=result, format=9)["files"][0]["bytes"])

    def test_it_listens_on_the_loopback_address_alone(self) -> None:
        tables = [Path("/proc/net", name) for name in ("tcp", "tcp6")]
        if not tables[0].exists():
            self.skipTest("the system does not list its sockets")
        rows = [row.split() for it in tables if it.exists() for row in it.read_text().splitlines()]
        port = f":{self.studio.port:04X}"
        loopback = int.from_bytes(socket.inet_aton("127.0.0.1"), sys.byteorder)
        self.assertEqual([row[1] for row in rows if row[1].endswith(port) and row[3] == "0A"],
                         [f"{loopback:08X}{port}"])

    def test_a_request_needs_the_whole_token(self) -> None:
        prefix = self.studio.prefix
        self.assertRegex(prefix, "^/[0-9a-f]{32}/$")
        self.assertEqual(self.studio.send("GET", prefix)[0], 200)
        for wrong in ("/", prefix[:-2] + "/", prefix[:-2] + "x/", "/x" + prefix[2:], "/x" + prefix):
            for method, name in (("GET", ""), ("GET", "main.js"), ("POST", "load")):
                status, body = self.studio.send(method, wrong + name, "" if name else None)
                self.assertEqual(status, 403, wrong + name)
                self.assertNotIn(prefix[1:9].encode(), body)

    def test_each_run_has_another_token(self) -> None:
        other = Studio(YARD)
        self.addCleanup(other.close)
        self.assertEqual(other.send("GET", self.studio.prefix)[0], 403)

    def test_a_request_needs_the_studios_own_host_name(self) -> None:
        port, prefix, send = self.studio.port, self.studio.prefix, self.studio.send
        self.assertEqual(send("GET", prefix, Host=f"localhost:{port}")[0], 200)
        for host in ("", "127.0.0.1", f"127.0.0.1:{port}0", f"other.invalid:{port}",
                     f"localhost.invalid:{port}"):
            self.assertEqual(send("GET", prefix, Host=host)[0], 403, host)
        for origin in ("null", "http://other.invalid", f"https://127.0.0.1:{port}"):
            self.assertEqual(send("POST", prefix + "load", "{}", Origin=origin)[0], 403, origin)

    def test_no_path_that_is_sent_is_served(self) -> None:
        secret = self.studio.folder / "secret.ini"
        secret.write_text("a secret\n")
        for path in ("yard.ini", "secret.ini", "../secret.ini", "%2e%2e/secret.ini", "page/main.js",
                     "./main.js", str(secret).replace(" ", "%20")):
            self.assertEqual(self.studio.send("GET", self.studio.prefix + path),
                             (404, b"Not Found\n"), path)
        loaded = self.studio.ask("load", path=str(secret), settings=[f"include.file={secret}"])
        self.assertEqual((loaded["status"], loaded["settings"]), ("ok", []))

    def test_the_size_of_a_request_is_limited(self) -> None:
        send, load = self.studio.send, self.studio.prefix + "load"
        self.assertEqual(send("POST", load, "{}".ljust(4 << 20))[0], 200)
        self.assertEqual(send("POST", load, Content_Length=str((4 << 20) + 1))[0], 413)
        self.assertEqual(send("POST", load, Transfer_Encoding="chunked")[0], 411)
        self.assertEqual(send("GET", self.studio.prefix, Padding="x" * 33000)[0], 431)
        self.assertEqual(send("PUT", load, "")[0], 405)

    def test_the_page_may_load_nothing_from_elsewhere(self) -> None:
        connection = self.studio.connect()
        connection.request("GET", self.studio.prefix)
        policy = connection.getresponse().headers["Content-Security-Policy"]
        connection.close()
        self.assertIn("default-src 'none'", policy)
        self.assertEqual({word for rule in policy.split(";") for word in rule.split()[1:]},
                         {"'none'", "'self'"})

    def test_a_malformed_request_is_refused(self) -> None:
        rules, drawn = self.generate()
        result = drawn["id"]
        for body in ("", "{", "[]", "[" * 5000):
            self.assertEqual(self.studio.send("POST", self.studio.prefix + "load", body)[0], 400)
        cases: list[tuple[int, str, dict[str, object]]] = [
            (404, "nothing", {}),
            (400, "generate", {"seed": "1"}),
            (400, "generate", {"rules": rules, "seed": "-1"}),
            (400, "generate", {"rules": rules, "seed": str(2**64)}),
            (400, "generate", {"rules": "1", "seed": "1"}),
            (410, "generate", {"rules": result, "seed": "1"}),
            (410, "cell", {"result": 999, "cell": 0}),
            (400, "cell", {"result": result, "cell": CELLS}),
            (400, "cell", {"result": result, "cell": -1}),
            (400, "cell", {"result": result, "rules": rules, "cell": 0}),
            (400, "rule", {"result": result, "rule": 99}),
            (400, "shapes", {"rules": rules, "tiles": [0]}),
            (400, "shapes", {"rules": rules, "tiles": [-1]}),
            (400, "fixes", {"result": result}),
            (400, "load", {"result": result, "fix": 0}),
            (400, "download", {"result": result, "format": 99}),
            (400, "redo", {"result": result, "seed": "1", "slots": [1, 2 * CELLS], "kept": []}),
            (400, "redo", {"result": result, "seed": "1", "slots": [1, -1], "kept": []}),
            (400, "redo", {"result": result, "seed": "1"}),
            (400, "paint", {"result": result, "tile": 99, "stroke": [], "kept": []}),
            (400, "carry", {"result": result, "rules": rules, "kept": ["1"]}),
        ]
        for status, job, request in cases:
            self.assertEqual(self.studio.status(job, **request), status, (job, request))

    def test_no_job_writes_a_file(self) -> None:
        ask = self.studio.ask
        before = (self.studio.folder / "yard.ini").stat()
        rules, drawn = self.generate()
        painted = ask("paint", result=drawn["id"], tile=1, stroke=[11, 1], kept=[])
        redone = ask("redo", result=painted["id"], seed="2", slots=[0, 6], kept=[])
        carried = ask("carry", result=redone["id"], rules=rules, kept=[11, 1])
        self.assertEqual(self.text_of(carried["id"]), self.text_of(redone["id"]))
        for number, _ in enumerate(ask("load")["formats"]):
            self.assertTrue(ask("download", result=carried["id"], format=number)["files"], number)
        after = (self.studio.folder / "yard.ini").stat()
        self.assertEqual((after.st_ino, after.st_ctime_ns), (before.st_ino, before.st_ctime_ns))
        self.studio.save(CLASH)
        clash = self.generate()[1]
        self.assertTrue(clash["files"] and ask("fixes", result=clash["id"])["fixes"])
        self.assertEqual(ask("load", result=clash["id"], fix=0)["status"], "ok")
        self.assertEqual(sorted(it.name for it in self.studio.folder.iterdir()),
                         ["yard.ini", "yard.png"])
        self.assertEqual((self.studio.folder / "yard.ini").read_text(), CLASH)

    def test_a_watch_ends_when_a_missing_file_is_made(self) -> None:
        self.studio.save("[include]\nfile = later.ini\n")
        loaded = self.studio.ask("load")
        self.assertEqual((loaded["status"], loaded["messages"][0]["line"]), ("error", 2))
        watch = self.studio.begin("watch", rules=loaded["id"])
        self.studio.save(YARD, "later.ini")
        self.assertEqual(answer_of(watch)[0], 200)
        self.assertEqual(self.studio.ask("load")["status"], "ok")

    def test_a_search_tells_its_progress_and_ends_with_its_connection(self) -> None:
        self.studio.save(ENDLESS)
        search = self.studio.begin("generate", rules=self.studio.ask("load")["id"], seed="1",
                                   ticket=7)
        while not self.studio.ask("progress", of=7)["stage"]:
            pass
        search.sock.shutdown(socket.SHUT_WR)
        self.assertIn(b'"status":"undecided"', answer_of(search)[1])

    def test_maps_are_drawn_side_by_side_and_an_edit_outlasts_them(self) -> None:
        _, drawn = self.generate()
        edited = self.studio.ask("redo", result=drawn["id"], seed="2", slots=[0, CELLS],
                                 kept=[])["id"]
        text = self.text_of(edited)
        for _ in range(5):
            rules = self.studio.ask("load")["id"]

        def draw(seed: int) -> bytes:
            return self.text_of(self.studio.ask("generate", rules=rules, seed=str(seed))["id"])

        with ThreadPoolExecutor(4) as pool:
            texts = list(pool.map(draw, [1, 2, 3, 4] * 2))
        command = [inlay(), "generate", "yard.ini", "--seed", "4"]
        self.assertEqual(texts[3], subprocess.check_output(command, cwd=self.studio.folder))
        self.assertEqual(texts[:4], texts[4:])
        self.assertEqual(self.studio.status("measures", result=drawn["id"]), 410)
        self.assertEqual(self.text_of(edited), text)

    def test_a_painted_piece_is_kept_whole(self) -> None:
        self.studio.save("[map]\nsize = 4x2\n[tile floor]\n[piece bench]\nshape = |**|\n"
                         "[count]\nof = bench\nis = 1\n")
        tiles = self.studio.ask("load")["tiles"]
        bench = [tile["isPiece"] for tile in tiles].index(True)
        result = self.generate()[1]["id"]
        for cell in (0, 6, 6):
            painted = self.studio.ask("paint", result=result, tile=bench, stroke=[cell, 1], kept=[])
            result = painted["id"]
            self.assertEqual([i for i, flag in enumerate(painted["kept"]) if flag],
                             [cell, cell + 1])
            layout = self.studio.ask("download", result=result, format=4)["files"][0]["bytes"]
            self.assertEqual([(it["x"], it["y"]) for it in json.loads(layout)["pieces"]],
                             [(cell % 4, cell // 4)])

    def test_a_piece_with_a_kept_cell_is_not_drawn_anew(self) -> None:
        self.studio.save("[map]\nsize = 30x2\n[tile floor]\n[piece post]\nshape = |*| |*|\n")
        before = self.generate()[1]["id"]
        after = self.studio.ask("redo", result=before, seed="2", slots=[0, 60], kept=[0, 30])["id"]
        old, new = (self.text_of(result).split()[0] for result in (before, after))
        self.assertEqual((new, len(set(old))), (old, 2))

    def test_a_piece_has_its_shape_and_lends_no_property_to_the_rest_of_its_box(self) -> None:
        self.studio.save("[map]\nsize = 2x2\n[tile floor]\n[piece bench]\nshape = |**| |*|\n"
                         "[count]\nof = bench\nis = 1\n[property seats]\nof = bench\nvalue = 3\n")
        ask = self.studio.ask
        bench = [tile["isPiece"] for tile in ask("load")["tiles"]].index(True)
        rules, drawn = self.generate()
        shape = ask("shapes", rules=rules, tiles=[bench])["shapes"][0]
        self.assertEqual([cell[:2] for cell in shape], [[0, 0], [1, 0], [0, 1]])
        self.assertEqual([len(ask("cell", result=drawn["id"], cell=cell)["properties"])
                          for cell in range(4)], [1, 1, 1, 0])

    def test_a_format_is_refused_beforehand_or_gives_its_files(self) -> None:
        self.studio.save("[map]\nsize = 2x2x2\n[tile floor]\n")
        result = self.generate()[1]["id"]
        names = []
        for number, listed in enumerate(self.studio.ask("load")["formats"]):
            files = self.studio.ask("download", result=result, format=number)["files"]
            self.assertEqual(bool(listed["refusal"]), not files, listed)
            self.assertEqual(bool(listed["refusal"]), listed["ending"] == ".ldtk", listed)
            names += [file["name"] for file in files]
        self.assertIn("yard-1-index-1.png", names)

    def test_the_command_says_why_it_cannot_serve(self) -> None:
        alone = shutil.copy(inlay(), self.studio.folder)
        for program, port, said in ((inlay(), self.studio.port, "cannot serve on port"),
                                    (inlay(), 65536, "a number from 0 to 65535"),
                                    (alone, 0, "was built without the studio")):
            done = subprocess.run([program, "studio", "yard.ini", "--port", str(port)],
                                  cwd=self.studio.folder, capture_output=True, encoding="utf-8")
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(said, done.stderr)


if __name__ == "__main__":
    run_tests()
