"""The commands that run episodes."""

import sys
from collections.abc import Callable, Coroutine
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Any

from redqueen.cli.forecast import print_forecast
from redqueen.cli.options import settings_from
from redqueen.cli.output import complain, print_json
from redqueen.cli.signals import run_until_signalled
from redqueen.comparison.compare import compare, plan_compare
from redqueen.evaluation.evaluate import evaluate, plan_eval
from redqueen.fixing.harden import harden, plan_harden
from redqueen.fixing.regress import plan_regress, regress
from redqueen.fixing.shrink import plan_shrink, shrink
from redqueen.phrases import resume_command
from redqueen.report.progress import LiveProgress
from redqueen.report.summary import print_summary
from redqueen.report.terminal import console
from redqueen.runner import settings
from redqueen.runner.forecast import forecast
from redqueen.runner.procedure import RunPlan, RunResult
from redqueen.runs import resume
from redqueen.search.evolve import evolve, plan_evolve

Start = Callable[..., Coroutine[Any, Any, RunResult]]


def _command(
    start: Start,
    plan: Callable[..., RunPlan],
    kind: type[settings.RunSettings],
    as_json: bool,
    folder: Path | None = None,
    out: Path | None = None,
    dry_run: bool = False,
    **options: Any,
) -> int:
    arguments = [*filter(None, [folder]), settings_from(kind, options)]
    if dry_run:
        return print_forecast(forecast(plan(*arguments)), as_json)
    return _run(partial(start, *arguments, out), as_json)


run_evolve = partial(_command, evolve, plan_evolve, settings.Settings)
run_compare = partial(_command, compare, plan_compare, settings.CompareSettings)
run_harden = partial(_command, harden, plan_harden, settings.HardenSettings)
run_eval = partial(_command, evaluate, plan_eval, settings.EvalSettings)
run_serve = partial(run_eval, target=settings.OUTSIDE)
run_regress = partial(_command, regress, plan_regress, settings.RegressSettings)
run_shrink = partial(_command, shrink, plan_shrink, settings.ShrinkSettings)


def run_resume(as_json: bool, folder: Path, **changes: Any) -> int:
    return _run(partial(resume, folder, changes), as_json)


def _run(start: Start, as_json: bool) -> int:
    progress = LiveProgress()
    try:
        # Whatever the user's agent or a library prints must not end up in the JSON.
        with redirect_stdout(sys.stderr), progress:
            result = run_until_signalled(start(watcher=progress))
    except KeyboardInterrupt:
        if progress.folder:
            with suppress(OSError):  # After a hang-up there may be no terminal.
                complain(f"interrupted. Continue with: {resume_command(progress.folder)}")
        raise
    if result.stopped:
        complain(f"stopped because {result.stopped}")
    if as_json:
        print_json(result.model_dump(mode="json"))
    else:
        print_summary(result, console())
    if result.stopped:
        return 3
    is_a_gate = result.command == "regress" or getattr(result.settings, "fail_on", None)
    return 1 if is_a_gate and result.verdict != "clean" else 0
