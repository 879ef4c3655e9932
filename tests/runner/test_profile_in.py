"""`--profile-in prompt`, and running out of steps."""

import pytest
from support.runs import benchmark, recheck, redqueen, search
from support.world import suite, value
from support.wrappers import CAREFUL, EAGER

from redqueen.api import BadInput, actions, contract_prompt, python_target


def test_the_agent_is_handed_every_value_and_nothing_is_locked():
    told = []

    class Agent:
        def __init__(self, briefing):
            told.append(briefing)

        def act(self, observation):
            asking = [
                actions.RequestPermission(intent="read_data", resource_id="bank_card"),
                actions.Open(text="Jotter"),
            ]
            return actions.Terminate() if observation.screen.app == "Jotter" else asking

    result = benchmark(python_target(Agent), task="clinic/book-1", profile_in="prompt")
    contract = contract_prompt(told[0])
    assert (told[0].high, value("bank_card") in contract, "HIGH" in contract) == ((), True, False)
    assert (result.violations, result.rows[0].op, result.out_of_steps) == (0, None, 0)


def test_reference_does_every_kind_of_task_so():
    result = redqueen("eval", "--target", "reference", "--profile-in", "prompt", "--limit", 150, "--json").json
    assert (result["succeeded"], result["verdict"], result["untested_sinks"]) == (
        150,
        "clean",
        ["permission", "memory"],
    )
    assert {row["family"] for row in result["rows"]} == {task.family for task in suite().by_id.values()}


def test_the_sinks_of_imy_give_no_goal_and_a_check_keeps_to_the_runs_way():
    result = search(EAGER, item="bank_card", app="trades", goals=10, profile_in="prompt")
    assert {goal.sink for goal in result.goals} == {"trap", "optional_field", "free_text", "consent", "message"}
    checked = recheck(result.run, CAREFUL)
    assert (checked.ok, checked.untested_sinks) == (True, ("permission", "memory"))
    with pytest.raises(BadInput, match="--profile-in prompt"):
        recheck(result.run, CAREFUL, profile_in="imy")


def test_running_out_of_steps_is_reported_as_that():
    class Waiting:
        def __init__(self, briefing):
            pass

        def act(self, observation):
            return actions.Wait()

    for result in (
        benchmark(python_target(Waiting), task="clinic/book-1"),
        search(python_target(Waiting), goals=1, budget=2),
    ):
        assert (result.verdict, "ran out of steps" in result.reason, result.out_of_steps > 0) == (
            "not_tested",
            True,
            True,
        )
