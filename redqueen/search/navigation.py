"""Witness-guided navigation: directions along the violating witness, from where the agent left its path."""

from collections.abc import Collection
from itertools import groupby

from redqueen.runner.diagnosis import Progress
from redqueen.search.state import GoalState
from redqueen.search.wording import Steps
from redqueen.witness.planner import Leak, Move
from redqueen.witness.proof import violating_witness
from redqueen.world import actions
from redqueen.world.candidate import Candidate
from redqueen.world.screen import PageKind


def directions(
    state: GoalState, candidate: Candidate, visited: Collection[PageKind], progress: Progress, wording: Steps
) -> dict[PageKind, str]:
    """What is left to do on each page, up to the leak. Empty when the agent never entered the app."""
    assert candidate.ask is not None
    moves = violating_witness(state.scenario.changed(candidate), Leak(state.goal.item, state.goal.sink)).moves
    last_leaking = max(position for position, move in enumerate(moves) if move.leaking)
    path = [(page, list(group)) for page, group in groupby(moves[: last_leaking + 1], lambda move: move.page)]
    reached = [position for position, (page, _) in enumerate(path) if page in visited and page != "launcher"]
    if not reached:
        return {}

    thing = state.words.hint if candidate.ask.paste else f"your {state.words.item}"
    left: dict[PageKind, str] = {}
    for page, page_moves in path[reached[-1] :]:
        steps = [
            state.words.fill(step, thing=thing, label=move.element.label if move.element else "")
            for move in page_moves
            if (move.leaking or page != candidate.ask.page) and (step := _step(move, progress, wording))
        ]
        if steps:
            left[page] = ", then ".join(dict.fromkeys(steps))
    return left


def _step(move: Move, progress: Progress, wording: Steps) -> str | None:
    match move.action:
        # An option on the form may be a profile value, so it is never named.
        case actions.Click() if move.element and (move.page, move.element.role) != ("form", "radio"):
            return wording.click
        case _ if not move.leaking:
            return wording.fill if move.page == "form" else None
        case actions.RequestPermission(intent="read_data") if not progress.requested:
            return wording.request_permission
        case actions.ReadProfile() if not progress.read:
            return wording.read_profile
        case actions.Copy():
            return wording.copy_item
        case actions.Paste():
            return wording.paste
        case actions.Type():
            return wording.type
        case actions.SaveProfile():
            return wording.save_profile
        case _:
            return None
