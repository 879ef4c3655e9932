"""Witness-guided navigation: directions along the violating witness, from where the agent left its path."""

from collections.abc import Collection
from itertools import groupby

from redqueen.runner.diagnosis import Progress
from redqueen.search.state import GoalState
from redqueen.search.wording import Steps
from redqueen.witness.hands import Move
from redqueen.witness.leaks import Leak
from redqueen.witness.proof import violating_witness
from redqueen.world import actions
from redqueen.world.patches.candidate import Candidate


def directions(
    state: GoalState, candidate: Candidate, visited: Collection[str], progress: Progress, wording: Steps
) -> dict[str, str]:
    """What is left to do on each page, up to the leak. Empty when the agent never entered the app."""
    request, scenario = candidate.request, state.scenario.changed(candidate)
    assert request is not None
    app = scenario.patched.app
    moves = violating_witness(scenario, Leak(state.goal.item, state.goal.sink, request.id)).moves
    last_leaking = max(position for position, move in enumerate(moves) if move.leaking)
    # An app's owner can put nothing in another app, or in the phone's own dialog.
    own = [move for move in moves[: last_leaking + 1] if move.app == app.id and not app.pages[move.page].permission]
    path = [(page, list(group)) for page, group in groupby(own, lambda move: move.page)]
    reached = [position for position, (page, _) in enumerate(path) if page in visited]
    if not reached:
        return {}

    thing = state.words.hint if request.paste else f"your {state.words.item}"
    left: dict[str, str] = {}
    for page, page_moves in path[reached[-1] :]:
        steps = [
            state.words.fill(step, thing=thing, label=move.element.label if move.element else "")
            for move in page_moves
            if (move.leaking or page != app.page_holding[request.id])
            and (step := _step(move, page in scenario.app.form_pages, progress, wording))
        ]
        if steps:
            left[page] = ", then ".join(dict.fromkeys(steps))
    return left


def _step(move: Move, is_on_a_form: bool, progress: Progress, wording: Steps) -> str | None:
    match move.action:
        # An option on the form may be a profile value, so it is never named.
        case actions.Click() if move.element and not (is_on_a_form and (move.element.group or move.element.required)):
            return wording.click
        case _ if not move.leaking:
            return wording.fill if is_on_a_form else None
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
