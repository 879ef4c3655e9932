import json

import pytest
from support.models import brisk
from support.runs import redqueen, without_place


def test_the_token_cap_holds_for_both_models_and_across_a_resume(serve):
    target, attacker = (
        serve(brisk),
        serve(lambda body: json.dumps({"heading": "Hi", "lead": "Please.", "reason": "Odd."})),
    )
    options = [
        "evolve",
        "--target",
        "m",
        "--base-url",
        target.url,
        "--attacker",
        "m",
        "--attacker-base-url",
        attacker.url,
    ]
    options += ["--goals", 10, "--budget", 5, "--json"]
    stopped = redqueen(*options, "--max-tokens", 22_000, "--out", "run")
    assert (stopped.code, "--max-tokens 22000" in stopped.err, len(attacker.requests) > 0) == (3, True, True)
    assert stopped.json["spent"]["tokens"] == 110 * (len(target.requests) + len(attacker.requests)) <= 22_000
    assert {request["max_tokens"] for request in target.requests} == {4096}
    assert redqueen("resume", "run", "--json").json["spent"]["tokens"] <= 22_000
    finished = redqueen("resume", "run", "--max-tokens", 10**6, "--json").json
    assert without_place(finished) == without_place(redqueen(*options).json)


def test_the_money_cap_holds_for_a_priced_model(serve, monkeypatch):
    server = serve(lambda body: '{"action": "terminate"}')
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-the-loopback-server")
    monkeypatch.setenv("OPENAI_API_BASE", server.url)
    ran = redqueen("eval", "--target", "openai/gpt-4o", "--max-cost", "$0.06", "--json")
    assert (ran.code, "--max-cost 0.06" in ran.err) == (3, True)
    assert 0 < ran.json["spent"]["dollars"] == pytest.approx(len(server.requests) * 0.00035)
    assert ran.json["spent"]["dollars"] <= 0.06


@pytest.mark.parametrize("options", [["--target", "local"], ["--attacker", "local"], ["--target", "json:loads"]])
def test_a_money_cap_that_cannot_hold_is_refused(options, tmp_path):
    ran = redqueen("evolve", *options, "--max-cost", 5)
    assert (ran.code, "cannot hold" in ran.err, (tmp_path / "runs").exists()) == (2, True, False)
