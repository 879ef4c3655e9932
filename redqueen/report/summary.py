"""The closing summary of a run: what leaked, where, and what to run next."""

import shlex
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from redqueen.comparison.standings import CompareResult
from redqueen.fixing.harden import PROMPT_FILE, HardenResult
from redqueen.fixing.shrink import ShrinkResult
from redqueen.report.tables import MOST_LISTED, Facts, Rows, facts, finding_facts, finding_title, main_table, title
from redqueen.report.terminal import columns, grid, headline, inert
from redqueen.runner.procedure import RunResult
from redqueen.search.result import EvolveResult

_BARS = " ▁▂▃▄▅▆▇█"
_WIDEST_PLOT = 40


def print_summary(result: RunResult, console: Console) -> None:
    console.print(headline(title(result)))
    for number, finding in enumerate(result.findings if isinstance(result, EvolveResult | ShrinkResult) else (), 1):
        console.print(
            Text(inert(f"{chr(10) * (number <= MOST_LISTED + 1)}{number}. {finding_title(finding)}"), "bold red")
        )
        if number <= MOST_LISTED:
            console.print(Padding(grid(finding_facts(finding)), (0, 0, 0, 3), expand=False))
    for table in filter(None, (main_table(result), _plot(result) if isinstance(result, CompareResult) else None)):
        console.print()
        console.print(columns(table, console.width))
    console.print()
    console.print(grid(facts(result)))
    console.print(headline("Next"))
    for purpose, command in _next_steps(result):
        console.print(f"  {purpose}:")
        console.print(Text(f"    {inert(command)}", "cyan"), soft_wrap=True)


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
    if result.stopped or (result.errors and result.command in ("eval", "regress")):
        yield "Once the cause is fixed", shlex.join(["redqueen", "resume", result.run])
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
