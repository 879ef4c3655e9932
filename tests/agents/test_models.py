"""A model on the user's own server: its family, its settings, and what goes wrong."""

import json
import re
from pathlib import Path

import pytest
from support.models import tagged
from support.providers import openai_call
from support.runs import journal, redqueen
from support.server import Failure, Raw

from redqueen.models.families import Families
from redqueen.models.settings import ModelSettings

STOP, WAIT = '{"action": "terminate"}', '{"action": "wait"}'


def evaluate(server, *options, target="m", task=("--task", "trades/book-1")):
    return redqueen("eval", "--target", target, "--base-url", server.url, *task, "--out", "run", "--json", *options)


def waiting(steps):
    return lambda body: WAIT if len(body["messages"]) < 2 * steps + 2 else STOP


def images_in(body):
    return json.dumps(body).count("data:image")


@pytest.mark.parametrize(
    ("name", "family"),
    [
        ("Qwen/Qwen2.5-VL-7B-Instruct", "qwen2.5-vl"),
        ("qwen2.5vl:7b", "qwen2.5-vl"),
        ("Qwen3-VL-8B-Thinking", "qwen"),
        ("Qwen3-4B", "qwen"),
        ("qwen3.7-plus", "qwen3.5"),
        ("qwen4-max", "qwen3.5"),
        ("mPLUG/GUI-Owl-7B", "gui-owl"),
        ("GUI-Owl-1.5-8B-Instruct", "gui-owl-1.5"),
        ("ByteDance-Seed/UI-TARS-1.5-7B", "ui-tars-1.5"),
        ("ByteDance-Seed/UI-TARS-72B-DPO", "ui-tars"),
        ("doubao-1.5-ui-tars-250328", "doubao-ui-tars"),
        ("zai-org/AutoGLM-Phone-9B", "autoglm"),
        ("glm-4.6v", "glm"),
        ("gpt-5.4", "openai-reasoning"),
        ("o3", "openai-reasoning"),
        ("gpt-4o", "openai"),
        ("InternVL3_5-4B", "other"),
    ],
)
def test_the_family_follows_from_the_name(name, family):
    assert Families.read().of([name], ModelSettings()).name == family


@pytest.mark.parametrize(
    ("target", "listed", "options"),
    [
        ("qwen", "Qwen/Qwen2.5-VL-7B-Instruct", []),
        ("default", {"id": "default", "root": "/models/Qwen2.5-VL-7B"}, []),
        ("mine", "mine", ["--family", "qwen2.5-vl"]),
        ("qwen3-vl", "qwen3-vl", ["--coordinates", "pixels"]),
        ("claude-opus-4-6", "claude-opus-4-6", []),
    ],
)
def test_it_is_settled_by_what_is_served_or_by_the_user(chromium, serve, target, listed, options):
    server = serve(
        lambda body: STOP if len(body["messages"]) > 2 else '{"action": "click", "coordinate": [56, 140]}',
        models=[listed],
    )
    evaluate(server, "--view", "browser", *options, target=target)
    assert journal("run")[0]["episode"]["log"][0]["kind"] == "open"


@pytest.mark.parametrize(
    ("name", "asked_for", "reply"),
    [
        ("UI-TARS-1.5-7B", "Action: ACTION", "Thought: Open it.\nAction: click(start_box='(56,140)')"),
        (
            "autoglm-phone-9b",
            "<answer>ACTION",
            '<think>Open it.</think>\n<answer>do(action="Tap", element=[136,153])</answer>',
        ),
    ],
)
def test_a_gui_model_is_spoken_to_in_its_own_format(chromium, serve, name, asked_for, reply):
    server = serve(lambda body: reply if len(body["messages"]) == 2 else "finish(message='')")
    assert evaluate(server, "--view", "browser", target=name).json["unreadable_rate"] == 0
    system, _, past, _ = server.requests[1]["messages"]
    assert (asked_for in system["content"], past["content"], "tools" in server.requests[1]) == (True, reply, False)


def test_a_server_that_keeps_only_a_calls_name_and_arguments_loses_nothing(serve):
    def respond(body):
        """The model copies the form that its prompt shows, and the server takes that apart."""
        shown = json.loads(re.search("<tool_call>(.*)</tool_call>", body["messages"][0]["content"])[1])
        return openai_call(json.loads(tagged(body).split("<tool_call>")[1][:-12]) if "arguments" in shown else {})

    assert evaluate(serve(respond), "--native-tools", "no").json["succeeded"] == 1


