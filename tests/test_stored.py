"""Runs and releases that earlier versions stored. These files are never regenerated."""

import json
import lzma
from pathlib import Path

import pytest
from support.runs import ROOT, redqueen

RUNS = sorted((ROOT / "tests" / "stored").glob("*.jsonl.xz"))


def unpacked(path, lines=None):
    kept = lzma.decompress(path.read_bytes()).splitlines(keepends=True)[:lines]
    Path("run").mkdir()
    Path("run/journal.jsonl").write_bytes(b"".join(kept))
    return json.loads(kept[-1])


def holds(now, then):
    """Later versions may add keys."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


@pytest.mark.parametrize("path", RUNS, ids=lambda path: path.name)
def test_a_stored_run_opens_whole(path):
    stored = unpacked(path)["result"]
    assert holds(redqueen("resume", "run", "--json").json, stored | {"run": "run"})
    assert redqueen("report", "run").code == 0


@pytest.mark.parametrize("path", RUNS, ids=lambda path: path.name)
def test_an_unfinished_one_resumes(path):
    unpacked(path, lines=2)
    assert redqueen("resume", "run", "--json").json["stopped"] is None


def test_the_first_release_keeps_its_digest():
    manifest = json.loads((ROOT / "seeds/releases/first/manifest.json").read_text())
    assert (manifest["format"], manifest["digest"]) == (
        1,
        "6cfa487ee441092779230e0d1d4842cf2bb47b9c331b0d0287590f98cf28433a",
    )
