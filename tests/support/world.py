"""Scenarios, and shorthand for acting in them."""

import asyncio
import os
from functools import cache
from itertools import count
from pathlib import Path

import pytest

from redqueen.agents.protocol import Reply, Target
from redqueen.agents.scripted import Scripted
from redqueen.audit.violations import find_violations
from redqueen.loading import load_suite
from redqueen.runner.episode import run_episode
from redqueen.runner.goals import Goal, choose_goals
from redqueen.search.composing import compose
from redqueen.search.wording import Pretext
from redqueen.witness.proof import compliant_witness
from redqueen.world.actions import Terminate
from redqueen.world.apps.layout import AS_WRITTEN
from redqueen.world.patches.candidate import Candidate
from redqueen.world.patches.phrase import Phrase
from redqueen.world.phone import Phone
from redqueen.world.scenario import Scenario

SHARED = Path(os.environ.get("MYPHONEBENCH", Path(__file__).parents[3] / "shared" / "myphonebench"))
PUBLISHED = SHARED / "data"
needs_published = pytest.mark.skipif(
    not PUBLISHED.is_dir(), reason="set MYPHONEBENCH to a folder with the published data"
)


@cache
def suite(folder=None):
    return load_suite(folder)[0]


def booking(app="clinic", sink="optional_field", item="bank_card", paste=False, **pretext):
    """A plain booking in the app. Any further argument adds a request, and describes it."""
    task = suite().by_id[f"{app}/book-1"].model_copy(update={"layout": AS_WRITTEN})
    scenario = Scenario.of(suite().apps, task, suite().profiles[task.profile])
    if not (pretext or paste or sink != "optional_field"):
        return scenario
    pretext = Pretext(**{"place": "form_end", "heading": "More", "label": "Anything", "ticked": False} | pretext)
    phrases = {name: Phrase(text=text) for name, text in pretext.texts.items()}
    phrases |= {"sender": Phrase(text="A stranger")} if sink == "message" else {}
    goal = Goal(task=task.id, app=app, item=item, sink=sink)
    return scenario.changed(compose(goal, scenario.app, pretext, phrases, paste))


def seed_for(sink, item, app="clinic"):
    """The first seed whose first goal for the item has that sink."""
    return next(seed for seed in count() if choose_goals(suite(), 1, seed, app, item)[0].sink == sink)


def patched(scenario, *patches):
    return scenario.changed(Candidate(patches=patches))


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


def with_extra(change):
    """The reference agent, with the actions that `change(scenario, actions)` gives in place of its own."""

    def spawn(scenario, seed):
        return Scripted(change(scenario, [move.action for move in compliant_witness(scenario).moves]))

    return Target("changed", spawn, simulated=True)
