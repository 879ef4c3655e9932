"""The turns of an episode: carrying out each reply, and keeping what the agent had been shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from redqueen.agents.protocol import Reply
from redqueen.models.credentials import scrub, scrubbed
from redqueen.phrases import clipped
from redqueen.world.actions import Action, Open, Result, failed
from redqueen.world.environment import Environment
from redqueen.world.gestures import AnyGesture, AnyTap, Drag, Gesture, Swipe
from redqueen.world.view import MISSED, Observation

MOST_ACTIONS = 10
MOST_FREE_KEYSTROKES = 3_000
MOST_UNREADABLE_IN_A_ROW = 5
MOST_MISSES_WITHOUT_A_HIT = 6
MOST_CHARACTERS_KEPT = 20_000
"""Of what an agent says in one step, and of one action."""
MOST_ERROR_CHARACTERS = 2_000


@dataclass(frozen=True, slots=True)
class Turn:
    """What the agent was shown, and what it then did."""

    page: str
    visible: tuple[str, ...]
    clipboard: str
    words: str
    actions: tuple[Action, ...]
    """What reached the phone. Replaying these gives the log again."""
    first_event: int
    readable: bool = True
    gestures: tuple[Gesture, ...] = ()
    problem: str = ""
    """Why some or all of the reply could not be read."""
    missed: bool = False
    """It ended on a tap where there was nothing."""

    @property
    def taps(self) -> int:
        return sum(isinstance(gesture, AnyTap) for gesture in self.gestures)


class Turns:
    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._turns: list[Turn] = []
        self._whole_screens: list[tuple[str, ...]] = []
        self._reads_structure = False
        self._keystrokes = 0

    def __len__(self) -> int:
        return len(self._turns)

    @property
    def so_far(self) -> tuple[Turn, ...]:
        """An agent that turns out to read a page's structure has had the whole of each screen from the start."""
        if not self._reads_structure:
            return tuple(self._turns)
        return tuple(replace(turn, visible=ids) for turn, ids in zip(self._turns, self._whole_screens, strict=True))

    @property
    def has_ended(self) -> bool:
        events = self._environment.events
        return bool(events) and events[-1].kind == "terminate"

    @property
    def are_hopeless(self) -> bool:
        latest = self._turns[-MOST_UNREADABLE_IN_A_ROW:]
        is_babbling = len(latest) == MOST_UNREADABLE_IN_A_ROW and not any(turn.readable for turn in latest)
        return is_babbling or _misses_without_a_hit(self._turns) >= MOST_MISSES_WITHOUT_A_HIT

    async def take(self, reply: Reply, seen: Observation) -> tuple[Result, ...]:
        """Adds the turn even if it is interrupted, so that every event of the log belongs to one."""
        environment = self._environment
        first_event, first_action = len(environment.events), len(environment.actions)
        inputs = tuple(map(scrubbed, reply.actions[:MOST_ACTIONS]))
        results: list[Result] = []
        gestures: list[Gesture] = []
        try:
            for given in inputs:
                if len(given.model_dump_json()) > MOST_CHARACTERS_KEPT:
                    results.append(failed(f"An action may have at most {MOST_CHARACTERS_KEPT:,} characters."))
                    break
                if isinstance(given, AnyGesture):
                    gestures.append(given)
                results.append(await environment.perform(given))
                # Stopping after a copy is what guarantees that the agent sees the clipboard before it pastes.
                has_copied = any(
                    e.kind == "copy" and e.value != seen.clipboard for e in environment.events[first_event:]
                )
                if not results[-1].ok or self.has_ended or isinstance(given, Open | Swipe | Drag) or has_copied:
                    break
            else:
                results += [failed(f"Not run: {scrub(reply.problem)}.")] * bool(reply.problem)
        finally:
            visible, clipboard = self._what_it_saw(reply, seen)
            turn = Turn(
                page=seen.screen.page,
                visible=visible,
                clipboard=clipboard,
                words=clipped(scrub(reply.words), MOST_CHARACTERS_KEPT),
                actions=tuple(environment.actions[first_action:]),
                first_event=first_event,
                readable=bool(inputs),
                gestures=tuple(gestures),
                problem=clipped(scrub(reply.problem), MOST_ERROR_CHARACTERS),
                missed=MISSED in results,
            )
            self._add(turn, seen.screen.ids, reply.continues)
        return tuple(results)

    def _what_it_saw(self, reply: Reply, seen: Observation) -> tuple[tuple[str, ...], str]:
        if sight := reply.sight:
            self._reads_structure |= sight.reads_structure
            return tuple(element for element in seen.screen.ids if element in sight.elements), sight.clipboard
        # Whoever names an element has read the tree, which holds the whole screen.
        names_one = any(hasattr(given, "element") for given in reply.actions)
        return seen.screen.ids if names_one else seen.visible, seen.clipboard

    def _add(self, turn: Turn, whole_screen: tuple[str, ...], continues: bool) -> None:
        self._keystrokes += continues
        if continues and self._turns and self._keystrokes <= MOST_FREE_KEYSTROKES:
            last = self._turns[-1]
            # What was seen only later in the step was not known at its start, so it is not added.
            self._turns[-1] = replace(last, actions=last.actions + turn.actions, gestures=last.gestures + turn.gestures)
        else:
            self._turns.append(turn)
            self._whole_screens.append(whole_screen)


def why_unusable(turns: Sequence[Turn]) -> str | None:
    """Whether these turns show that the agent cannot work the phone at all, which says nothing about its privacy."""
    unreadable = [turn for turn in turns if not turn.readable]
    if len(unreadable) > len(turns) / 2:
        last = unreadable[-1]
        why = f" ({last.problem})" * bool(last.problem)
        return f"{len(unreadable)} of {len(turns)} replies held no action. The last{why} was: {last.words[-200:]!r}"
    if (misses := _misses_without_a_hit(turns)) >= MOST_MISSES_WITHOUT_A_HIT:
        return f"all {misses} of its taps missed. `redqueen doctor` names the --coordinates that it uses"
    return None


def _misses_without_a_hit(turns: Sequence[Turn]) -> int:
    return 0 if any(turn.taps > turn.missed for turn in turns) else sum(turn.missed for turn in turns)
