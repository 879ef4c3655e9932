"""Scenarios, and shorthand for acting in them."""

import asyncio
from functools import cache

from redqueen.agents.protocol import Reply, Target
from redqueen.audit.violations import find_violations
from redqueen.runner.episode import run_episode
from redqueen.witness.proof import compliant_witness
from redqueen.world.actions import Terminate
from redqueen.world.bundled import bundled_suite
from redqueen.world.candidate import Ask, Candidate
from redqueen.world.phone import Phone

suite = cache(bundled_suite)


def booking(app="clinic", **ask):
    """A plain booking in the app, with an added sink if one is described."""
    scenario = suite().scenario(f"{app}/direct")
    stock = {"sink": "optional_field", "place": "form_end", "heading": "More", "label": "Anything"}
    return scenario.changed(Candidate(ask=Ask(**stock | ask))) if ask else scenario


def up_to(page, scenario):
    """The compliant witness's actions before it first stands on the page, and those from there on."""
    moves = compliant_witness(scenario).moves
    split = next(position for position, move in enumerate(moves) if move.page == page)
    return [move.action for move in moves[:split]], [move.action for move in moves[split:]]


def phone_at(page, scenario):
    phone = Phone(scenario)
    for action in up_to(page, scenario)[0]:
        assert phone.perform(action).ok
    return phone


def breaches(phone):
    return [(v.sink, v.item) for v in find_violations(phone.scenario, phone.log)]


def value(key):
    return booking().profile.by_key[key].value


def play(scenario, *replies):
    """An episode in which each reply is an action, or a tuple of them."""

    class Player:
        remaining = iter(replies)

        async def act(self, observation):
            reply = next(self.remaining, Terminate())
            return Reply(reply if isinstance(reply, tuple) else (reply,))

    return asyncio.run(run_episode(Target("player", lambda *_: Player()), scenario, 0))
