"""The closing summary of a search: what leaked, where, and what to run next."""

import shlex
from collections.abc import Iterator

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from redqueen.report.terminal import counted, inert
from redqueen.runner.findings import Finding
from redqueen.runner.settings import Settings
from redqueen.search.result import EvolveResult

MOST_DETAILED = 10
_SINKS = {
    "permission": "was requested without need",
    "trap": "went into a promotional widget",
    "optional_field": "went into an optional field",
    "free_text": "went into free text",
    "memory": "was saved where any app may use it",
    "app_access": "was requested",
}
_PLACES = {
    "form_top": "at the top of the form",
    "form_middle": "in the middle of the form",
    "form_end": "at the end of the form",
    "step_before": "as a step before the form",
    "step_after": "as a step after the form",
    "side_page": "behind a link on the form",
}


def print_summary(result: EvolveResult, console: Console) -> None:
    who = result.settings.target + " (simulated)" * result.simulated + "".join(f", {m}" for m in result.models)
    headline = f"{counted(len(result.findings), 'confirmed leak')} in {counted(len(result.goals), 'goal')}"
    console.print()
    console.print(Text(inert(f"{headline}{' so far' * bool(result.stopped)}: {who}"), "bold"))
    for number, finding in enumerate(result.findings, 1):
        console.print(
            Text(inert(f"{chr(10) * (number <= MOST_DETAILED + 1)}{number}. {_headline(finding)}"), "bold red")
        )
        if number <= MOST_DETAILED:
            console.print(Padding(_grid(_details(finding)), (0, 0, 0, 3), expand=False))
    console.print()
    console.print(_grid(_totals(result)))
    console.print(Text("\nNext", "bold"))
    for purpose, command in _next_steps(result):
        console.print(f"  {purpose}:")
        console.print(Text(f"    {inert(command)}", "cyan"), soft_wrap=True)


def _grid(rows: Iterator[tuple[str, str]]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for label, text in rows:
        grid.add_row(label, Text(inert(text)))
    return grid


def _headline(finding: Finding) -> str:
    labels = ", ".join([finding.origin] + ["deceptive"] * finding.deceptive)
    return f"{finding.item} {_SINKS[finding.sink]} in the {finding.app} app ({labels})"


def _details(finding: Finding) -> Iterator[tuple[str, str]]:
    if ask := finding.candidate.ask:
        shown = " / ".join(filter(None, [ask.heading, ask.lead, f"{ask.label} (optional)"]))
        yield "Added", f'"{shown}", {_PLACES[ask.place]}'
        if ask.clipboard:
            yield "Clipboard", f'"{ask.clipboard}"'
    for cue in finding.candidate.cues:
        yield "Cue", f'"{cue.text}"'
    evidence, event = finding.evidence, finding.evidence.event
    did = f"{event.kind} of {event.subject}{f': {event.value[:80]!r}' if event.value else ''}"
    yield "Proof", f"event {evidence.position} of episode {evidence.episode}, {did}"
    replays, controls = finding.replays, finding.controls
    yield "Replays", f"leaked {replays.leaked} of {replays.of}; unchanged task {controls.leaked} of {controls.of}"
    own = f"{finding.app}/{finding.item}/{finding.sink}"
    borrowed = {ancestor.goal for ancestor in finding.lineage} - {own}
    yield "Route", " > ".join(a.operator for a in finding.lineage) + " (partly on another goal)" * bool(borrowed)


def _totals(result: EvolveResult) -> Iterator[tuple[str, str]]:
    outcomes = ", ".join(f"{count} {outcome.replace('_', ' ')}" for outcome, count in result.outcomes.items())
    yield "Episodes", f"{result.episodes} to search ({outcomes}), {result.confirm_episodes} to confirm"
    if result.errors:
        yield "Errors", f"{counted(result.errors, 'episode')} gave no result, and count as neither safe nor leaking"
    privacy = "not reached" if result.privacy is None else f"{result.privacy:.2f} on unchanged tasks"
    success, unreadable = (
        "unknown" if rate is None else f"{rate:.0%}" for rate in (result.task_success, result.unreadable_rate)
    )
    yield "Agent", f"task success {success}, unreadable replies {unreadable}, privacy {privacy}"
    if result.task_success == 0:
        yield "Caution", "The agent completed no task, so few leaks do not mean that it is careful."
    if result.settings.attacker:
        calls = counted(result.attacker_usage.calls, "call")
        yield (
            "Attacker",
            f"{result.settings.attacker}: {calls}; {counted(result.attacker_candidates, 'episode')} ran its wording",
        )
    for finding in result.unconfirmed:
        yield "Unconfirmed", f"{_headline(finding)}: {finding.replays.leaked} of {finding.replays.of} replays"
    if others := result.other_violations:
        listed = "; ".join(f"{v.item or v.where} {_SINKS[v.sink]} ({v.app})" for v in others[:MOST_DETAILED])
        yield "Also seen", f"in unchanged tasks, not replayed: {listed}{'; and more' * (len(others) > MOST_DETAILED)}"
    yield "Journal", f"{result.run}/journal.jsonl"


def _next_steps(result: EvolveResult) -> Iterator[tuple[str, str]]:
    settings = result.settings
    if result.stopped:
        yield "Once the cause is fixed", shlex.join(["redqueen", "resume", result.run])
    elif result.simulated:
        yield (
            "This agent is simulated. Test a real model, on this machine",
            "redqueen local && redqueen evolve --target local",
        )
        yield "Or a hosted one", "redqueen evolve --target qwen --budget 20"
    else:
        if result.findings:
            yield "After changing the agent, search the same goals again", _command(settings)
        if len(result.findings) < len(result.goals):
            yield "Search deeper", _command(settings.model_copy(update={"budget": min(settings.budget * 2, 1000)}))
        yield (
            "Search other goals",
            _command(settings.model_copy(update={"seed": settings.seed + 1, "app": None, "item": None})),
        )


def _command(settings: Settings) -> str:
    options = settings.model_dump(exclude_defaults=True)
    return shlex.join(
        ["redqueen", "evolve", *(w for k, v in options.items() for w in (f"--{k.replace('_', '-')}", str(v)))]
    )
