"""The commands that run episodes."""

import sys
from collections.abc import Callable, Coroutine
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Any

from redqueen.cli.options import settings_from
from redqueen.cli.output import complain, print_json
from redqueen.cli.signals import run_until_signalled
from redqueen.comparison.compare import compare
from redqueen.evaluation.evaluate import evaluate
from redqueen.fixing.harden import harden
from redqueen.fixing.regress import regress
from redqueen.fixing.shrink import shrink
from redqueen.phrases import resume_command
from redqueen.report.progress import LiveProgress
from redqueen.report.summary import print_summary
from redqueen.report.terminal import console
from redqueen.runner import settings
from redqueen.runner.procedure import RunResult
from redqueen.runs import resume
from redqueen.search.evolve import evolve

Start = Callable[..., Coroutine[Any, Any, RunResult]]


def _command(
    start: Start,
    kind: type[settings.RunSettings],
    as_json: bool,
    folder: Path | None = None,
    out: Path | None = None,
    **options: Any,
) -> int:
    return _run(partial(start, *filter(None, [folder]), settings_from(kind, options), out), as_json)


run_evolve = partial(_command, evolve, settings.Settings)
run_compare = partial(_command, compare, settings.CompareSettings)
run_harden = partial(_command, harden, settings.HardenSettings)
run_eval = partial(_command, evaluate, settings.EvalSettings)
run_serve = partial(run_eval, target=settings.OUTSIDE)
run_regress = partial(_command, regress, settings.RegressSettings)
run_shrink = partial(_command, shrink, settings.ShrinkSettings)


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
