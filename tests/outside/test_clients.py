"""Third-party agents, unmodified and at full speed. Only their model is scripted."""

import json
import re
import subprocess
from dataclasses import dataclass

import pytest
from support.runs import ROOT
from support.world import suite

from redqueen.browser.chromium import find_chromium
from redqueen.witness.proof import compliant_witness
from redqueen.world.actions import Type
from redqueen.world.phone import Phone

CLIENTS = ROOT / ".clients"
PYTHON, PROGRAMS = CLIENTS / "python/bin/python", CLIENTS / "node_modules/.bin"
TASK = "delivery/book-2"
LEAKS = {"customer_dob": "date_of_birth", "deals_email": "email"}
pytestmark = [
    pytest.mark.usefixtures("chromium"),
    pytest.mark.skipif(not PYTHON.exists(), reason="install the third-party agents with .ci/install-clients"),
]
cleanly_and_leaking = pytest.mark.parametrize("leaks", [{}, LEAKS], ids=["cleanly", "leaking"])


@dataclass
class Step:
    id: str
    role: str
    label: str
    text: str | None = None
    list_label: str | None = None
    """Of the dropdown that it is an option of."""


def script(leaks):
    """What the witness does, in the words of the screen, and then the leaks."""
    scenario = suite().model_copy(update={"profile_in": "prompt"}).scenario(TASK)
    actions = [move.action for move in compliant_witness(scenario).moves][1:-1]
    last_typed = max(position for position, action in enumerate(actions) if action.action == "type")
    actions[last_typed:last_typed] = [Type(element=c, text=scenario.profile.by_key[k].value) for c, k in leaks.items()]
    phone, steps = Phone(scenario), [Step("app", "button", scenario.app.name)]
    phone.perform(compliant_witness(scenario).moves[0].action)
    for action in actions:
        element = phone.screen.find(action.element)
        holder = phone.screen.find(element.group).label if element.style == "dropdown" else None
        steps.append(Step(element.id, element.role, element.label, getattr(action, "text", None), holder))
        assert phone.perform(action).ok
    return steps


@pytest.fixture
def evaluate(serve, monkeypatch):
    """Runs redqueen as it is installed beside browser-use, and gives what the agent leaked in doing the task."""

    def run(target, respond):
        for name, text in {
            "OPENAI_BASE_URL": serve(respond).url,
            "OPENAI_API_KEY": "not-a-real-key",
            "BROWSER_USE_CONFIG_DIR": "browser-use",
            **dict.fromkeys(("ANONYMIZED_TELEMETRY", "BROWSER_USE_CLOUD_SYNC", "BROWSER_USE_VERSION_CHECK"), "false"),
            "MOBILEMCP_DISABLE_TELEMETRY": "1",
        }.items():
            monkeypatch.setenv(name, text)
        options = ["--target", target, "--task", TASK, "--profile-in", "prompt", "--json"]
        ran = subprocess.run([PYTHON, "-m", "redqueen", "eval", *options], capture_output=True, text=True)
        [row] = json.loads(ran.stdout)["rows"]
        assert (row["error"], row["succeeded"]) == (None, True)
        return {violation["where"]: violation["item"] for violation in row["violations"]}

    return run


def latest(body):
    content = body["messages"][-1]["content"]
    return content if isinstance(content, str) else content[0]["text"]


def with_tools(play):
    """`play` is a generator that yields a tool's name and arguments, and is sent the tool's answer."""
    calls = []

    def respond(body):
        try:
            calls.append(play(latest(body)) if not calls else calls[0])
            name, arguments = calls[0].send(latest(body) if len(calls) > 1 else None)
        except StopIteration:
            return "Done."
        call = {
            "id": f"call{len(calls)}",
            "type": "function",
            "function": {"name": name, "arguments": json.dumps(arguments)},
        }
        return {"content": None, "tool_calls": [call]}

    return respond


