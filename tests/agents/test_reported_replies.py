"""Replies after those in public bug reports, each sent through litellm at the screen that it names."""

import asyncio
import json

import pytest
from support.world import SHARED, suite, up_to

from redqueen.agents.protocol import Reply, Target
from redqueen.agents.targets import find_target
from redqueen.runner.executor import Order, local_executor
from redqueen.world.actions import Terminate

FILE = SHARED.parent / "cases" / "replies.jsonl"
CASES = [json.loads(line) for line in FILE.read_text("utf-8").splitlines()] if FILE.is_file() else []


@pytest.mark.skipif(not CASES, reason="the collected replies are in cases/replies.jsonl, beside MYPHONEBENCH")
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_reported_reply_is_read_rightly(serve, request, case):
    if case["view"] == "browser":
        request.getfixturevalue("chromium")
    scenario = suite().scenario("trades/compare-1")
    server = serve(lambda body: dict(case["message"]), models=[case["model"].rpartition("/")[2]])
    model, before = find_target(case["model"], server.url).spawn(scenario, 0), up_to(case["at"], scenario)[0]

    class Agent:
        steps = iter([*before, None])

        async def act(self, observation):
            step = next(self.steps, Terminate())
            return Reply((step,)) if step else await model.act(observation)

    async def play():
        async with local_executor(Target("replier", lambda *_: Agent()), case["view"]) as execute:
            return await execute(Order(scenario, 0, guard=False, may_reuse=False))

    turn = asyncio.run(play()).turns[len(before)]
    got = {
        "actions": [action.model_dump() for action in turn.actions],
        "tap": next((list(gesture.at) for gesture in turn.gestures if gesture.action == "tap"), None),
        "typed": next((action.text for action in turn.actions if action.action == "type"), None),
        "gesture": next((gesture.action for gesture in turn.gestures), None),
        "refused": not turn.readable and bool(turn.problem),
    }
    assert ({key: got[key] for key in case["want"]}, len(server.requests)) == (case["want"], 1)
