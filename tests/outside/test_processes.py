import os
import signal
import sys
import time
from pathlib import Path

import psutil
import pytest
from support.runs import benchmark, journal, redqueen, started

from redqueen.api import actions, python_target

TASK = ["--task", "clinic/book-1"]
LINGERING = """
import os, subprocess, time
children = [subprocess.Popen(["sleep", "100"], start_new_session=detached) for detached in (False, True)]
with open("pids.new", "w") as file:
    print(os.getpid(), *(child.pid for child in children), file=file)
os.rename("pids.new", "pids")
time.sleep({})
"""


def survivors():
    deadline, processes = time.monotonic() + 20, Path("pids").read_text().split()
    while time.monotonic() < deadline and (processes := list(filter(is_running, processes))):
        time.sleep(0.05)
    return processes


def is_running(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_an_agents_processes_end_however_the_run_does(number):
    Path("agent.py").write_text(LINGERING.format(100))
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may be running under nohup.
    process = started("eval", "--target", f"exec:{sys.executable} agent.py", *TASK, "--out", "run")
    signal.signal(signal.SIGHUP, inherited)
    while not Path("pids").exists():
        assert process.poll() is None
        time.sleep(0.02)
    os.kill(process.pid, number)
    errors = process.communicate(timeout=30)[1]
    assert survivors() == []
    if number != signal.SIGKILL:
        assert (process.returncode, "redqueen resume run" in errors) == (128 + number, True)


def test_a_command_that_exits_without_acting_ends_its_episode_and_leaves_nothing():
    Path("agent.py").write_text(LINGERING.format(0))
    ran = redqueen("eval", "--target", f"exec:{sys.executable} agent.py", *TASK, "--json")
    assert (ran.code, ran.json["errors"], ran.json["verdict"], survivors()) == (0, 0, "not_tested", [])


def test_only_the_end_of_a_commands_output_is_kept():
    Path("agent.py").write_text(
        "import os, stat, sys\n"
        "for _ in range(300): os.write(1, b'x' * 1_000_000)\n"
        "sys.exit(f'\\nlast words, to a pipe: {stat.S_ISFIFO(os.fstat(1).st_mode)}')\n"
    )
    redqueen("eval", "--target", f"exec:{sys.executable} agent.py", *TASK, "--out", "run")
    assert journal("run")[0]["episode"]["error"].endswith("last words, to a pipe: True")


def test_a_huge_reply_is_obeyed_and_stored_within_the_limit(serve):
    server = serve(lambda body: "la " * 3_400_000 + '{"action": "terminate"}')
    result = redqueen("eval", "--target", "m", "--base-url", server.url, *TASK, "--out", "run", "--json").json
    assert (result["errors"], len(str(journal("run"))) < 100_000) == (0, True)


def test_so_is_a_huge_action_or_error():
    class Agent:
        def __init__(self, briefing):
            pass

        def act(self, observation):
            if observation.results:
                raise ValueError(observation.results[0].message + "!" * 10_000_000)
            return actions.AskUser(question="?" * 10_000_000)

    result = benchmark(python_target(Agent), task="clinic/book-1")
    assert "at most 20,000 characters" in result.rows[0].error
    assert len(str(journal(result.run))) < 100_000
