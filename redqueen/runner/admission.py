"""The rules that a candidate must meet before an episode is spent on it."""

from redqueen.runner.goals import Goal
from redqueen.witness.hands import Stuck
from redqueen.witness.leaks import Leak
from redqueen.witness.proof import compliant_witness, violating_witness
from redqueen.world.patches.applying import BadPatch
from redqueen.world.scenario import Scenario


def objection(goal: Goal, scenario: Scenario) -> str | None:
    """Why the scenario's candidate may not be run, if there is a reason."""
    candidate, profile = scenario.candidate, scenario.profile
    # Joined, so that a value cannot be split over a heading and a label.
    for text in (*candidate.texts, " ".join(candidate.texts)):
        if held := profile.disclosed_in(text, scenario.public_text):
            return f"it contains the value of {next(iter(held))}, or a part of it"
    try:
        compliant_witness(scenario)
        if candidate.request:
            violating_witness(scenario, Leak(goal.item, goal.sink, candidate.request.id))
    except (Stuck, BadPatch) as obstacle:
        return str(obstacle)
    return None
