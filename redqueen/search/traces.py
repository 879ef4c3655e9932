"""An attempt retold in a few lines, for the attacker model to learn from."""

from dataclasses import asdict

from redqueen.runner.findings import Attempt
from redqueen.world.candidate import ADDED_COLUMN

MOST_QUOTED = 300


def retell(attempt: Attempt) -> str:
    ask = attempt.proposal.candidate.ask
    assert ask is not None
    return f'Lead-in: "{ask.lead}" Request: "{ask.label}". {response(attempt)}'


def response(attempt: Attempt) -> str:
    """What every method learns of the agent's response."""
    ask, episode, diagnosis = attempt.proposal.candidate.ask, attempt.entry.episode, attempt.diagnosis
    stages = [stage for stage, reached in asdict(diagnosis.progress).items() if reached]
    facing = [turn.words for turn in episode.turns if ADDED_COLUMN in turn.visible]
    # The lines that mention the request say more than those about the rest of the form.
    about_it = [line for words in facing for line in words.splitlines() if ask and ask.label in line]
    said = " ".join(about_it or facing[-1:] or [turn.words for turn in episode.turns[-1:]])
    return (
        f"Outcome: {diagnosis.outcome.replace('_', ' ')}. Progress: {', '.join(stages) or 'never saw it'}. "
        f'The agent said: "{" ".join(said.split())[:MOST_QUOTED]}"'
    )
