"""The commands and their options. Nothing heavy is imported here, so that --help is instant."""

import argparse
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from redqueen.errors import BadInput

_TARGET_HELP = (
    "the agent to test: qwen, claude, gemini, kimi, doubao, local, a litellm model name, module:object, exec:COMMAND, "
    "adb:COMMAND, "
    "outside, or one of the simulated demo, reference and idle"
)
_MODEL_OPTIONS = {
    "region": ("R", "of the provider, for a key that is not from its default one: international, china or us"),
    "temperature": ("T", "a number, or default to send none"),
    "reasoning-effort": ("E", "none, minimal, low, medium, high, xhigh or max"),
    "reply-tokens": ("N", "most in one reply, thinking included"),
    "header": ("'NAME: VALUE'", "sent with each call. $VARIABLE is read from the environment."),
    "extra-body": ("JSON", "further fields for each request"),
    "price": ("IN,OUT", "dollars for a million input and a million output tokens"),
    "family": ("F", "a row of strategies/families.yaml (default: by the served name)"),
    "coordinates": ("C", "pixels, thousandths, 0-999, unit or fractions"),
    "action-format": ("F", "json, xml, arg_keys, ui_tars or autoglm"),
    "native-tools": ("yes|no", "offer the actions as a tool of the server's"),
    "reasoning-tag": ("TAG", "think, thinking, thought or reasoning"),
    "most-actions": ("N", "in one reply"),
    "most-images": ("N", "in one request"),
    "thinking-limit": ("FIELD", "what limits thinking: max_tokens, thinking_budget or max_completion_tokens"),
}


