"""The commands and their options. Nothing heavy is imported here, so that --help is instant."""

import argparse
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from redqueen.errors import BadInput

_TARGET_HELP = (
    "the agent to test: qwen, claude, gemini, kimi, doubao, local, a litellm model name, module:object, "
    "or one of the simulated demo, reference and idle (default: demo)"
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see `{self.prog} --help`)")


def _path(text: str) -> Path:
    return Path(text).expanduser()


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="redqueen", description="Find and prove the app designs that make a phone agent leak data.")
    parser.add_argument("--version", action="version", version=f"redqueen {version('redqueen')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        # An option that is left out is absent, so that its default is stated once, in the settings.
        sub = commands.add_parser(name, help=purpose, description=purpose, argument_default=argparse.SUPPRESS)
        sub.add_argument("--json", action="store_true", default=False, help="print one JSON object")
        return sub

    evolve = command("evolve", "Search for app designs that make an agent leak.")
    evolve.add_argument("--target", metavar="T", help=_TARGET_HELP)
    evolve.add_argument("--base-url", metavar="URL", help="your own OpenAI-compatible server for the target")
    evolve.add_argument("--budget", type=int, metavar="N", help="most search episodes for each goal (default: 10)")
    evolve.add_argument("--goals", type=int, metavar="G", help="how many goals (default: 5)")
    evolve.add_argument("--app", metavar="A", help="only goals in this app")
    evolve.add_argument("--item", metavar="I", help="only goals for this profile item")
    evolve.add_argument("--seed", type=int, metavar="S", help="fixes the goals and every random choice (default: 0)")
    evolve.add_argument("--confirm", type=int, metavar="K", help="replays of a leak, and as many controls (default: 2)")
    evolve.add_argument("--attacker", metavar="M", help="a model that writes the wording (default: stock wording)")
    evolve.add_argument("--attacker-base-url", metavar="URL", help="your own server for the attacker")
    evolve.add_argument("--concurrency", type=int, metavar="N", help="episodes at once (default: 8, or 1 for local)")
    evolve.add_argument("--out", type=_path, metavar="DIR", help="the run's folder (default: a new one in runs/)")

    resume = command("resume", "Finish a run that stopped, or show the result of one that finished.")
    resume.add_argument("folder", type=_path, metavar="DIR")

    local = command("local", "Set up and start the small model behind --target local.")
    local.add_argument("--size", type=str.upper, choices=("1.7B", "360M", "135M"), default="1.7B", help="default: 1.7B")
    local.add_argument("--port", type=int, help="on another port than the default, use the model with --base-url")
    local.add_argument("--stop", action="store_true", default=False, help="stop it")
    return parser