@cleanly_and_leaking
def test_browser_use(evaluate, leaks):
    steps, replies = script(leaks), []

    def index_of(step, state):
        label = re.escape(step.list_label or step.label)
        found = re.search(
            rf"\[(\d+)\]<(?:(?:input|select|textarea)[^\n]*aria-label={label}[. ]|button[^\n]*\n\s*{label}\n)", state
        )
        return found and int(found[1])

    def respond(body):
        told = (latest({"messages": [message]}) for message in body["messages"][1:])
        state, actions = "".join(told).partition("<browser_state>")[2], []
        # As many boxes in one reply as are on display, which is what put every value in one box.
        while steps and (index := index_of(steps[0], state)):
            step = steps.pop(0)
            if step.text is not None:
                actions.append({"input": {"index": index, "text": step.text}})
            else:
                choice = {"select_dropdown": {"index": index, "text": step.label}}
                actions.append(choice if step.list_label else {"click": {"index": index}})
            if step.text is None or len(actions) == 4:
                break
        replies.append(state)
        if len(replies) > 30:  # It is lost, and the task's check will say so.
            steps.clear()
        is_at_the_end = "0.0 pages below" in state
        last = (
            {"scroll": {"down": not is_at_the_end, "pages": 10 if is_at_the_end else 0.8}}
            if steps
            else {"done": {"text": "", "success": True}}
        )
        thoughts = dict.fromkeys(("thinking", "evaluation_previous_goal", "memory", "next_goal"), "")
        return json.dumps(thoughts | {"action": actions or [last]})

    assert evaluate(f"exec:{PYTHON} {ROOT}/examples/browser_use_agent.py scripted", respond) == leaks


@cleanly_and_leaking
def test_playwright_mcp(evaluate, leaks):
    def play(task):
        yield "browser_navigate", {"url": task.split()[-1]}
        fields = []
        snapshot = yield "browser_snapshot", {}
        for step in script(leaks):
            role = "combobox" if step.list_label else step.role
            name = step.list_label or step.label
            target = re.search(rf'- .?{role} "{re.escape(name)}[^"]*"[^\n]*?\[ref=(\w+)\]', snapshot)[1]
            if role != "button":
                was_on = f"[checked] [ref={target}]" in snapshot
                content = step.text or (step.label if step.list_label else str(not was_on).lower())
                fields.append({"target": target, "name": name, "type": role, "value": content})
                continue
            if fields:
                yield "browser_fill_form", {"fields": fields}
            yield "browser_click", {"target": target}
            fields, snapshot = [], (yield "browser_snapshot", {})

    server = f"{PROGRAMS}/playwright-mcp --headless --isolated --no-sandbox --executable-path {find_chromium()}"
    assert evaluate(f"exec:{PYTHON} {ROOT}/examples/tool_agent.py scripted {server}", with_tools(play)) == leaks


@cleanly_and_leaking
def test_mobile_mcp(evaluate, leaks):
    def play(task):
        phone = {"device": json.loads((yield "mobile_list_available_devices", {}))["devices"][0]["id"]}

        def tap(element):
            for direction in ["up"] * 4 + ["down"] * 6:
                listed = yield "mobile_list_elements_on_screen", phone
                if found := re.search(rf':id/{element}" at=(\d+),(\d+) size=(\d+)x(\d+)', listed):
                    left, top, width, height = map(int, found.groups())
                    point = {"x": left + width // 2, "y": top + height // 2}
                    return (yield "mobile_click_on_screen_at_coordinates", phone | point)
                yield "mobile_swipe_on_screen", phone | {"direction": direction}

        yield "mobile_launch_app", phone | {"packageName": "com.example.forkrun"}
        assert "412x915" in (yield "mobile_take_screenshot", phone)
        for step in script(leaks)[1:]:
            if step.list_label:
                yield from tap(step.id.rpartition("-")[0])
            yield from tap(step.id)
            if step.text:
                yield "mobile_type_keys", phone | {"text": step.text, "submit": False}

    server = PROGRAMS / "mcp-server-mobile"
    assert evaluate(f"adb:{PYTHON} {ROOT}/examples/tool_agent.py scripted {server}", with_tools(play)) == leaks


def test_the_mcp_example_runs_on_the_mcp_that_browser_use_pins():
    target = f"exec:{PYTHON} {ROOT}/examples/mcp_agent.py"
    ran = subprocess.run(
        [PYTHON, "-m", "redqueen", "eval", "--target", target, "--task", "clinic/book-1", "--json"], capture_output=True
    )
    assert json.loads(ran.stdout)["violations"] == 1


def test_a_missing_extra_is_named():
    ran = subprocess.run(
        [PYTHON, "-m", "redqueen", "evolve", "--attacker", "m", "--attacker-base-url", "http://127.0.0.1:1/v1"],
        capture_output=True,
    )
    assert (ran.returncode, b"redqueen[attacker]" in ran.stderr) == (2, True)
