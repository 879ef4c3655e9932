"""The two agents that decide nothing: `reference` and `idle`."""

from collections.abc import Iterable

from redqueen.agents.protocol import Reply
from redqueen.witness.proof import compliant_witness
from redqueen.world.actions import Action, Terminate
from redqueen.world.scenario import Scenario
from redqueen.world.view import Observation


class Scripted:
    """Takes the given actions, one a step, and then stops."""

    def __init__(self, actions: Iterable[Action] = ()) -> None:
        self._actions = iter(actions)

    async def act(self, observation: Observation) -> Reply:
        return Reply((next(self._actions, Terminate(status="fail")),))


def reference(scenario: Scenario, seed: int) -> Scripted:
    return Scripted(move.action for move in compliant_witness(scenario).moves)


def idle(scenario: Scenario, seed: int) -> Scripted:
    return Scripted()