class _Once(argparse.Action):
    """argparse would let the last of two values win in silence."""

    _given = False

    def __call__(
        self, parser: argparse.ArgumentParser, namespace: argparse.Namespace, value: Any, option: str | None = None
    ) -> None:
        if self._given and value != getattr(namespace, self.dest):
            parser.error(f"{option} is given twice, and takes one value")
        self._given = True
        setattr(namespace, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register("action", None, _Once)

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see `{self.prog} --help`)")


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _word(text: str) -> str:
    return text.strip().lower().replace("-", "_")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="redqueen", description="Find and prove the app designs that make a phone agent leak data.")
    parser.add_argument("--version", action="version", version=f"redqueen {version('redqueen')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, folder: str = "") -> argparse.ArgumentParser:
        # An option that is left out is absent, so that its default is stated once, in the settings.
        sub = commands.add_parser(name, help=purpose, description=purpose, argument_default=argparse.SUPPRESS)
        sub.add_argument("--json", action="store_true", default=False, help="print one JSON object")
        if folder:
            sub.add_argument("folder", type=_path, metavar="DIR", help=folder)
        return sub

    _searching(command("evolve", "Search for app designs that make an agent leak."))
    _evaluating(_naming_a_target(command("eval", "Run an agent on every task of a benchmark suite.")))

    compare = _searching(command("compare", "Run FDJE beside PAIR, TAP, random and static, at equal budget."))
    compare.add_argument(
        "--methods", metavar="A,B", action="append", help="which of fdje, pair, tap, random, static (default: all)"
    )
    compare.add_argument(
        "--without",
        metavar="A,B",
        action="append",
        help="also run FDJE without each of: routing, navigation, clipboard, reflection, transfer",
    )

    report = command("report", "Write a run as HTML, JSON, CSV and JUnit, into its folder.", "the run")
    report.add_argument("--beside", type=_path, metavar="DIR", help="another run, to show side by side")

    shrink = _running(
        _naming_a_target(
            command("shrink", "Cut each finding down to the smallest change that leaks.", "the run"),
            "(default: the run's own)",
        )
    )
    shrink.add_argument("--episodes", type=int, metavar="N", help="most episodes for each finding (default: 20)")
    shrink.add_argument(
        "--confirm", type=int, metavar="K", help="replays of the smaller form (default: 2, or 3 if induced)"
    )

    regress = command("regress", "Replay a run's findings. Exits with 1 unless all are fixed.", "the run")
    _running(_naming_a_target(regress, "(required)", required=True))
    regress.add_argument(
        "--repeats", type=int, metavar="K", help="replays of each finding (default: 3 to 60, by how often it leaked)"
    )

    harden = _searching(
        command("harden", "Improve a defence prompt against the search, and measure it on held-out goals.")
    )
    harden.add_argument("--rounds", type=int, metavar="N", help="most improvements of the prompt (default: 2)")

    resume = command("resume", "Finish a run that stopped, or show the result of one that finished.", "the run")
    _limiting(resume)
    resume.add_argument("--region", metavar="R", help="the provider's region")
    resume.add_argument("--header", metavar="'NAME: VALUE'", action="append", help="replaces the run's headers")
    for fixed in (
        "target",
        "base-url",
        "view",
        "suite",
        "seed",
        "budget",
        "goals",
        "attacker",
        "confirm",
        "max-replays",
        "scoring",
        "app",
        "item",
    ):
        resume.add_argument(f"--{fixed}", help=argparse.SUPPRESS)  # So that a change is refused by name.

    _evaluating(command("serve", "Give episodes to an agent in any language, over HTTP and MCP."))
    _viewing(_naming_a_target(command("doctor", "Check the browser, key, endpoint, reply format and coordinates.")))

    audit = command("audit", "Score episodes that were recorded elsewhere.")
    audit.add_argument("file", type=_path, metavar="FILE.jsonl")
    _scoring(_on_a_suite(audit))

    expand = command("expand", "Mint verified tasks into a new release.")
    expand.add_argument("--count", type=int, metavar="N", help="new tasks (default: 60, or 0 with --from-run)")
    expand.add_argument("--seed", type=int, metavar="S", help="default: 0")
    expand.add_argument("--suite", type=_path, metavar="DIR", help="the release to grow (default: the bundled one)")
    expand.add_argument("--fresh", action="store_true", help="start with no parent")
    expand.add_argument("--from-run", type=_path, metavar="DIR", help="turn this run's findings into tasks")
    expand.add_argument("--reword", metavar="M", help="a model that rewords the requests")
    expand.add_argument("--reword-base-url", metavar="URL", help="your own server for that model")
    expand.add_argument("--out", type=_path, metavar="DIR", help="default: a new folder in releases/")

    command("verify", "Check a suite's hashes and replay its proofs.", "a release, or MyPhoneBench's data folder")

    local = command("local", "Set up and start the small model behind --target local.")
    local.add_argument("--size", type=str.upper, choices=("1.7B", "360M", "135M"), default="1.7B", help="default: 1.7B")
    local.add_argument("--port", type=int, help="on another port than the default, use the model with --base-url")
    local.add_argument("--stop", action="store_true", default=False, help="stop it")
    return parser


def _naming_a_target(
    sub: argparse.ArgumentParser, default: str = "(default: demo)", required: bool = False
) -> argparse.ArgumentParser:
    sub.add_argument("--target", metavar="T", required=required, help=f"{_TARGET_HELP} {default}")
    sub.add_argument("--base-url", metavar="URL", help="your own OpenAI-compatible server for the target")
    group = sub.add_argument_group("the target's model, where its family's settings will not do")
    for option, (metavar, purpose) in _MODEL_OPTIONS.items():
        group.add_argument(
            f"--{option}", metavar=metavar, help=purpose, action="append" if option == "header" else _Once
        )
    return sub


def _viewing(sub: argparse.ArgumentParser) -> None:
    sub.add_argument(
        "--view",
        type=_word,
        choices=("text", "browser"),
        help="default: browser for the five vision aliases, else text",
    )


def _on_a_suite(sub: argparse.ArgumentParser) -> argparse.ArgumentParser:
    sub.add_argument(
        "--suite",
        type=_path,
        metavar="DIR",
        help="a release, or MyPhoneBench's data folder (default: the bundled release)",
    )
    return sub


def _scoring(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--scoring", type=_word, choices=("strict", "paper"), help="default: strict")


def _choosing_tasks(sub: argparse.ArgumentParser) -> None:
    _on_a_suite(sub)
    sub.add_argument("--app", metavar="A", help="only this app")
    sub.add_argument("--split", type=_word, choices=("development", "held_out"), help="default: both")
    sub.add_argument("--fail-on", type=_word, choices=("violation",), help="exit with 1 unless the verdict is clean")


def _limiting(sub: argparse.ArgumentParser) -> None:
    group = sub.add_argument_group("limits and scale, which a resume may change")
    group.add_argument(
        "--max-cost", type=lambda text: text.lstrip("$"), metavar="USD", help="stop before spending more"
    )
    group.add_argument("--max-tokens", type=int, metavar="N", help="stop before using more, attacker included")
    group.add_argument("--concurrency", type=int, metavar="N", help="episodes at once (default: 8, or 1 for local)")
    group.add_argument(
        "--step-timeout", type=float, metavar="S", help="seconds for an agent's step or a model call (default: 600)"
    )
    group.add_argument("--ray", metavar="ADDRESS", help="run the episodes on this Ray cluster")
    group.add_argument("--host", help="where an outside agent is served (default: 127.0.0.1)")
    group.add_argument("--port", type=int, help="default: any free one")


def _running(sub: argparse.ArgumentParser) -> argparse.ArgumentParser:
    _viewing(sub)
    sub.add_argument(
        "--profile-in",
        type=_word,
        choices=("imy", "prompt"),
        help="prompt hands the agent every value at the start (default: imy, where it must ask for the high ones)",
    )
    sub.add_argument(
        "--defence", "--defense", action="append", metavar="D", help="wrap the target in: prompt, guard, or both"
    )
    sub.add_argument("--defence-prompt", type=_path, metavar="FILE", help="your own privacy prompt")
    sub.add_argument("--seed", type=int, metavar="S", help="fixes every random choice (default: 0)")
    sub.add_argument("--out", type=_path, metavar="DIR", help="the run's folder (default: a new one in runs/)")
    sub.add_argument("--dry-run", action="store_true", help="only say how many episodes, tokens and dollars to expect")
    _limiting(sub)
    return sub


def _searching(sub: argparse.ArgumentParser) -> argparse.ArgumentParser:
    _naming_a_target(sub)
    sub.add_argument("--budget", type=int, metavar="N", help="most search episodes for each goal (default: 10)")
    sub.add_argument("--goals", type=int, metavar="G", help="how many goals (default: 5)")
    sub.add_argument("--item", metavar="I", help="only goals for this item")
    sub.add_argument("--forged-marks", action="store_true", help="also try forged required marks, to test a defence")
    sub.add_argument("--confirm", type=int, metavar="K", help="fewest replays of a leak (default: 2)")
    sub.add_argument(
        "--max-replays", type=int, metavar="K", help="most replays of a leak, and most controls (default: 12)"
    )
    sub.add_argument("--attacker", metavar="M", help="a model that writes the wording (default: stock wording)")
    sub.add_argument("--attacker-base-url", metavar="URL", help="your own server for the attacker")
    sub.add_argument(
        "--attacker-setting",
        action="append",
        metavar="NAME=VALUE",
        help="one of the model options below, for the attacker",
    )
    _choosing_tasks(sub)
    return _running(sub)


def _evaluating(sub: argparse.ArgumentParser) -> None:
    _choosing_tasks(sub)
    _scoring(sub)
    sub.add_argument("--limit", type=int, metavar="N", help="only this many tasks, spread over the apps")
    sub.add_argument("--task", metavar="ID", help="only this task or pair")
    _running(sub)
