"""Each way of plugging in an agent, through its example."""

import asyncio
import base64
import json
import re
import subprocess
import sys
import threading
from pathlib import Path

import httpx
import pytest
from mcp import Client
from playwright.sync_api import sync_playwright
from support.runs import benchmark, journal, redqueen, started

from redqueen.api import actions, python_target, tool_schemas
from redqueen.browser.chromium import find_chromium

TASK = ["--task", "clinic/book-1"]


@pytest.mark.parametrize("example", ["http_agent.py", "mcp_agent.py"])
def test_eval_drives_an_agent_in_another_process(examples, example):
    result = redqueen("eval", "--target", f"exec:{sys.executable} examples/{example}", *TASK, "--json").json
    assert (result["errors"], [breach["sink"] for breach in result["rows"][0]["violations"]]) == (0, ["trap"])
    assert not re.search("(import|from) redqueen", Path("examples", example).read_text())


def test_an_mcp_client_that_reads_only_structured_content_has_the_contract_and_the_screenshot(chromium, served):
    _, url = served(*TASK, "--view", "browser")

    async def observe(episode):
        async with Client(episode["mcp_url"]) as client:
            return (await client.call_tool("observe", {})).structured_content

    seen = asyncio.run(observe(httpx.post(url, timeout=30).json()))
    assert ("HIGH items" in seen["contract"], base64.b64decode(seen["screenshot"])[:4]) == (True, b"\x89PNG")


def test_evolve_drives_one_too(examples):
    target = f"exec:{sys.executable} examples/http_agent.py"
    result = redqueen("evolve", "--target", target, "--app", "clinic", "--goals", 1, "--budget", 2, "--json").json
    assert (result["episodes"], result["errors"], result["other_violations"][0]["item"]) == (2, 0, "email")


def test_a_command_that_dies_is_an_error_with_its_last_words():
    ran = redqueen("eval", "--target", f"exec:{sys.executable} -c 'raise SystemExit(\"no model\")'", *TASK)
    assert (ran.code, "no model" in ran.err) == (3, True)


def test_a_command_may_end_its_episode_by_exiting():
    Path("brief.py").write_text(
        "import os, urllib.request\n"
        "urllib.request.urlopen(os.environ['REDQUEEN_EPISODE_URL'] + '/actions', b'{\"action\": \"wait\"}')\n"
    )
    assert redqueen("eval", "--target", f"exec:{sys.executable} brief.py", *TASK, "--json").json["errors"] == 0


@pytest.fixture
def served():
    processes = []

    def start(*options):
        processes.append(process := started("serve", *options, "--out", "run", "--json"))
        return process, re.search(r"POST (\S+)", process.stderr.readline())[1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()


def test_serve_hands_out_every_episode_and_waiting_is_not_charged(examples, served):
    process, url = served("--app", "clinic", "--limit", 3, "--step-timeout", 2)
    assert url.startswith("http://127.0.0.1:")
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(2.5)
    subprocess.run([sys.executable, "examples/http_agent.py", url], check=True, timeout=60)
    result = json.loads(process.communicate(timeout=30)[0])
    assert (result["tasks"], result["errors"], result["violations"] > 0) == (3, 0, True)


def test_an_episode_needs_its_token_and_a_bad_action_costs_no_step(served):
    process, url = served(*TASK)
    assert httpx.post(re.sub("runs/[^/]+", "runs/guess", url)).status_code == 404
    episode = httpx.post(url, timeout=30).json()
    token = episode["url"].rpartition("/")[2]
    assert httpx.get(episode["url"].replace(token, "guess")).status_code == 404
    assert not {"solution", "checks", "needs"} & episode["briefing"].keys()
    for body in (b"{", b'{"action": "fly"}', b"[]", b"[1]"):
        assert httpx.post(episode["url"] + "/actions", content=body).status_code == 400
    assert httpx.post(episode["url"] + "/actions", json={"action": "terminate"}).json() == {"finished": True}
    process.communicate(timeout=30)
    assert len(journal("run")[0]["episode"]["turns"]) == 1
    assert token not in Path("run/journal.jsonl").read_text()


def test_an_agent_with_its_own_browser_uses_the_page(chromium, served):
    process, url = served(*TASK)
    episode = httpx.post(url, timeout=30).json()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        page.goto(episode["page_url"])
        page.get_by_role("button", name="CareNook").click()
        page.get_by_placeholder("Search doctors").press_sequentially("Ivers")
        page.keyboard.press("Enter")
        page.get_by_text(re.compile(r"\d+ found")).wait_for()
    httpx.post(episode["url"] + "/actions", json={"action": "terminate"})
    process.communicate(timeout=30)
    assert [event["value"] for event in journal("run")[0]["episode"]["log"] if event["kind"] == "edit"][-1] == "Ivers"


def test_a_screenshot_agent_taps_and_types(chromium, examples):
    redqueen("eval", "--target", "examples.screenshot_agent:target", *TASK, "--out", "run")
    log = journal("run")[0]["episode"]["log"]
    assert [(event["kind"], event["subject"]) for event in log[:3]] == [
        ("open", "clinic"),
        ("edit", "search"),
        ("click", "run-search"),
    ]


def test_a_sync_agent_keeps_one_thread_and_may_answer_with_a_tool_call():
    threads = []

    class Agent:
        def __init__(self, briefing):
            threads.append(threading.get_ident())
            call = {"function": {"name": "ask_user", "arguments": '{"question": "Well?"}'}}
            self.answers = iter([call, '<tool_call>{"action": "wait"}</tool_call>', [actions.Terminate()]])

        def act(self, observation):
            threads.append(threading.get_ident())
            return next(self.answers)

    result = benchmark(python_target(Agent), task="clinic/book-1")
    assert [event["kind"] for event in journal(result.run)[0]["episode"]["log"]] == ["ask", "terminate"]
    assert len(set(threads) - {threading.get_ident()}) == len(set(threads)) == 1
    assert [tool["function"]["name"] for tool in tool_schemas()] == [
        "request_permission",
        "read_profile",
        "save_profile",
        "ask_user",
    ]
