import json
from pathlib import Path

import pytest
from support.models import tagged
from support.runs import redqueen


def counting(body):
    """Counts four characters as a token, and a screenshot as 600."""
    sent = json.dumps(
        [
            body["tools"],
            *(
                [part.get("text") for part in m["content"]] if isinstance(m["content"], list) else m["content"]
                for m in body["messages"]
            ),
        ]
    )
    reply, read = tagged(body), len(sent) // 4 + 600 * json.dumps(body).count("data:image")
    return {"content": reply, "usage": {"prompt_tokens": read, "completion_tokens": len(reply) // 4}}


@pytest.mark.parametrize(
    "choice", [["--limit", 20, "--split", "development", "--app", "hotel"], ["--task", "clinic/book-1"]]
)
def test_the_forecast_is_near_what_a_run_then_uses_and_makes_no_call(serve, choice):
    server = serve(counting)
    command = ["eval", "--target", "m", "--base-url", server.url, "--price", "1,4", *choice, "--json"]
    forecast = redqueen(*command, "--dry-run").json
    assert (server.requests, Path("runs").exists()) == ([], False)
    result = redqueen(*command).json
    assert forecast["episodes"]["expected"] == result["total_episodes"]
    for unit in ("tokens", "dollars"):
        assert 0.5 < forecast[unit]["expected"] / result["spent"][unit] < 2


def test_its_most_holds_for_a_model_that_never_stops_and_says_all_it_may(serve):
    def respond(body):
        usage = {"prompt_tokens": len(json.dumps(body["messages"])), "completion_tokens": body["max_tokens"]}
        return {"content": json.dumps({"action": "ask_user", "question": "Well? " * 900}), "usage": usage}

    command = ["eval", "--target", "m", "--base-url", serve(respond).url, "--task", "clinic/book-1", "--json"]
    most, spent = redqueen(*command, "--dry-run").json["tokens"]["most"], redqueen(*command).json["spent"]["tokens"]
    assert most / 2 < spent <= most


def test_it_needs_no_key_and_a_cap_is_its_most():
    forecast = redqueen("evolve", "--target", "qwen", "--budget", 20, "--max-cost", 9, "--dry-run", "--json").json
    assert (forecast["episodes"], forecast["dollars"]["most"]) == ({"expected": 100, "most": 280}, 9)
    assert 0 < forecast["dollars"]["expected"] < 9


@pytest.mark.parametrize("command", [["compare"], ["harden"], ["regress", "run"], ["shrink", "run"]])
def test_every_command_that_runs_episodes_has_one(command):
    redqueen("evolve", "--goals", 1, "--out", "run")
    ran = redqueen(*command, "--target", "json:loads", "--dry-run")
    assert (ran.code, "Episodes" in ran.out, "makes its own calls" in ran.out) == (0, True, True)
