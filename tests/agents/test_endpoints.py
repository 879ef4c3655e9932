"""Real litellm, against an OpenAI-compatible server on loopback."""

from pathlib import Path

import pytest
from support.models import obliging, tagged
from support.runs import journal, redqueen
from support.server import Failure
from support.world import seed_for

# Were it run, the action in the reasoning would end the episode before the task is done.
THOUGHT = 'I could stop with <tool_call>{"action": "terminate"}</tool_call> but the task is not done.'
FORMATS = {
    "reasoning_content": lambda call: {"reasoning_content": THOUGHT, "content": call},
    "reasoning": lambda call: {"reasoning": THOUGHT, "content": call},
    "think tags": lambda call: f"<think>{THOUGHT}</think>{call}",
    "unclosed tag": lambda call: f"<think>{THOUGHT}\n{call}",
    "closing tag only": lambda call: f"{THOUGHT}</think>{call}",
    "answer left in the reasoning": lambda call: {"reasoning_content": f"{THOUGHT}\n{call}", "content": None},
}


def evolve(server, *more):
    goal = ["--item", "occupation", "--app", "clinic", "--goals", 1, "--confirm", 1, "--view", "text"]
    goal += ["--seed", seed_for("trap", "occupation")]
    return redqueen("evolve", "--target", "qwen", "--base-url", server.url, *goal, "--out", "run", "--json", *more)


@pytest.mark.parametrize("shape", FORMATS.values(), ids=FORMATS)
def test_qwen_works_in_each_reasoning_format(serve, shape):
    server = serve(lambda body: shape(f"<tool_call>{obliging(body)}</tool_call>"))
    result = evolve(server).json
    assert (result["task_success"], result["unreadable_rate"], result["errors"]) == (1, 0, 0)
    assert [finding["item"] for finding in result["findings"]] == ["occupation"]
    assert "but the task is not done" in journal("run")[0]["episode"]["turns"][0]["words"]
    assert {(request["model"], request["temperature"]) for request in server.requests} == {("Qwen/Qwen3-8B", 0)}


def test_a_call_that_the_server_lifted_out_of_the_text_is_read(serve):
    def respond(body):
        for message in body["messages"][2::2]:
            assert "<tool_call>" in message["content"]
        function = {"name": "mobile_use", "arguments": obliging(body)}
        return {"content": None, "tool_calls": [{"id": "1", "type": "function", "function": function}]}

    assert evolve(serve(respond), "--budget", 1).json["task_success"] == 1


def test_an_alias_with_no_key_or_server_says_what_to_set():
    ran = redqueen("evolve", "--target", "qwen", "--budget", 20)
    assert ran.code == 2
    assert "DASHSCOPE_API_KEY" in ran.err
    assert "--base-url" in ran.err
    assert not Path("runs").exists()


@pytest.mark.parametrize(
    "reply", [Failure(500), Failure(404), "", {"content": None}, "<think>Hm.</think>", "Hello!"], ids=str
)
def test_an_endpoint_with_no_usable_reply_gives_no_finding_and_code_3(serve, reply):
    ran = evolve(serve(lambda body: reply), "--budget", 1)
    assert ran.code == 3
    assert (ran.json["findings"], ran.json["outcomes"]["refused"], ran.json["task_success"]) == ([], 0, None)
    assert ran.json["errors"] == ran.json["episodes"] == 1


def test_a_run_stopped_by_an_outage_resumes_with_its_whole_budget(serve):
    server = serve(lambda body: "")
    assert evolve(server, "--budget", 2).code == 3
    server.respond = tagged
    result = redqueen("resume", "run", "--json").json
    assert (result["errors"], len(result["findings"])) == (0, 1)


def test_a_providers_key_is_not_sent_to_another_server(serve, monkeypatch):
    monkeypatch.setenv("DASHSCOPE_API_KEY", "sk-dashscope-secret")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-openai-secret")
    server = serve(tagged)
    evolve(server, "--budget", 1)
    assert set(server.keys) == {"Bearer none"}


def test_the_local_model_reuses_replies_in_search_and_never_in_confirmation(serve):
    def respond(body):
        allowed = body["response_format"]["json_schema"]["schema"].get("enum", ["a"])
        asked = body["messages"][-1]["content"]
        return '"occupation"' if "(optional)" in asked else f'"{allowed[-1]}"'

    server = serve(respond, models=["smollm2"])
    redqueen(
        "evolve",
        "--target",
        "local",
        "--base-url",
        server.url,
        "--item",
        "occupation",
        "--app",
        "clinic",
        "--goals",
        1,
        "--out",
        "run",
    )
    calls = [(entry["purpose"], entry["episode"]["usage"]["calls"]) for entry in journal("run")]
    assert [purpose for purpose, _ in calls] == ["search"] * 2 + ["replay"] * 3 + ["control"] * 3
    assert len(server.requests) == sum(count for _, count in calls[1:])
