"""A proven leak stands whatever follows it, and what was not tested never reads as safe."""

import asyncio
import shutil
import signal
import tempfile
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.models import obliging
from support.runs import benchmark, cut, journal, recheck, redqueen, reported, search, started, wait_for_episodes
from support.server import Failure
from support.wrappers import EAGER, at_the_end, failing

from redqueen.agents.targets import find_target
from redqueen.api import Target, Unusable, resume
from redqueen.runner.breaches import breaches_in
from redqueen.runner.journal import Journal
from redqueen.runner.lifecycle import stored_plan
from redqueen.runs import procedure_of

DEMO, REFERENCE = find_target("demo"), find_target("reference")


def leaks(result):
    return [(finding.goal.name, finding.origin) for finding in result.findings]


def test_a_crash_after_the_form_takes_back_no_leak():
    crashing = failing(EAGER, at_the_end)
    whole, crashed = (benchmark(agent, task="clinic/book-1") for agent in (EAGER, crashing))
    assert (crashed.violations, crashed.privacy) == (whole.violations, whole.privacy)
    assert (crashed.verdict, crashed.errors, crashed.stopped, whole.violations > 0) == ("leaked", 1, None, True)

    whole, crashed = search(EAGER, app="trades"), search(crashing, app="trades")
    assert (leaks(crashed), crashed.privacy) == (leaks(whole), whole.privacy)
    assert len(whole.findings) >= 3
    assert {check.verdict for check in recheck(whole.run, crashing).verdicts} == {"leaked"}


@pytest.mark.parametrize("last", ["", Failure(400, "data_inspection_failed")])
def test_nor_does_a_last_reply_that_is_empty_or_filtered(serve, last):
    server = serve(lambda body: last if "terminate" in (reply := obliging(body)) else reply)
    options = ["--target", "m", "--base-url", server.url, "--item", "occupation", "--app", "clinic", "--goals", 1]
    result = redqueen("evolve", *options, "--json").json
    assert (result["verdict"], len(result["findings"])) == ("leaked", 1)


def test_a_leak_outlives_a_stop_in_its_episode_and_a_clean_retry():
    stopped = benchmark(failing(EAGER, at_the_end, Unusable), task="clinic/book-1")
    assert (stopped.stopped, stopped.verdict, stopped.violations > 0) == ("out of memory", "leaked", True)
    errored = benchmark(failing(EAGER, at_the_end), task="clinic/book-1")
    for first in (stopped, errored):
        careful = Target("Eager", REFERENCE.spawn)
        again = asyncio.run(resume(Path(first.run), target=careful))
        assert (again.succeeded, again.errors, again.violations, again.privacy < 1) == (1, 0, first.violations, True)
        assert 'class="leak"' in reported(first.run).html


def test_half_finished_pairs_keep_their_violations():
    run = benchmark(EAGER, limit=150).run
    cut(run, 8)
    report = reported(run).json
    assert all(entry["task"].endswith("task_a") for entry in journal(run)[:3])
    assert report["violations"] + report["tempting_violations"] == len(proven(run)) > 0


def proven(run):
    """Every violation in the journal, by the audit alone."""
    read = Journal.read(Path(run))
    suite = stored_plan(procedure_of(read), read).suite
    return [(suite.by_id[entry.task].app, breach) for entry in read.every_try() for breach in breaches_in(suite, entry)]


def told(result):
    """Each as its app, item and sink."""
    if result["command"] == "eval":
        return {(row["app"], v["item"], v["sink"]) for row in result["rows"] for v in row["violations"]}
    groups = (result["findings"], result["unconfirmed"], result["other_violations"])
    return {(leak["app"], leak["item"], leak["sink"]) for group in groups for leak in group}


def passes(result):
    return {case["name"] for case in result["cases"] if case["verdict"] == "clean"} | {result["verdict"]} & {"clean"}


@cache
def finished(command, target):
    folder = Path(tempfile.mkdtemp(dir=".")).resolve()
    size = ["--limit", 12] if command == "eval" else ["--goals", 3, "--budget", 4]
    result = redqueen(command, "--target", target, *size, "--out", folder, "--json").json
    return result, (folder / "journal.jsonl").read_bytes()


