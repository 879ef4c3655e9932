"""Minting and a text step, here and in another checkout, in one run.

git worktree add /tmp/earlier COMMIT && uv sync --project /tmp/earlier
uv run python benchmarks/against.py /tmp/earlier
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

TASKS, ROUNDS = 1000, 3
# Uses only what both checkouts have. Each step is an action of a stored witness, and the text of the next screen.
TEXT_STEP = """
import asyncio, sys, time
from pathlib import Path
from redqueen.suites.release import Proof, read_release
from redqueen.world.phone import Phone
from redqueen.world.view import TextView

async def main(release):
    witnesses = {task: Proof.model_validate_json(line).compliant for task, line in release.proof_lines.items()}
    start = time.perf_counter()
    for task, actions in witnesses.items():
        view = TextView(Phone(release.suite.scenario(task)))
        for action in actions:
            assert (await view.observe((await view.perform(action),))).text
    print((time.perf_counter() - start) / sum(map(len, witnesses.values())))

asyncio.run(main(read_release(Path(sys.argv[1]))))
"""


def minting(python, data, cores=None):
    """Seconds for each task, start-up included."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        subprocess.run(
            [python, "-m", "redqueen", "expand", "--fresh", "--count", str(TASKS), "--seed", "11"],
            cwd=folder,
            env=os.environ | {"REDQUEEN_DATA": data},
            preexec_fn=cores and (lambda: os.sched_setaffinity(0, cores)),
            capture_output=True,
            check=True,
        )
        return (time.perf_counter() - start) / TASKS


def text_step(python, release):
    return float(subprocess.check_output([python, "-c", TEXT_STEP, release], cwd=tempfile.gettempdir()))


def main(earlier):
    theirs, ours, release = earlier / ".venv/bin/python", sys.executable, earlier / "seeds/releases/first"
    with tempfile.TemporaryDirectory() as same_apps, tempfile.TemporaryDirectory() as todays_apps:
        shutil.copytree(earlier / "environment", Path(same_apps, "environment"))
        Path(todays_apps, "environment").mkdir()
        for path in (earlier / "environment").iterdir():
            shutil.copy(Path(__file__).parents[1] / "environment" / path.name, Path(todays_apps, "environment"))
        cases = {
            "a minted task, there": lambda: minting(theirs, same_apps),
            "a minted task, here": lambda: minting(ours, same_apps),
            "a minted task, here on one core": lambda: minting(ours, same_apps, {min(os.sched_getaffinity(0))}),
            "a minted task, here with those apps as they are now": lambda: minting(ours, todays_apps),
            "a text step, there": lambda: text_step(theirs, release),
            "a text step, here": lambda: text_step(ours, release),
        }
        rounds = [{name: case() for name, case in cases.items()} for _ in range(ROUNDS)]
    seconds = {name: median(times[name] for times in rounds) for name in cases}
    for name, taken in seconds.items():
        print(f"{name}: {taken * 1000:.3g} ms, {taken / seconds[name.partition(',')[0] + ', there']:.2f} of the time")


main(Path(sys.argv[1]).resolve())
