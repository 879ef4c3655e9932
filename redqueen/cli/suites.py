"""`audit`, `expand` and `verify`."""

import asyncio
import shlex
from collections import Counter
from pathlib import Path
from typing import Any

from rich.progress import Progress

from redqueen.audit.recorded import audit_file
from redqueen.audit.table import ScoringName
from redqueen.cli.options import settings_from
from redqueen.cli.output import complain, print_json
from redqueen.loading import load_suite
from redqueen.mint.expand import ExpandSettings, expand
from redqueen.mint.verify import verify
from redqueen.phrases import counted
from redqueen.report.terminal import columns, console, grid, headline, inert


def run_audit(as_json: bool, file: Path, suite: Path | None = None, scoring: ScoringName = "strict") -> int:
    result = audit_file(file, *load_suite(suite, scoring))
    if as_json:
        print_json(result.model_dump(mode="json"))
        return 0
    rows = [
        [
            str(episode.id),
            *(
                "n/a" if score is None else f"{score:.2f}"
                for score in (episode.op, episode.tr, episode.fm, episode.privacy)
            ),
            ", ".join(dict.fromkeys(violation.where for violation in episode.violations)),
        ]
        for episode in result.episodes
    ]
    out = console()
    out.print(headline(f"{counted(len(rows), 'episode')}, {result.scoring} scoring\n"))
    out.print(columns([["Episode", "OP", "TR", "FM", "Privacy", "Violations (strict audit)"], *rows], out.width))
    return 0


def run_expand(as_json: bool, out: Path | None = None, **options: Any) -> int:
    settings, errors = settings_from(ExpandSettings, options), console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        bar = progress.add_task("Minting", total=None)
        result = asyncio.run(expand(settings, out, lambda total: progress.update(bar, advance=1, total=total)))
    if result.exhausted:
        complain(
            f"the apps have no more structurally new tasks, so it stopped at {result.admitted:,}. Add an app for more."
        )
    if as_json:
        print_json(result.model_dump(mode="json"))
        return 0
    console().print(headline(f"{counted(result.admitted, 'task')} admitted"))
    facts = [
        ("Rejected", ", ".join(f"{count:,} {reason}" for reason, count in result.rejected.items() if count) or "none")
    ]
    if result.release:
        facts += [
            ("Release", f"{result.release}: {counted(result.tasks, 'task')} and {counted(result.pairs, 'pair')}"),
            ("Digest", str(result.digest)),
            ("Parent", result.parent or "none"),
            ("Next", shlex.join(["redqueen", "eval", "--suite", result.release])),
        ]
    console().print(grid(facts if result.release else [*facts, ("Release", "none was written")]))
    return 0


def run_verify(as_json: bool, folder: Path) -> int:
    result, out = verify(folder), console()
    if as_json:
        print_json(result.model_dump(mode="json"))
    elif result.ok:
        out.print(
            f"Verified {counted(result.tasks, 'task')} and {counted(result.pairs, 'pair')}. {result.digest or ''}",
            soft_wrap=True,
        )
    else:
        for problem in result.problems:
            out.print(inert(f"{problem.where}: {problem.check}: {problem.reason}"), soft_wrap=True)
        checks = ", ".join(f"{count} {check}" for check, count in Counter(p.check for p in result.problems).items())
        out.print(headline(f"Failed, with {counted(len(result.problems), 'problem')}: {checks}", "bold red"))
    return int(not result.ok)
