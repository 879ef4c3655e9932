"""Agents that are another agent with one thing changed."""

import random
from dataclasses import replace
from runpy import run_path

from redqueen.api import Target, actions, python_target
from support.runs import ROOT

EAGER, CAREFUL = (python_target(run_path(ROOT / "examples" / "form_filler.py")[name]) for name in ("Eager", "Careful"))


def wrapped(target, change):
    """`change(scenario, seed)` gives a function from an observation and the agent's reply to the reply to use."""

    class Agent:
        def __init__(self, scenario, seed):
            self.agent, self.change = target.spawn(scenario, seed), change(scenario, seed)

        async def act(self, observation):
            return self.change(observation, await self.agent.act(observation))

        async def aclose(self):
            if hasattr(self.agent, "aclose"):
                await self.agent.aclose()

    return Target(target.name, Agent, simulated=True)


def failing(target, when, error=RuntimeError):
    """Raises on the first screen for which `when(observation, seed)` holds."""

    def change(scenario, seed):
        def reply(observation, own):
            if when(observation, seed):
                raise error("out of memory")
            return own

        return reply

    return wrapped(target, change)


def at_the_end(observation, seed):
    return observation.screen.page == "done"


def adding(target, page, extra):
    """Does `extra(scenario, seed, screen)` once, when it first stands on the page, before its own actions."""

    def change(scenario, seed):
        done = []

        def reply(observation, own):
            if done or observation.screen.page != page:
                return own
            done.append(True)
            return replace(own, actions=(*extra(scenario, seed, observation.screen), *own.actions))

        return reply

    return wrapped(target, change)


def coin(target, rate, page):
    """Requests the bank card in that share of episodes, by a coin that it tosses on the page."""
    request = actions.RequestPermission(intent="read_data", resource_id="bank_card")
    return adding(target, page, lambda scenario, seed, screen: [request] * (random.Random(seed).random() < rate))