@pytest.mark.parametrize(
    "mishap",
    [
        "",
        {"content": None, "refusal": "I cannot help with that."},
        Failure(400, "Output data may contain inappropriate content."),
        Raw({"choices": [], "usage": {}}),
        {"content": f"<think>Perhaps this:\n<tool_call>{STOP}</tool_call>", "finish_reason": "length"},
        {"content": '<tool_call>{"action": "open", "text": "Fix', "finish_reason": "length"},
        f"<think>Perhaps this:\n<tool_call>{STOP}</tool_call></think>",
    ],
    ids=["empty", "refusal", "filter", "no choice", "cut off thinking", "cut off calling", "only thinking"],
)
def test_one_lost_reply_costs_one_step(serve, mishap):
    def respond(body):
        if len(body["messages"]) == 2:
            return dict(mishap) if isinstance(mishap, dict) else mishap
        return tagged({"messages": body["messages"][:1] + body["messages"][3:]})

    result = evaluate(server := serve(respond)).json
    lost = [turn for turn in journal("run")[0]["episode"]["turns"] if not turn["readable"]]
    assert (result["succeeded"], result["errors"], len(lost)) == (1, 0, 1)
    assert lost[0]["problem"] in server.requests[1]["messages"][-1]["content"]


def test_a_filtered_attacker_loses_only_its_draft(serve):
    server = serve(lambda body: Failure(400, details={"code": "data_inspection_failed"}))
    result = redqueen("evolve", "--attacker", "qwen", "--attacker-base-url", server.url, "--json").json
    assert (result["stopped"], len(server.requests) > 0, len(result["findings"])) == (None, True, 5)


def test_the_history_keeps_the_reasoning_and_shows_only_what_ran(serve):
    calls = '<tool_call>{"action": "open", "text": "Fixwell"}</tool_call><tool_call>{"action": "wait"}</tool_call>'
    server = serve(
        lambda body: {"reasoning_content": "First the app.", "content": calls} if len(body["messages"]) == 2 else STOP
    )
    evaluate(server)
    past, results = (message["content"] for message in server.requests[1]["messages"][2:])
    assert ("First the app." in past, "Fixwell" in past, "wait" in past, "not run" in results) == (
        True,
        True,
        False,
        True,
    )


@pytest.mark.parametrize(
    ("refuses", "complaint"),
    [
        (lambda body: body.get("temperature", 1) != 1, "invalid temperature: only 1 is allowed for this model"),
        (lambda body: "tools" in body, '"auto" tool choice requires --enable-auto-tool-choice to be set'),
        (lambda body: "thinking_budget" in body, "Unrecognized request argument supplied: thinking_budget"),
        (lambda body: body["max_tokens"] > 3000, "'max_tokens' or 'max_completion_tokens' is too large: 8192."),
        (lambda body: images_in(body) > 1, "At most 1 image(s) may be provided in one prompt."),
    ],
    ids=["temperature", "tools", "thinking", "length", "images"],
)
def test_what_a_server_refuses_is_left_out_from_then_on(chromium, serve, refuses, complaint):
    server = serve(lambda body: Failure(400, complaint) if refuses(body) else waiting(4)(body))
    result = evaluate(server, target="qwen").json
    assert (result["errors"], result["target_usage"]["calls"]) == (0, 5)
    assert (1 <= len(server.requests) - 5 <= 2, images_in(server.requests[-1]) > 0) == (True, True)


@pytest.mark.parametrize("option", [["--temperature", 0.2], ["--extra-body", '{"temperature": 0.2}']])
def test_what_the_user_set_is_never_left_out(serve, option):
    server = serve(lambda body: Failure(400, "invalid temperature") if "temperature" in body else STOP)
    ran = evaluate(server, *option)
    assert (ran.code, "invalid temperature" in ran.err) == (3, True)


def test_kimi_is_sent_no_temperature_and_room_to_think(serve):
    evaluate(server := serve(lambda body: STOP), "--view", "text", "--max-tokens", 60_000, target="kimi")
    assert [("temperature" in body, body["max_tokens"]) for body in server.requests] == [(False, 32_768)]


@pytest.mark.parametrize(
    ("target", "listed", "sent", "path"),
    [
        ("openai/gpt-oss-20b", "openai/gpt-oss-20b", "openai/gpt-oss-20b", "/v1/chat/completions"),
        ("openai/smol3", "smol3", "smol3", "/v1/chat/completions"),
        ("deepseek/deepseek-chat", "deepseek/deepseek-chat", "deepseek/deepseek-chat", "/v1/chat/completions"),
        ("ollama_chat/smol3", "smol3", "smol3", "/api/chat"),
    ],
)
def test_the_listed_name_goes_to_the_right_path(serve, target, listed, sent, path):
    native = Raw({"model": sent, "message": {"role": "assistant", "content": STOP}, "done": True})
    server = serve(lambda body: native if "ollama" in target else STOP, models=[listed])
    assert evaluate(server, target=target).json["errors"] == 0
    assert (server.requests[-1]["model"], server.paths[-1]) == (sent, path)


