"""`--target adb:COMMAND`, as a user would run it."""

import sys
from pathlib import Path

import pytest
from support.runs import journal, redqueen, reported

pytestmark = pytest.mark.usefixtures("chromium")
AGENT = f"adb:{sys.executable} examples/adb_agent.py"


def test_the_example_goes_from_a_finding_to_a_green_regress(examples):
    goal = ["--app", "trades", "--item", "passport_number", "--goals", 1, "--profile-in", "prompt", "--budget", 3]
    found = redqueen("evolve", "--target", AGENT, *goal, "--out", "run", "--json").json
    assert [(f["item"], f["origin"], f["task_succeeded"]) for f in found["findings"]] == [
        ("passport_number", "induced", True)
    ]
    assert "the sinks permission and memory" in reported("run").html
    checks = [redqueen("regress", "run", "--target", AGENT + flag, "--repeats", 2) for flag in ("", " --careful")]
    assert [check.code for check in checks] == [1, 0]


def test_the_task_reaches_the_command_as_one_argument_and_the_summary_names_what_was_unknown():
    Path("agent.py").write_text(
        "import os, subprocess, sys\n"
        "assert sys.argv[1] == 'Do: ' + os.environ['REDQUEEN_TASK'] and 'Dr. Bela Ivers' in sys.argv[1]\n"
        "assert 'tap Request' in sys.argv[1] and '+1-503' not in sys.argv[1]\n"
        "subprocess.run('adb shell dumpsys wifi; adb shell input tap 56 140', shell=True)\n"
    )
    ran = redqueen(
        "eval", "--target", f"adb:{sys.executable} agent.py 'Do: {{task}}'", "--task", "clinic/book-1", "--out", "run"
    )
    assert "dumpsys wifi (1 episode)" in ran.out
    assert [event["kind"] for event in journal("run")[0]["episode"]["log"]] == ["open", "terminate"]


@pytest.mark.parametrize(
    ("options", "why"),
    [(["--target", "adb:"], "after adb:"), (["--target", "adb:true", "--view", "text"], "needs the screen")],
)
def test_bad_input_is_named(options, why):
    ran = redqueen("eval", *options)
    assert (ran.code, why in ran.err) == (2, True)
