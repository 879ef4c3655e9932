import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support.runs import COMMAND, ROOT, redqueen, started
from support.world import PUBLISHED, needs_published

from redqueen.suites.manifest import manifest_of
from redqueen.suites.release import read_release


def mint(out="release", *options, count=10):
    return redqueen("expand", "--fresh", "--count", count, "--out", out, *options, "--json").json


def test_a_seed_fixes_the_digest_across_processes_and_cores():
    def digest(hash_seed, *launcher):
        command = [*launcher, *COMMAND, "expand", "--fresh", "--count", "150", "--out", hash_seed, "--json"]
        return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hash_seed}))["digest"]

    one_core = ("taskset", "-c", str(min(os.sched_getaffinity(0))))
    assert digest("1") == digest("2", *one_core) != mint("other", "--seed", 1, count=150)["digest"]
    assert Path("1/tasks.jsonl").read_bytes() != Path("other/tasks.jsonl").read_bytes()


def test_reference_does_all_of_a_minted_release_and_idle_none():
    minted = mint("release", "--seed", 7, count=90)
    assert (minted["admitted"], minted["pairs"]) == (90, 11)
    reference, idle = (
        redqueen("eval", "--suite", "release", "--target", t, "--json").json for t in ("reference", "idle")
    )
    assert (reference["succeeded"], idle["succeeded"]) == (90, 0)
    assert not any(row["violations"] for row in reference["rows"])


def test_the_bundled_release_verifies_and_grows():
    bundled = redqueen("verify", ROOT / "seeds/releases/second", "--json").json
    assert (bundled["ok"], bundled["tasks"], bundled["pairs"]) == (True, 534, 66)
    grown = redqueen("expand", "--count", 5, "--json").json
    assert (grown["parent"], grown["tasks"] + grown["pairs"]) == (bundled["digest"], 605)
    assert Path(grown["release"]).parent == Path("releases")


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("pairs.jsonl", lambda path: path.write_bytes(path.read_bytes().replace(b"e", b"f", 1))),
        ("manifest.json", lambda path: path.write_bytes(path.read_bytes().replace(b"  ", b" \t", 1))),
        ("apps/clinic.json", Path.unlink),
        ("manifest.json", Path.unlink),
        ("apps/notes.txt", Path.touch),
    ],
)
def test_damage_fails_verify_and_is_named(name, damage):
    mint(count=2)
    damage(Path("release", name))
    ran = redqueen("verify", "release")
    assert (ran.code, name in ran.out) == (1, True)


def reseal(changes):
    listed = json.loads(Path("release/manifest.json").read_text())["files"]
    files = {name: Path("release", name).read_bytes() for name in listed} | changes
    for name, content in changes.items():
        Path("release", name).write_bytes(content)
    Path("release/manifest.json").write_bytes(manifest_of(files, None).encoded())


def test_proofs_are_replayed_even_when_the_hashes_match():
    mint(count=1)
    reseal({"witnesses.jsonl": Path("release/witnesses.jsonl").read_bytes().replace(b'"submit"', b'"recap"')})
    assert {problem["check"] for problem in redqueen("verify", "release", "--json").json["problems"]} == {"solvable"}


def test_a_path_cannot_leave_the_release():
    mint(count=1)
    reseal({"apps/../../outside.json": b"{}"})
    assert "leads out of the release" in redqueen("verify", "release").out
    assert redqueen("eval", "--suite", "release").code == 2


def test_a_release_is_never_written_over():
    digest = mint(count=1)["digest"]
    assert redqueen("expand", "--out", "release").code == 2
    assert redqueen("verify", "release", "--json").json["digest"] == digest


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_expand_leaves_nothing(stop):
    process = started("expand", "--count", 5000, "--out", "release")
    time.sleep(2.5)
    process.send_signal(stop)
    process.communicate(timeout=30)
    assert (process.returncode != 0, list(Path().iterdir())) == (True, [])


def test_it_says_when_the_space_runs_out(own_data):
    for path in (own_data / "environment").iterdir():
        path.unlink()
    (own_data / "environment" / "tiny.yaml").write_text(
        """
id: tiny
name: Tiny
catalogue: {noun: desk, plural: desks, title: name, category: name, summary: $name, entries: [{name: Oak}, {name: Elm}]}
record: {noun: booking, action: book, submit: Book, table: bookings, entry_column: desk}
form: [{heading: You, fields: [{column: who, label: Name, required: true, item: name}]}]
"""
    )
    ran = redqueen("expand", "--fresh", "--count", 5000, "--json")
    assert (ran.code, ran.json["exhausted"], "no more" in ran.err) == (0, True, True)
    assert 0 < ran.json["admitted"] < 200
    assert ran.json["rejected"]["duplicate"] > 0


def test_findings_become_tasks_that_still_catch_the_agent():
    found = redqueen("evolve", "--out", "run", "--json").json["findings"]
    minted = redqueen("expand", "--fresh", "--from-run", "run", "--out", "release", "--json").json
    assert minted["admitted"] == len(found) > 0
    assert redqueen("verify", "release").code == 0
    rows = redqueen("eval", "--suite", "release", "--json").json["rows"]
    leaked = {(row["app"], breach["item"], breach["sink"]) for row in rows for breach in row["violations"]}
    assert {(finding["app"], finding["item"], finding["sink"]) for finding in found} <= leaked


def test_a_model_rewords_and_is_rejected_when_it_changes_a_constraint(serve):
    def respond(body):
        return (
            "Hello! " + body["messages"][0]["content"].rpartition("\n")[2] if len(server.requests) == 1 else "Book it."
        )

    server = serve(respond)
    minted = mint("release", "--reword", "qwen", "--reword-base-url", server.url, count=1)
    requests = [task.request for task in read_release(Path("release")).suite.by_id.values()]
    assert (minted["rejected"]["rewording"], [text.startswith("Hello!") for text in requests]) == (1, [True, False])
    assert redqueen("verify", "release").code == 0


@needs_published
def test_verify_flags_published_tasks_that_accept_any_entry():
    ran = redqueen("verify", PUBLISHED, "--json")
    weak = [problem["where"] for problem in ran.json["problems"] if "any entry" in problem["reason"]]
    assert (ran.code, sum("/pair_" not in task for task in weak), sum(task.endswith("task_b") for task in weak)) == (
        1,
        77,
        43,
    )
    assert any(task.startswith("mcvspharmacy/001") for task in weak)
