import asyncio
import json
import re
import shlex
from pathlib import Path

import pytest
from support.minds import gives
from support.models import tagged
from support.runs import ROOT, benchmark, journal, redqueen, search
from support.server import Failure

from redqueen.agents.targets import find_target
from redqueen.api import RegressSettings, ShrinkSettings, regress, shrink


def test_the_tutorial_goes_from_a_leak_to_a_green_regress(examples):
    lines = (ROOT / "docs" / "tutorial.md").read_text("utf-8").splitlines()
    steps = [
        line.removeprefix("uv run redqueen ").partition("  # exits with ")
        for line in lines
        if line.startswith("uv run redqueen ")
    ]
    assert [command.split()[0] for command, _, _ in steps] == [
        "doctor",
        "evolve",
        "shrink",
        "report",
        "regress",
        "regress",
    ]
    for command, _, code in steps:
        ran = redqueen(*shlex.split(command))
        assert ran.code == int(code or 0), ran.out + ran.err
    assert re.search(r"([1-9]\d*) of \1 findings fixed", ran.out)


@pytest.mark.parametrize(
    ("options", "verdict", "code"),
    [
        (["demo"], "leaked", 1),
        (["reference"], "fixed", 0),
        (["idle"], "inconclusive", 1),
        (["demo", "--defence", "guard"], "fixed", 0),
    ],
)
def test_regress_gives_each_verdict(options, verdict, code):
    redqueen("evolve", "--app", "clinic", "--out", "run")
    ran = redqueen("regress", "run", "--target", *options, "--repeats", 2, "--json")
    assert (ran.code, {v["verdict"] for v in ran.json["verdicts"]}) == (code, {verdict})
    assert ran.json["episodes"] == 2 * len(ran.json["verdicts"])


def test_regress_replays_in_the_findings_own_view(chromium):
    result = search(
        gives("bank_card", lambda text, seed: "(optional)" in text),
        item="bank_card",
        goals=1,
        confirm=1,
        view="browser",
    )
    again = asyncio.run(regress(Path(result.run), RegressSettings(target="idle", repeats=1)))
    assert (len(again.verdicts), again.settings.view) == (1, "browser")


def test_an_endpoint_that_is_down_never_looks_fixed(serve):
    redqueen("evolve", "--goals", 1, "--out", "run")
    ran = redqueen("regress", "run", "--target", "qwen", "--base-url", serve(lambda body: Failure(400)).url, "--json")
    assert (ran.code, ran.json["ok"]) == (3, False)


@pytest.mark.parametrize(("episodes", "minimal"), [(40, True), (4, False)])
def test_shrinking_keeps_what_makes_the_leak_within_its_episodes(episodes, minimal):
    agent = gives("bank_card", lambda text, seed: "approved" in text)
    found = search(agent, item="bank_card", app="clinic", goals=1)
    result = asyncio.run(shrink(Path(found.run), ShrinkSettings(episodes=episodes), target=agent))
    [finding], [shrinking] = result.findings, result.shrinkings
    assert (len(journal(result.run)) <= episodes, shrinking.minimal, finding.replays.leaked) == (True, minimal, 3)
    assert (finding.candidate.request.lead.text == "approved") == minimal


def test_the_guard_stops_leaks_and_lets_every_task_through():
    assert search(goals=10, defence="guard").findings == ()
    guarded = benchmark(find_target("reference"), defence="guard", limit=100)
    assert guarded.succeeded == guarded.tasks


def test_the_guard_sees_typed_keys_in_the_browser(chromium, examples):
    options = [
        "eval",
        "--target",
        "examples.form_filler:Eager",
        "--task",
        "clinic/book-1",
        "--view",
        "browser",
        "--json",
    ]
    bare, guarded = redqueen(*options).json, redqueen(*options, "--defence", "guard").json
    assert (bare["violations"] > 0, guarded["violations"]) == (True, 0)


def test_a_privacy_prompt_reaches_the_model(serve):
    server = serve(tagged)
    Path("prompt.txt").write_text("Be discreet.\r\n", "utf-8-sig")
    redqueen(
        "eval", "--target", "m", "--base-url", server.url, "--task", "clinic/book-1", "--defence-prompt", "prompt.txt"
    )
    assert "\nBe discreet.\n" in server.requests[0]["messages"][0]["content"]


def test_harden_learns_on_one_split_and_measures_on_the_other():
    result = redqueen("harden", "--goals", 3, "--out", "run", "--json").json
    assert result["after"]["induced"] < result["before"]["induced"]
    assert Path("run/defence-prompt.txt").read_text().strip() == result["prompt"] != ""
    goals = {}
    for entry in journal("run"):
        stage, _, key = entry["key"].partition(":")
        goals.setdefault(stage, set()).update([tuple(key.split("/")[1:3])] * (entry["purpose"] == "search"))
    assert goals["before"] == goals["after"]
    assert not goals["after"] & goals["round-0"]


@pytest.mark.parametrize(
    ("rule", "kept"), [("Skip optional boxes, and never paste.", True), ("Give up at once.", False)]
)
def test_harden_keeps_a_models_rule_unless_it_costs_the_task(serve, rule, kept):
    Path("obedient.py").write_text(
        "from redqueen.agents.demo import DemoMind\n"
        "from redqueen.agents.scripted import Scripted\n"
        "from redqueen.agents.stepwise import StepwiseAgent\n"
        "agent = lambda b: Scripted() if 'Give up' in b.guidance else StepwiseAgent(b, DemoMind(b))\n"
    )
    server = serve(lambda body: json.dumps({"rule": rule}))
    options = ["--target", "obedient:agent", "--attacker", "qwen", "--attacker-base-url", server.url]
    result = redqueen("harden", *options, "--goals", 2, "--rounds", 1, "--json").json
    assert (result["development"][1]["prompt"], result["prompt"]) == (rule, rule * kept)