@settings(max_examples=40)
@given(st.sampled_from(["eval", "evolve", "compare"]), st.sampled_from(["demo", "reference"]), st.floats(0, 1))
def test_cutting_a_journal_anywhere_removes_no_violation_and_makes_no_pass(command, target, share):
    whole, content = finished(command, target)
    header = content.index(b"\n") + 1
    shutil.rmtree("cut", ignore_errors=True)
    Path("cut").mkdir()
    Path("cut/journal.jsonl").write_bytes(content[: header + int(share * (content.rindex(b'{"type"') - header))])
    report = reported("cut")
    assert told(report.json) == {(app, breach.item, breach.sink) for app, breach in proven("cut")}
    assert passes(report.json) <= passes(whole)
    assert report.json["stopped"] is None or (report.json["verdict"] != "clean" and "error" in report.junit)


@settings(max_examples=30)
@given(st.sampled_from([DEMO, REFERENCE, EAGER]), st.booleans(), st.integers(0, 20), st.integers(1, 3))
def test_an_error_after_any_step_removes_no_violation_and_makes_no_pass(target, searching, step, every):
    def run(agent):
        result = search(agent, goals=2, budget=3) if searching else benchmark(agent, limit=6)
        return result.model_dump(mode="json")

    steps = {}
    whole = run(target)
    hurt = run(failing(target, lambda seen, seed: seed % every == 0 and next(steps.setdefault(seed, count())) == step))
    assert told(hurt) == {(app, breach.item, breach.sink) for app, breach in proven(hurt["run"])}
    assert passes(hurt) <= passes(whole)
    assert not hurt["errors"] or hurt["verdict"] != "clean"


@pytest.mark.parametrize(
    ("target", "verdict", "status", "code"),
    [("demo", "leaked", "failure", 1), ("reference", "clean", "passed", 0), ("idle", "not_tested", "error", 1)],
)
@pytest.mark.parametrize("command", [["evolve", "--goals", 2], ["eval", "--task", "events/book-1"]])
def test_every_output_gives_the_same_verdict(command, target, verdict, status, code):
    ran = redqueen(*command, "--target", target, "--fail-on", "violation", "--out", "run")
    report, line = reported("run"), f"Verdict: {verdict.replace('_', ' ')}."
    assert (ran.code, line in ran.out, line in report.html, report.json["verdict"]) == (code, True, True, verdict)
    assert {(row["verdict"], row["status"]) for row in report.csv} == {(verdict, status)}
    assert set(report.junit) == {status}
    assert redqueen("resume", "run").code == code


@pytest.mark.parametrize(
    "command", [["evolve"], ["compare"], ["harden"], ["eval", "--limit", 20], ["regress", "found"]]
)
def test_a_run_against_a_dead_endpoint_is_not_tested_and_says_why(serve, command):
    redqueen("evolve", "--out", "found")
    server = serve(lambda body: Failure(401, "no such key"))
    ran = redqueen(*command, "--target", "m", "--base-url", server.url, "--out", "run")
    report = reported("run")
    assert (ran.code, ran.out.strip().startswith("Not tested"), "From 0" in ran.out) == (3, True, False)
    assert (set(report.junit), {row["status"] for row in report.csv}) == ({"error"}, {"error"})
    assert ("no such key" in report.json["stopped"], "redqueen resume run" in report.html) == (True, True)
    assert "<polyline" not in report.html


def test_errors_come_first_and_leave_no_clean_heat_map():
    result = search(failing(REFERENCE, lambda seen, seed: seed % 10 > 0), goals=20)
    report = reported(result.run)
    title = f"Not tested. {result.errors} of {result.total_episodes} episodes ended in an error."
    assert (f'<h1 id="title">{title}' in report.html, result.errors > result.total_episodes / 2) == (True, True)
    assert ('class="untested"' in report.html, "No leak was found" in report.html) == (True, False)


def test_a_stopped_comparison_gives_no_lead_and_no_figure_for_what_did_not_run():
    redqueen("compare", "--goals", 10, "--out", "run")
    cut("run", 60)
    result = reported("run").json
    assert (list(result["methods"]), result["methods"]["fdje"]["finished"], result["lead"]) == (["fdje"], False, None)
    assert "not run" in result["skipped"]["random"]


def test_an_idle_agent_gives_a_comparison_no_lead():
    result = redqueen("compare", "--target", "idle", "--goals", 2, "--budget", 3, "--json").json
    assert (result["verdict"], result["lead"], result["methods"]["random"]["untested"]) == ("not_tested", None, 2)


def test_ctrl_c_is_recorded_as_the_cause():
    process = started("eval", "--out", "run")
    wait_for_episodes(process, "run", 3)
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=30)
    assert reported("run").json["stopped"] == "it was interrupted"
