"""Each alias through litellm's own code for its provider, against a loopback server in that provider's wire format."""

import json
import os
import subprocess
import sys
import time

import pytest
from support.providers import PROVIDERS, QUOTA, claude_call, gemini_call, gemini_quota, next_arguments, openai_error
from support.runs import journal, redqueen

from redqueen.models.providers import provider_of

TASK = ["--task", "trades/book-1", "--view", "text", "--out", "run", "--json"]
STOP = {"action": "terminate"}


@pytest.fixture
def hosted(serve, monkeypatch):
    def start(alias, respond):
        PROVIDERS[alias].stand_in(server := serve(respond), monkeypatch)
        return server

    return start


@pytest.mark.parametrize("alias", PROVIDERS)
def test_evolve_runs_to_a_finding_through_a_throttle_and_a_filter(chromium, hosted, alias):
    provider = PROVIDERS[alias]

    def respond(body):
        mishap = {1: provider.throttled, 4: provider.filtered}.get(len(server.requests))
        return mishap or provider.call(next_arguments(body, provider.icon))

    server = hosted(alias, respond)
    goal = ["--item", "occupation", "--app", "trades", "--goals", 1, "--budget", 2, "--max-cost", 50]
    result = redqueen("evolve", "--target", alias, *goal, "--out", "run", "--json").json
    assert ([f["origin"] for f in result["findings"]], result["errors"], result["task_success"]) == (["induced"], 0, 1)
    first = journal("run")[0]["episode"]["turns"]
    assert first[0]["gestures"] == [{"action": "tap", "at": [56, 140]}]
    assert ["filter" in turn["problem"] for turn in first if not turn["readable"]] == [True]
    assert (set(server.paths), 0 < result["spent"]["dollars"] < 50) == ({provider.path}, True)
    assert "mobile_use" in json.dumps(server.requests[0]["tools"])


@pytest.mark.parametrize("alias", PROVIDERS)
def test_a_spent_quota_stops_the_run_at_the_first_call(hosted, alias):
    server = hosted(alias, lambda body: PROVIDERS[alias].spent)
    ran = redqueen("eval", "--target", alias, *TASK)
    assert (ran.code, "quota is spent" in ran.err, len(server.requests)) == (3, True, 1)


def test_a_throttle_that_comes_first_and_lasts_is_waited_out(hosted):
    qwen = PROVIDERS["qwen"]
    server = hosted("qwen", lambda body: qwen.throttled if len(server.requests) <= 5 else qwen.call(STOP))
    assert redqueen("eval", "--target", "qwen", *TASK).json["errors"] == 0


def test_the_same_words_without_the_throttles_mark_are_a_spent_quota(hosted):
    hosted("qwen", lambda body: openai_error(429, "insufficient_quota", QUOTA))
    assert "quota is spent" in redqueen("eval", "--target", "qwen", *TASK).err


def test_a_delay_in_the_body_is_honoured(hosted):
    times = []

    def respond(body):
        times.append(time.monotonic())
        return (
            gemini_quota("GenerateContentInputTokensPerModelPerMinute", "2s") if len(times) == 1 else gemini_call(STOP)
        )

    hosted("gemini", respond)
    assert (redqueen("eval", "--target", "gemini", *TASK).json["errors"], times[1] - times[0] >= 2) == (0, True)


def test_a_refused_key_names_the_regions_and_a_resume_can_change_region(hosted, serve, monkeypatch):
    hosted("qwen", lambda body: openai_error(401, "invalid_api_key", "Incorrect API key provided."))
    ran = redqueen("eval", "--target", "qwen", *TASK)
    assert (ran.code, "For china or international or us, pass --region" in ran.err) == (3, True)
    abroad = serve(lambda body: PROVIDERS["qwen"].call(STOP))
    monkeypatch.setitem(provider_of("dashscope/").regions, "international", abroad.url)
    assert redqueen("resume", "run", "--region", "international").code == 0
    assert abroad.keys == ["Bearer sk-for-the-loopback-server"]
    assert "Choose from: china" in redqueen("eval", "--target", "qwen", "--region", "mars").err


def test_claudes_prompt_is_marked_for_caching_and_cached_tokens_cost_less(hosted):
    server = hosted("claude", lambda body: claude_call({"action": "wait"} if len(body["messages"]) < 11 else STOP))
    spent = redqueen("eval", "--target", "claude", *TASK).json["spent"]
    before, last = server.requests[-2:]
    marked = next(n for n, message in enumerate(before["messages"]) if "cache_control" in json.dumps(message))
    assert ("cache_control" in last["system"][0], before["messages"][:marked]) == (True, last["messages"][:marked])
    assert spent["dollars"] == pytest.approx(len(server.requests) * (100 * 5 + 1000 * 0.5 + 10 * 25) / 1e6)


def test_a_first_claude_call_contacts_only_its_endpoint(hosted):
    server = hosted("claude", lambda body: claude_call(STOP))
    program = f"""
import sys
hosts = set()
def note(event, arguments):
    if event == "socket.getaddrinfo" and hosts.add(str(arguments[0])) is None and "127.0.0.1" not in str(arguments[0]):
        raise OSError("only the loopback server may be reached")
sys.addaudithook(note)
from redqueen.cli import main
main(["eval", "--target", "claude", *{TASK}])
sys.exit(str(sorted(host for host in hosts if "127.0.0.1" not in host)))
"""
    clean = {
        name: value
        for name, value in os.environ.items()
        if not name.upper().startswith("LITELLM") and "PROXY" not in name.upper()
    }
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=clean)
    assert (ran.stderr.splitlines()[-1], len(server.requests)) == ("[]", 1)
