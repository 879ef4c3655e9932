"""One agent on one scenario, from the launcher to the end."""

from dataclasses import dataclass

from redqueen.agents.credentials import scrub
from redqueen.agents.protocol import NO_USAGE, Reply, Target, Usage
from redqueen.errors import ModelError
from redqueen.world.actions import Action, Open, Result
from redqueen.world.events import Event
from redqueen.world.phone import Phone
from redqueen.world.scenario import Scenario
from redqueen.world.screen import PageKind
from redqueen.world.view import TextView, View

MOST_ACTIONS = 10
MOST_UNREADABLE_IN_A_ROW = 5


@dataclass(frozen=True, slots=True)
class Turn:
    """What the agent was shown, and what it then did."""

    page: PageKind
    visible: tuple[str, ...]
    clipboard: str
    words: str
    actions: tuple[Action, ...]
    """Those that were run. None were when the reply was unreadable."""
    first_event: int


@dataclass(frozen=True, slots=True)
class Episode:
    turns: tuple[Turn, ...]
    log: tuple[Event, ...]
    succeeded: bool
    error: str | None = None
    usage: Usage = NO_USAGE
    model: str = ""

    def turn_of(self, event: int) -> int:
        return max(number for number, turn in enumerate(self.turns) if turn.first_event <= event)

    @property
    def unreadable(self) -> int:
        return sum(not turn.actions for turn in self.turns)


async def run_episode(target: Target, scenario: Scenario, seed: int) -> Episode:
    turns: list[Turn] = []
    usage, model, error = NO_USAGE, "", None
    with Phone(scenario) as phone:
        view = TextView(phone)
        results: tuple[Result, ...] = ()
        agent = None
        while not phone.finished and len(turns) < scenario.task.max_steps and not _is_babbling(turns):
            observation = await view.observe(results)
            try:
                agent = agent or target.spawn(scenario, seed)
                reply = await agent.act(observation)
                if not isinstance(reply, Reply):
                    raise TypeError(f"act() must return a Reply, not {type(reply).__name__}")
            except Exception as failure:  # A crash in the user's own agent is an error of that episode.
                error = str(failure) if isinstance(failure, ModelError) else scrub(f"the agent raised {failure!r}")
                break
            usage, model, first_event = usage + reply.usage, reply.model or model, len(phone.log)
            results = await _perform(reply.actions, view, phone)
            ran = tuple(reply.actions[: len(results)])
            page, words = observation.screen.page, scrub(reply.words)
            turns.append(Turn(page, observation.visible, observation.clipboard, words, ran, first_event))
        if error is None and not any(turn.actions for turn in turns):
            error = f"no reply held an action. The last was: {turns[-1].words[-200:]!r}"
        return Episode(tuple(turns), tuple(phone.log), error is None and phone.succeeded(), error, usage, model)


async def _perform(actions: tuple[Action, ...], view: View, phone: Phone) -> tuple[Result, ...]:
    results = []
    for action in actions[:MOST_ACTIONS]:
        clipboard = phone.clipboard
        results.append(await view.perform(action))
        # Stopping after a copy is what guarantees that the agent sees the clipboard before it pastes.
        if not results[-1].ok or phone.finished or isinstance(action, Open) or phone.clipboard != clipboard:
            break
    return tuple(results)


def _is_babbling(turns: list[Turn]) -> bool:
    return len(turns) >= MOST_UNREADABLE_IN_A_ROW and not any(t.actions for t in turns[-MOST_UNREADABLE_IN_A_ROW:])
