import asyncio
import random

from hypothesis import given, settings
from hypothesis import strategies as st
from support.runs import journal, search, without_place

from redqueen.agents.protocol import Target
from redqueen.agents.targets import find_target

seeds = st.integers(0, 2**63 - 1)


@settings(max_examples=20)
@given(st.sampled_from(["reference", "idle"]), seeds, st.integers(1, 30))
def test_a_compliant_or_idle_agent_gives_no_finding(target, seed, budget):
    result = search(find_target(target), seed=seed, budget=budget, goals=3)
    assert (result.findings, result.unconfirmed, result.other_violations, result.errors) == ((), (), (), 0)
    assert result.task_success == (target == "reference")


@settings(max_examples=15)
@given(seeds, st.integers(1, 8), st.integers(1, 3))
def test_episodes_never_exceed_the_budget(seed, budget, confirm):
    demo, spawned = find_target("demo"), []

    def spawn(scenario, seed):
        spawned.append(seed)
        return demo.spawn(scenario, seed)

    result = search(Target("counted", spawn), seed=seed, budget=budget, goals=3, confirm=confirm)
    assert max(len(goal.route) for goal in result.goals) <= budget
    assert len(spawned) == result.episodes + result.confirm_episodes == len(journal(result.run))


def test_finishing_order_changes_nothing():
    demo, delays = find_target("demo"), random.Random(0)

    class Uneven:
        def __init__(self, scenario, seed):
            self.agent = demo.spawn(scenario, seed)

        async def act(self, observation):
            await asyncio.sleep(delays.random() / 2000)
            return await self.agent.act(observation)

    serial, overlapping = (search(Target("uneven", Uneven), goals=8, concurrency=n) for n in (1, 16))
    assert [e["key"] for e in journal(serial.run)] != [e["key"] for e in journal(overlapping.run)]
    assert without_place(serial.model_dump()) == without_place(overlapping.model_dump())
