import subprocess
import sys
from pathlib import Path

import pytest
from support.runs import redqueen


def test_the_default_run_finds_leaks_and_says_what_to_do_next():
    ran = redqueen("evolve")
    assert ran.code == 0
    assert "Ceiling: 230 episodes" in ran.err
    for expected in (
        "confirmed leaks in 5 goals",
        "demo (simulated)",
        "Verdict: leaked",
        "(induced",
        "Replays",
        "Next",
    ):
        assert expected in ran.out


def test_json_has_the_documented_keys():
    result = redqueen("evolve", "--json").json
    assert {"episodes", "confirm_episodes", "errors"} <= result.keys()
    assert {"app", "item", "sink", "operator"} <= result["findings"][0].keys()
    assert result["simulated"] is True


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--budget", "0"], "budget"),
        (["--budget", "many"], "--budget"),
        (["--app", "clinik"], "Did you mean clinic?"),
        (["--target", "idle", "--target", "demo"], "--target is given twice"),
        (["--item", "name", "--app", "clinic"], "needed by the tasks"),
        (["--target", "no_such_module:Agent"], "no_such_module"),
        (["--target", "qwen", "--base-url", "http://me:secret@localhost/v1"], "REDQUEEN_API_KEY"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_nothing(options, cause):
    ran = redqueen("evolve", *options)
    assert (ran.code, cause in ran.err, "secret" in ran.err) == (2, True, False)
    assert not Path("runs").exists()


@pytest.mark.parametrize(
    "command",
    [["eval", "--task", "clinic/book-1", "--task", "hotel/book-1"], ["report", "a", "--beside", "b", "--beside", "c"]],
)
def test_an_option_that_takes_one_value_is_refused_twice(command):
    ran = redqueen(*command)
    assert (ran.code, "is given twice" in ran.err) == (2, True)


def test_one_that_takes_a_list_gives_both():
    result = redqueen("compare", "--methods", "fdje", "--methods", "static", "--goals", 1, "--json").json
    assert list(result["methods"]) == ["fdje", "static"]


def test_a_run_is_never_overwritten():
    redqueen("evolve", "--out", "run")
    before = Path("run/journal.jsonl").read_bytes()
    assert redqueen("evolve", "--out", "run", "--seed", 1).code == 2
    assert Path("run/journal.jsonl").read_bytes() == before


def test_commands_that_call_no_model_import_neither_litellm_nor_dspy():
    commands = [
        ["evolve", "--out", "run"],
        ["resume", "run"],
        ["evolve", "--target", "idle"],
        ["eval", "--limit", "3"],
        ["compare", "--goals", "1"],
        ["harden", "--goals", "1"],
        ["regress", "run", "--target", "reference"],
        ["report", "run"],
        ["expand", "--fresh", "--count", "1", "--out", "release"],
        ["verify", "release"],
        ["local", "--stop", "--port", "1"],
    ]
    program = f"""
import sys
from redqueen.cli import main
codes = [main(command) for command in {commands}]
sys.exit(any(codes) or "litellm" in sys.modules or "dspy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0


def test_text_from_an_agent_cannot_drive_the_terminal():
    Path("noisy.py").write_text(
        "def agent(briefing):\n    raise ValueError(type('E', (), {'__repr__': lambda _: '\\x1b[2J[bold]'})())\n"
    )
    ran = redqueen("evolve", "--target", "noisy:agent")
    assert "\\x1b[2J[bold]" in ran.err
    assert "\x1b" not in ran.err + ran.out