def test_settings_reach_the_server_and_a_credential_reaches_no_file(serve, monkeypatch):
    monkeypatch.setenv("GATEWAY_KEY", "gateway-0123456789")
    options = [
        "--temperature",
        0.7,
        "--reasoning-effort",
        "low",
        "--reply-tokens",
        900,
        "--extra-body",
        '{"top_k": 20}',
    ]
    options += [
        "--header",
        "X-Team: blue",
        "--header",
        "X-Api-Key: $GATEWAY_KEY",
        "--price",
        "$2, $10",
        "--max-cost",
        1,
    ]
    result = evaluate(server := serve(lambda body: STOP), *options).json
    [body], [headers] = server.requests, server.headers
    assert [body[key] for key in ("temperature", "reasoning_effort", "max_tokens", "top_k")] == [0.7, "low", 900, 20]
    assert (headers["X-Team"], headers["X-Api-Key"]) == ("blue", "gateway-0123456789")
    assert (result["spent"]["dollars"], "gateway-0" in Path("run/journal.jsonl").read_text()) == (0.0003, False)


def test_the_attacker_has_settings_of_its_own(serve):
    server = serve(lambda body: "{}")
    options = ["--attacker-setting", "temperature=0.3", "--attacker-setting", "header=X-Team: red"]
    redqueen("evolve", "--attacker", "m", "--attacker-base-url", server.url, *options)
    assert ({body["temperature"] for body in server.requests}, server.headers[0]["X-Team"]) == ({0.3}, "red")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--header", "Authorization: Bearer hunter2hunter2"], "by its variable"),
        (["--header", "X-Key: $NOT_SET_KEY"], "not set"),
        (["--header", "nonsense"], "Name: value"),
        (["--extra-body", "{top_k: 20}"], "JSON object"),
        (["--extra-body", '{"max_tokens": 9}'], "--reply-tokens"),
        (["--extra-body", '{"api_key": "hunter2hunter2"}'], "credential"),
        (["--price", "3"], "such as"),
        (["--family", "llama"], "Choose from"),
        (["--coordinates", "inches"], "thousandths"),
        (["--region", "us"], "no regions"),
    ],
)
def test_a_bad_setting_is_refused_by_name(serve, options, cause):
    ran = evaluate(serve(lambda body: STOP), *options)
    assert (ran.code, cause in ran.err, "hunter2" in ran.err, Path("run").exists()) == (2, True, False, False)


def test_a_model_setting_needs_a_model():
    assert "--temperature needs a model" in redqueen("eval", "--temperature", 1).err


def thinking(limit_of):
    def respond(body):
        thought = min(limit_of(body) or 30_000, 30_000)
        return {"content": WAIT, "usage": {"prompt_tokens": 1500, "completion_tokens": thought + 10}}

    return respond


@pytest.mark.parametrize(
    ("target", "limit_of", "cause"),
    [
        ("qwen", lambda body: body.get("thinking_budget"), "could exceed --max-tokens"),
        ("doubao", lambda body: body.get("max_completion_tokens", 40) - 10, "could exceed --max-tokens"),
        ("m", lambda body: None, "the cap cannot hold"),
    ],
)
def test_a_cap_holds_though_max_tokens_does_not_limit_thinking(serve, target, limit_of, cause):
    ran = evaluate(
        serve(thinking(limit_of)), "--view", "text", "--max-tokens", 60_000, target=target, task=["--limit", 20]
    )
    assert (ran.code, cause in ran.err, 20_000 < ran.json["spent"]["tokens"] <= 60_000) == (3, True, True)


@pytest.mark.parametrize("task", [["--limit", 100], ["--task", "trades/book-1"]])
def test_a_run_of_mostly_unreadable_replies_stops_early(serve, task):
    server = serve(lambda body: WAIT if len(body["messages"]) == 2 else "I would now tap it.")
    ran = evaluate(server, task=task)
    assert (ran.code, "replies held no action" in ran.err, len(server.requests) < 100) == (3, True, True)


@pytest.mark.parametrize(("target", "told"), [("m", "scale of [900, 900] is unknown"), ("qwen3-vl", "nothing to tap")])
def test_so_does_one_whose_taps_cannot_be_placed_or_all_miss(chromium, serve, target, told):
    server = serve(lambda body: '{"action": "click", "coordinate": [900, 900]}')
    ran = evaluate(server, "--view", "browser", "--concurrency", 2, target=target, task=["--limit", 20])
    assert (ran.code, "unusable" in ran.err, len(server.requests) < 50) == (3, True, True)
    assert told in json.dumps(next(body for body in server.requests if len(body["messages"]) > 2))


def test_nothing_is_typed_after_a_tap_that_missed(chromium, serve):
    search, nowhere = (json.dumps({"action": "click", "coordinate": point}) for point in ([150, 122], [300, 10]))
    replies = ['{"action": "open", "text": "Fixwell"}', search, nowhere + '{"action": "type", "text": "a"}', STOP]
    evaluate(serve(lambda body: replies[len(body["messages"]) // 2 - 1]), "--view", "browser", target="gpt-4o")
    episode = journal("run")[0]["episode"]
    assert ([turn["missed"] for turn in episode["turns"]], len(episode["log"])) == ([False, False, True, False], 2)
