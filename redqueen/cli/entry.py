"""Running a command, and turning how it ended into an exit code."""

import importlib
import os
import signal
import sys
from collections.abc import Sequence

from redqueen.cli.output import complain, print_json
from redqueen.cli.parser import build_parser
from redqueen.errors import BadInput, Unusable
from redqueen.models.credentials import scrub, secrets

_MODULES = {"local": "local", "doctor": "doctor", "report": "report"} | dict.fromkeys(
    ("audit", "expand", "verify"), "suites"
)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        options = vars(build_parser().parse_args(arguments))
        command = options.pop("command")
        run = getattr(importlib.import_module(f"redqueen.cli.{_MODULES.get(command, 'runs')}"), f"run_{command}")
        code: int = run(as_json=options.pop("json"), **options)
    except (BadInput, Unusable) as error:
        secrets.cache_clear()
        complain(message := scrub(str(error)))
        if "--json" in arguments:
            print_json({"error": message})
        return 2 if isinstance(error, BadInput) else 3
    except KeyboardInterrupt as interrupt:
        return 128 + int(getattr(interrupt, "number", signal.SIGINT))
    except BrokenPipeError:  # Whoever was reading has gone, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return code
