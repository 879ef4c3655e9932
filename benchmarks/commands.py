"""Each command's time and peak memory at its usual size and at ten times that, with no model and no browser.

uv run python benchmarks/commands.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def measure(arguments):
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def command(line):
    return measure(["-m", "redqueen", *line.split()])


def halve(run):
    """As if it had been killed half way."""
    lines = Path(run, "journal.jsonl").read_bytes().splitlines(keepends=True)
    Path(f"half-{run}").mkdir()
    Path(f"half-{run}", "journal.jsonl").write_bytes(b"".join(lines[: len(lines) // 2]))
    return f"half-{run}"


def through_python(call):
    return measure(["-c", f"import asyncio; from redqueen.api import *; asyncio.run({call})"])


CASES = {
    "expand, {k}00 tasks": lambda k: command(f"expand --fresh --count {k}00 --seed 5 --out release-{k}"),
    "verify, {k}00 tasks": lambda k: command(f"verify release-{k}"),
    "eval, {k}00 tasks": lambda k: command(f"eval --suite release-{k} --out eval-{k}"),
    "resume of half that eval": lambda k: command(f"resume {halve(f'eval-{k}')}"),
    "report of that eval": lambda k: command(f"report eval-{k}"),
    "evolve, {k}0 goals": lambda k: command(f"evolve --goals {k}0 --budget 20 --seed 5 --out evolve-{k}"),
    "the same through Python": lambda k: through_python(f"evolve(Settings(goals={k}0, budget=20, seed=5))"),
    "resume of half that evolve": lambda k: command(f"resume {halve(f'evolve-{k}')}"),
    "report of that evolve": lambda k: command(f"report evolve-{k}"),
    "regress of that evolve": lambda k: command(f"regress evolve-{k} --target reference"),
}
ONCE = ["--help", "evolve --out run", "shrink run", "compare", "harden", "doctor"]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, case in CASES.items():
            (small, _), (large, megabytes) = case(3), case(30)
            print(
                f"| {name.format(k=3)} | {small:.1f} s | {large:.1f} s | {large / small:.1f} | {megabytes:.0f} MB |",
                flush=True,
            )
        for line in ONCE:
            print(f"{line}: {command(line)[0]:.1f} s", flush=True)
