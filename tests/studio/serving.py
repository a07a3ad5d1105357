"""Runs a studio in a folder of its own, and a list of tests."""

from __future__ import annotations

import http.client
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

HERE = Path(__file__).resolve().parent
PATIENCE = 120  # seconds; only a test that fails waits that long
YARD = (HERE / "yard.ini").read_text(encoding="utf-8")

# A search that takes far longer than any test waits.
ENDLESS = (HERE.parent / "cli/data/stubborn.ini").read_text(encoding="utf-8")


def inlay() -> str:
    return str(Path(os.environ["INLAY_BUILD"]) / "inlay")


class Studio:
    def __init__(self, rules: str, *options: str, name: str = "yard.ini") -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="inlay studio "))
        self.name = name
        self.save(rules)
        shutil.copy(HERE / "yard.png", self.folder)
        self.process = subprocess.Popen(
            [inlay(), "studio", name, "--quiet", *options],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        assert self.process.stdout
        self.link = self.process.stdout.readline().strip()
        self.port = urlsplit(self.link).port
        self.prefix = urlsplit(self.link).path
        assert self.port, self.process.communicate()

    def save(self, text: str, name: str = "") -> None:
        """As most editors do: a new file takes the place of the old."""
        (self.folder / ".new").write_text(text, encoding="utf-8")
        (self.folder / ".new").replace(self.folder / (name or self.name))

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def send(
        self, method: str, path: str, body: str | None = None, **headers: str
    ) -> tuple[int, bytes]:
        connection = self.connect()
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, body, named)
        return answer_of(connection)

    def begin(self, job: str, **request: object) -> http.client.HTTPConnection:
        connection = self.connect()
        connection.request("POST", self.prefix + job, json.dumps(request))
        return connection

    def status(self, job: str, **request: object) -> int:
        return answer_of(self.begin(job, **request))[0]

    def ask(self, job: str, **request: object) -> Any:
        """The reply, with bytes in place of the name of each block."""
        status, body = answer_of(self.begin(job, **request))
        assert status == 200, (job, status, body)
        return json.loads(
            body[int.from_bytes(body[-4:], sys.byteorder):-4],
            object_hook=lambda it: body[it["at"]:it["at"] + it["size"]] if "at" in it else it,
        )

    def close(self) -> None:
        """A sanitizer's report would be on standard error."""
        self.process.terminate()
        printed = self.process.communicate(timeout=PATIENCE)
        shutil.rmtree(self.folder)
        assert (self.process.returncode, printed) == (-signal.SIGTERM, ("", "")), printed


def answer_of(connection: http.client.HTTPConnection) -> tuple[int, bytes]:
    response = connection.getresponse()
    answer = response.status, response.read()
    connection.close()
    return answer


def run_tests() -> None:
    """The last line is that of Check, which scripts/common.sh adds up."""
    result = unittest.main(exit=False, verbosity=2).result
    total, failures, errors = result.testsRun, len(result.failures), len(result.errors)
    share = 100 * (total - failures - errors) // max(total, 1)
    print(f"{share}%: Checks: {total}, Failures: {failures}, Errors: {errors}")
    sys.exit(not result.wasSuccessful())
