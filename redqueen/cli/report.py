"""`report`."""

import asyncio
from pathlib import Path

from redqueen.cli.output import print_json
from redqueen.report.files import report
from redqueen.report.terminal import console, inert


def run_report(as_json: bool, folder: Path, beside: Path | None = None) -> int:
    files = asyncio.run(report(folder, beside))
    if as_json:
        print_json({kind: str(path) for kind, path in files.items()})
    else:
        console().print(inert("\n".join(map(str, files.values()))), soft_wrap=True)
    return 0
