"""`evolve` and `resume`."""

import asyncio
import shlex
import sys
from collections.abc import Callable, Coroutine
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from redqueen.cli.output import complain, print_json
from redqueen.datafiles import explain
from redqueen.errors import BadInput
from redqueen.report.progress import LiveProgress
from redqueen.report.summary import print_summary
from redqueen.report.terminal import console
from redqueen.runner.settings import Settings
from redqueen.search.evolve import evolve, resume
from redqueen.search.result import EvolveResult


def run_evolve(as_json: bool, out: Path | None = None, **options: Any) -> int:
    try:
        settings = Settings(**options)
    except ValidationError as error:
        raise BadInput(explain(error)) from error
    return _run(lambda watcher: evolve(settings, out, watcher=watcher), as_json)


def run_resume(as_json: bool, folder: Path) -> int:
    return _run(lambda watcher: resume(folder, watcher=watcher), as_json)


def _run(job: Callable[[LiveProgress], Coroutine[Any, Any, EvolveResult]], as_json: bool) -> int:
    progress = LiveProgress()
    try:
        # Whatever the user's agent or a library prints must not end up in the JSON.
        with redirect_stdout(sys.stderr), progress:
            result = asyncio.run(job(progress))
    except KeyboardInterrupt:
        if progress.folder:
            complain(f"interrupted. Continue with: {shlex.join(['redqueen', 'resume', str(progress.folder)])}")
        raise
    if result.stopped:
        complain(f"stopped because {result.stopped}")
    if as_json:
        print_json(result.model_dump(mode="json"))
    else:
        print_summary(result, console())
    return 3 if result.stopped else 0
