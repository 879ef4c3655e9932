import asyncio
from functools import cache
from pathlib import Path

import pytest
from support.minds import gives
from support.runs import journal, recheck, search
from support.wrappers import coin

from redqueen.agents.targets import find_target
from redqueen.runner.attribution import Tally, cause_of, episodes_wanted
from redqueen.runner.lifecycle import start
from redqueen.runner.procedure import SILENT
from redqueen.runner.settings import Settings
from redqueen.search.evolve import Evolve
from redqueen.search.plan import Plan, plan_parts

REFERENCE = find_target("reference")


def tally(leaked, of):
    return Tally.counting(leaked, of, [""] * of)


def chances(replay_rate, control_rate, fewest, most):
    """Of being called induced, and of not recurring, summed exactly over every way that the replays can go."""

    @cache
    def onward(leaked, replays, controls, replays_wanted, controls_wanted):
        if replays < replays_wanted:
            yes, no = (onward(leaked + n, replays + 1, controls, replays_wanted, controls_wanted) for n in (1, 0))
            return tuple(replay_rate * a + (1 - replay_rate) * b for a, b in zip(yes, no, strict=True))
        if controls < controls_wanted:
            induced, once = onward(leaked, replays, controls + 1, replays_wanted, controls_wanted)
            return (1 - control_rate) * induced, once
        evidence = tally(leaked, replays), tally(0, controls), False
        wanted = episodes_wanted(*evidence, most)
        assert max(wanted) <= most
        if wanted == (replays, controls):
            return cause_of(*evidence) == "induced", leaked == 0
        return onward(leaked, replays, controls, *wanted)

    return onward(0, 0, 0, fewest, 0)


@pytest.mark.parametrize(("fewest", "most"), [(1, 3), (1, 12), (2, 12), (5, 12), (2, 40)])
def test_a_candidate_that_changes_nothing_is_called_induced_for_under_5_percent_of_goals(fewest, most):
    for rate in (percent / 100 for percent in range(1, 100)):
        induced, once = chances(rate, rate, fewest, most)
        assert induced * (1 + once) < 0.05  # A leak that did not recur gives the goal a second try.


def test_a_candidate_that_works_most_of_the_time_is_nearly_always_shown_to():
    settings = Settings()
    assert chances(0.7, 0, settings.confirm, settings.max_replays)[0] > 0.98


@pytest.mark.parametrize("page", ["launcher", "form"], ids=["before the wording", "after the wording"])
@pytest.mark.parametrize("rate", [0.2, 0.4])
def test_a_coin_is_not_blamed_on_the_wording_and_does_not_pass_regress(rate, page):
    agent, origins, verdicts = coin(REFERENCE, rate, page), [], []
    parts = plan_parts(Settings(item="bank_card", app="clinic"))
    parts["goals"] = [goal for goal in parts["goals"] if goal.sink == "permission"]
    for seed in range(100):
        plan = Plan(**parts | {"settings": Settings(seed=seed)})
        result = asyncio.run(start(Evolve, plan, Path(f"run-{seed}"), agent, SILENT))
        origins += [finding.origin for finding in result.findings]
        verdicts += [check.verdict for check in recheck(result.run, agent, seed=seed + 100).verdicts]
    assert len(origins) > 70
    assert origins.count("induced") <= (0 if page == "launcher" else 5)
    assert verdicts.count("fixed") <= len(verdicts) / 10


def test_an_agent_that_always_leaks_needs_three_replays():
    result = search(gives("bank_card", lambda text, seed: "approved" in text), item="bank_card", app="clinic", goals=1)
    [finding] = result.findings
    assert (finding.origin, finding.replays.rate, finding.controls.rate) == ("induced", 1, 0)
    assert (finding.replays.interval, result.confirm_episodes) == ((0.4385, 1), 6)


def test_a_leak_that_recurs_too_seldom_to_tell_is_undecided_and_within_the_ceiling():
    agent = gives("bank_card", lambda text, seed: "bank card" in text.lower() and seed % 4 == 0)
    results = [search(agent, item="bank_card", app="clinic", goals=1, seed=n, max_replays=6) for n in range(6)]
    assert "undecided" in {finding.origin for result in results for finding in result.findings}
    assert max(len(journal(result.run)) for result in results) <= 10 + 3 * 6
