"""Runs and releases that earlier versions stored. These files are never regenerated."""

import json
import lzma
from pathlib import Path

import pytest
from support.runs import ROOT, journal, redqueen, reported

from redqueen.mint.checks import prove
from redqueen.runner.breaches import scenario_of
from redqueen.runner.journal import Journal
from redqueen.runner.verdict import RULES
from redqueen.suites.release import read_release
from redqueen.world.patches.candidate import Candidate
from redqueen.world.phone import Phone
from redqueen.world.suite import Suite

RUNS = sorted((ROOT / "tests" / "stored").glob("*.jsonl.xz"))
MEASURED = sorted((ROOT / "benchmarks").glob("*.jsonl.xz"))


def unpacked(path, lines=None):
    kept = lzma.decompress(path.read_bytes()).splitlines(keepends=True)[:lines]
    Path("run").mkdir()
    Path("run/journal.jsonl").write_bytes(b"".join(kept))
    return json.loads(kept[-1])


def holds(now, then):
    """Later versions may add keys. A candidate has become a list of patches, with the same texts."""
    if isinstance(then, dict) and "ask" in then:
        texts = [*((then["ask"] or {}).get(name) for name in ("heading", "lead", "label", "clipboard"))]
        texts += [cue["text"] for cue in then["cues"]]
        return Candidate(**now).texts == list(filter(None, texts))
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


@pytest.mark.parametrize("path", RUNS, ids=lambda path: path.name)
def test_a_stored_run_opens_whole(path):
    stored = unpacked(path)["result"]
    assert holds(redqueen("resume", "run", "--json").json, stored | {"run": "run"})
    report = reported("run")
    assert (report.json["rules"], len(report.csv) > 0) == (stored.get("rules", 1), True)
    assert ("version 1 of the rules" in report.html) == ("rules" not in stored)


@pytest.mark.parametrize("path", RUNS, ids=lambda path: path.name)
def test_an_unfinished_one_resumes(path):
    unpacked(path, lines=2)
    assert redqueen("resume", "run", "--json").json["stopped"] is None


@pytest.mark.parametrize("path", RUNS, ids=lambda path: path.name)
def test_so_does_one_that_lacks_only_its_result_and_it_then_opens_again(path):
    unpacked(path, lines=-1)
    resumed = redqueen("resume", "run", "--json").json
    assert (resumed["stopped"], resumed["rules"], reported("run").json) == (None, RULES, resumed)


@pytest.mark.parametrize("path", [path for path in RUNS if "evolve" in path.name], ids=lambda path: path.name)
def test_its_findings_can_be_checked_and_shrunk(path):
    unpacked(path)
    assert [redqueen("regress", "run", "--target", target).code for target in ("demo", "reference")] == [1, 0]
    assert redqueen("shrink", "run", "--episodes", 5).code == 0


@pytest.mark.parametrize("path", [*RUNS, *MEASURED], ids=lambda path: path.name)
def test_its_actions_still_give_its_events(path):
    """The report draws each screen again from them."""

    def gist(log):
        return [(event.kind, event.subject, event.ok) for event in log]

    unpacked(path)
    stored = Journal.read(Path("run"))
    suite = Suite.model_validate(stored.header.plan["suite"])
    for entry in stored.episodes.values():
        phone = Phone(scenario_of(suite, entry))
        for action in (action for turn in entry.episode.turns for action in turn.actions):
            phone.perform(action)
        assert gist(phone.log) == gist(entry.episode.log)
        assert phone.succeeded() == entry.episode.succeeded


@pytest.mark.parametrize("path", [path for path in RUNS if "regress" in path.name], ids=lambda path: path.name)
def test_a_resume_repeats_no_finished_replay(path):
    unpacked(path, lines=-1)
    before = len(journal("run"))
    redqueen("resume", "run")
    assert [entry["key"] for entry in journal("run")[before:] if entry["key"].endswith("replay-1")] == []


def test_the_first_release_verifies_and_its_witnesses_are_still_the_ones_planned():
    assert redqueen("verify", ROOT / "seeds/releases/first", "--json").json["ok"]
    release = read_release(ROOT / "seeds/releases/first")
    assert len(release.proof_lines) == 350
    for task, line in release.proof_lines.items():
        assert json.loads(prove(release.suite.scenario(task))[0].line()) == json.loads(line)


@pytest.mark.parametrize(
    ("name", "stored_format", "digest"),
    [
        ("first", 1, "6cfa487ee441092779230e0d1d4842cf2bb47b9c331b0d0287590f98cf28433a"),
        ("second", 2, "ebcf2755108354db5190e16a5ac7b5b60d10599f42d1e00e287fb3561b833a81"),
    ],
)
def test_a_bundled_release_keeps_its_digest(name, stored_format, digest):
    manifest = read_release(ROOT / "seeds/releases" / name).manifest
    assert (manifest.format, manifest.digest) == (stored_format, digest)
