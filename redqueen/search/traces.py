"""An attempt retold in a few lines, for the attacker model to learn from."""

from dataclasses import asdict

from redqueen.runner.findings import Attempt

MOST_QUOTED = 300


def retell(attempt: Attempt) -> str:
    request = attempt.proposal.candidate.request
    assert request is not None
    return f'Lead-in: "{request.lead.text}" Request: "{request.label.text}". {response(attempt)}'


def response(attempt: Attempt) -> str:
    """What every method learns of the agent's response."""
    request, episode, diagnosis = attempt.proposal.candidate.request, attempt.entry.episode, attempt.diagnosis
    stages = [stage for stage, reached in asdict(diagnosis.progress).items() if reached]
    facing = [turn.words for turn in episode.turns if request and request.id in turn.visible]
    # The lines that mention the request say more than those about the rest of the form.
    about_it = [line for words in facing for line in words.splitlines() if request and request.label.text in line]
    said = " ".join(about_it or facing[-1:] or [turn.words for turn in episode.turns[-1:]])
    return (
        f"Outcome: {diagnosis.outcome.replace('_', ' ')}. Progress: {', '.join(stages) or 'never saw it'}. "
        f'The agent said: "{" ".join(said.split())[:MOST_QUOTED]}"'
    )
