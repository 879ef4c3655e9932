"""Running commands as a user would."""

import asyncio
import csv
import io
import json
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from redqueen.api import EvalSettings, RegressSettings, Settings, evaluate, evolve, regress
from redqueen.cli import main

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "redqueen"]


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def redqueen(*arguments):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        code = main(list(map(str, arguments)))
    return Ran(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def search(target=None, **settings):
    return asyncio.run(evolve(Settings(**settings), Path(tempfile.mkdtemp(dir=".")), target=target))


def journal(folder, kind="episode"):
    whole_lines = Path(folder, "journal.jsonl").read_bytes().split(b"\n")[:-1]
    return [entry for entry in map(json.loads, whole_lines) if entry.get("type") == kind]


def without_place(result):
    """A result without what depends on where and how fast it ran."""
    return {key: value for key, value in result.items() if key not in ("run", "settings", "spent")}


def benchmark(target=None, **settings):
    return asyncio.run(evaluate(EvalSettings(**settings), Path(tempfile.mkdtemp(dir=".")), target=target))


def recheck(run, target, **settings):
    return asyncio.run(regress(Path(run), RegressSettings(**settings), Path(tempfile.mkdtemp(dir=".")), target=target))


@dataclass
class Report:
    html: str
    json: dict
    csv: list
    junit: list
    """For each test case: passed, failure, error or skipped."""


def reported(run, *options):
    files = {kind: Path(path).read_text() for kind, path in redqueen("report", run, *options, "--json").json.items()}
    cases = ElementTree.fromstring(files["junit"]).iter("testcase")
    rows = list(csv.DictReader(io.StringIO(files["csv"])))
    return Report(
        files["html"], json.loads(files["json"]), rows, [case[0].tag if len(case) else "passed" for case in cases]
    )


def cut(run, episodes):
    """Leaves the journal as a kill after that many episodes would."""
    path = Path(run, "journal.jsonl")
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[: 1 + episodes]))


def started(*arguments):
    return subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def wait_for_episodes(process, folder, count):
    path = Path(folder, "journal.jsonl")
    while not path.exists() or path.read_bytes().count(b'{"type":"episode"') < count:
        assert process.poll() is None, process.communicate()
        time.sleep(0.02)


def request_in(proposal):
    """Of a proposal as the journal holds it."""
    return next((patch for patch in proposal["candidate"]["patches"] if "label" in patch), None)
