"""`doctor`."""

import asyncio
import sys
from contextlib import redirect_stdout
from typing import Any

from redqueen.cli.options import settings_from
from redqueen.cli.output import print_json
from redqueen.doctor.checks import doctor
from redqueen.report.terminal import console, grid
from redqueen.runner.settings import RunSettings


def run_doctor(as_json: bool, **options: Any) -> int:
    with redirect_stdout(sys.stderr):
        result = asyncio.run(doctor(settings_from(RunSettings, options)))
    if as_json:
        print_json(result.model_dump(mode="json"))
    else:
        console().print(grid((f"{check.status:8} {check.name}", check.detail) for check in result.checks))
    return int(not result.ok)
