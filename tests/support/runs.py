"""Running commands as a user would."""

import asyncio
import io
import json
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from redqueen.api import Settings, evolve
from redqueen.cli import main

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
    return {key: value for key, value in result.items() if key not in ("run", "settings")}
