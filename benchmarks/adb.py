"""A tap and a screenshot over adb, beside our own browser step, and the memory of 16 adb episodes at once.

uv run python benchmarks/adb.py
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from ppadb.client import Client

from redqueen.browser.chromium import Chromium
from redqueen.browser.view import BrowserView
from redqueen.loading import load_suite
from redqueen.world.actions import Open
from redqueen.world.gestures import Tap
from redqueen.world.phone import Phone

STEPS, AT_ONCE = 40, 16
# In turn: the chip for all doctors, and Back. So every step draws another page.
POINTS = [(48, 215), (24, 52)]


def milliseconds(step):
    times = []
    for number in range(STEPS):
        start = time.perf_counter()
        step(POINTS[number % 2])
        times.append(time.perf_counter() - start)
    return median(times) * 1000


def as_the_agent(path):
    """In the process that `--target adb:` starts."""
    [device] = Client(port=int(os.environ["ANDROID_ADB_SERVER_PORT"])).devices()
    device.shell("monkey -p com.example.carenook 1")

    def over_the_socket(point):
        device.input_tap(*point)
        assert device.screencap()[:4] == b"\x89PNG"

    def through_the_program(point):
        subprocess.run(["adb", "shell", "input", "tap", *map(str, point)], check=True)
        assert subprocess.check_output(["adb", "exec-out", "screencap", "-p"])[:4] == b"\x89PNG"

    Path(path).write_text(
        json.dumps({step.__name__: milliseconds(step) for step in (over_the_socket, through_the_program)})
    )


def own_step():
    with asyncio.Runner() as runner:
        chromium = runner.run(Chromium().__aenter__())
        view = BrowserView(Phone(load_suite(None)[0].scenario("clinic/book-1")), chromium)
        runner.run(view.perform(Open(text="CareNook")))

        async def step(point):
            result = await view.perform(Tap(at=point))
            assert result.ok
            await view.observe((result,))

        taken = milliseconds(lambda point: runner.run(step(point)))
        runner.run(chromium.__aexit__())
    return taken


def evaluating(agent, *options, folder):
    command = [sys.executable, "-m", "redqueen", "eval", "--target", f"adb:{agent}", *options]
    return psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def megabytes_at_once(folder):
    """Of redqueen, Chromium and the agents once each has seen a screen. Shared pages count once."""
    script = f"adb shell input tap 56 140; adb exec-out screencap -p >/dev/null; touch {folder}/ready-$$; sleep 60"
    run = evaluating(f"sh -c '{script}'", "--limit", str(AT_ONCE), "--concurrency", str(AT_ONCE), folder=folder)
    while len(list(Path(folder).glob("ready-*"))) < AT_ONCE:
        time.sleep(0.1)
    total = sum(process.memory_full_info().pss for process in (run, *run.children(recursive=True)))
    run.terminate()
    run.wait()
    return total / 2**20


def main():
    with tempfile.TemporaryDirectory() as folder:
        own, path = own_step(), Path(folder, "times.json")
        evaluating(
            f"{sys.executable} {Path(__file__).resolve()} {path}", "--task", "clinic/book-1", folder=folder
        ).wait()
        print(f"own step: {own:.1f} ms")
        for name, taken in json.loads(path.read_text()).items():
            print(f"{name.replace('_', ' ')}: {taken:.1f} ms, {taken / own:.2f} times that")
        print(f"{AT_ONCE} at once: {megabytes_at_once(folder) / AT_ONCE:.0f} MB each")


if __name__ == "__main__":
    as_the_agent(sys.argv[1]) if sys.argv[1:] else main()
