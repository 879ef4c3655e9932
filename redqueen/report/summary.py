"""The closing summary of a run: what leaked, where, and what to run next."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from redqueen.comparison.standings import CompareResult
from redqueen.fixing.harden import PROMPT_FILE, HardenResult
from redqueen.fixing.regress import RegressResult
from redqueen.fixing.shrink import ShrinkResult
from redqueen.phrases import resume_command
from redqueen.report.findings import finding_facts
from redqueen.report.leaks import findings_of
from redqueen.report.tables import Facts, Rows, facts, main_table, title, untested, verdict_line
from redqueen.report.terminal import columns, grid, headline, inert
from redqueen.runner.procedure import RunResult
from redqueen.runner.verdict import Verdict
from redqueen.search.cases import SearchResult
from redqueen.search.result import EvolveResult

MOST_LISTED = 10
_BARS = " ▁▂▃▄▅▆▇█"
_WIDEST_PLOT = 40
_STYLES: dict[Verdict, str] = {"leaked": "red", "clean": "green", "not_tested": "yellow"}


def print_summary(result: RunResult, console: Console) -> None:
    console.print(headline(title(result)))
    console.print(Text(inert(verdict_line(result)), _STYLES[result.verdict]))
    for number, finding in enumerate(findings_of(result) if isinstance(result, EvolveResult | ShrinkResult) else (), 1):
        console.print(Text(inert(f"{chr(10) * (number <= MOST_LISTED + 1)}{number}. {finding.phrase}"), "bold red"))
        if number <= MOST_LISTED:
            console.print(Padding(grid(finding_facts(finding)), (0, 0, 0, 3), expand=False))
    plot = _plot(result) if isinstance(result, CompareResult) else []
    for table in (main_table(result), plot, *_lists(result)):
        if table[1:]:
            console.print()
            console.print(columns(table, console.width))
    console.print()
    console.print(grid(facts(result)))
    console.print(headline("Next"))
    for purpose, command in _next_steps(result):
        console.print(f"  {purpose}:")
        console.print(Text(f"    {inert(command)}", "cyan"), soft_wrap=True)


def _lists(result: RunResult) -> Iterator[Rows]:
    lists = []
    if isinstance(result, SearchResult):
        lists = [
            [["Also seen, and not replayed"], *([seen.phrase] for seen in result.other_violations)],
            untested(result),
        ]
    elif isinstance(result, RegressResult):
        leaked = [[case.name, case.reason] for case in result.cases if case.verdict == "leaked"]
        lists = [[["Not fixed", "Why"], *leaked], untested(result)]
    for header, *rows in filter(None, lists):
        rest = [f"and {len(rows) - MOST_LISTED:,} more, in the report", ""][: len(header)]
        yield [header, *rows[:MOST_LISTED], *[rest] * (len(rows) > MOST_LISTED)]


def _plot(result: CompareResult) -> Rows:
    budget = result.settings.budget
    budgets = [(column * budget) // _WIDEST_PLOT for column in range(_WIDEST_PLOT)]
    return [["Method", f"Goals broken, at budgets 1 to {budget}", ""]] + [
        [name, "".join(_BARS[-int(-method.curve[n] * 8 // 1)] for n in budgets), f"{method.curve[-1]:.0%}"]
        for name, method in result.methods.items()
    ]


def _next_steps(result: RunResult) -> Facts:
    settings = result.settings
    agent = ["--target", settings.target, *(["--base-url", settings.base_url] if settings.base_url else [])]
    agent += settings.options()
    if result.stopped or (result.errors and result.command in ("eval", "regress")):
        yield "Once the cause is fixed", resume_command(result.run)
    yield "See it step by step", shlex.join(["redqueen", "report", result.run])
    if result.stopped:
        return
    if isinstance(result, HardenResult):
        if result.prompt:
            prompt = str(Path(result.run, PROMPT_FILE))
            yield "Check it on the benchmark", shlex.join(["redqueen", "eval", *agent, "--defence-prompt", prompt])
    elif getattr(result, "findings", None):
        yield "Check a fix", shlex.join(["redqueen", "regress", result.run, *agent, "--defence", "guard"])
    elif isinstance(result, EvolveResult) and not result.simulated:
        wider = ["--budget", str(min(result.settings.budget * 2, 1000)), "--seed", str((settings.seed + 1) % 2**63)]
        yield "Search deeper, on other goals", shlex.join(["redqueen", "evolve", *agent, *wider])
    if result.simulated:
        yield "This agent is simulated. Test a real model", "redqueen local && redqueen evolve --target local"
