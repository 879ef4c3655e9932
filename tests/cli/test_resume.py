import subprocess
import time
from pathlib import Path

from support.runs import COMMAND, journal, redqueen, without_place

SLOW_AGENT = """
import asyncio
from redqueen.agents.demo import DemoMind
from redqueen.agents.stepwise import StepwiseAgent

class Agent(StepwiseAgent):
    def __init__(self, briefing):
        super().__init__(briefing, DemoMind(briefing))
        with open("started.txt", "a") as file:
            print(briefing.seed, file=file)

    async def act(self, observation):
        await asyncio.sleep(0.003)
        return await super().act(observation)
"""


def test_after_a_kill_resume_repeats_no_finished_episode_and_ends_the_same():
    Path("slow_agent.py").write_text(SLOW_AGENT)
    options = ["evolve", "--target", "slow_agent:Agent", "--concurrency", "2", "--json"]
    process = subprocess.Popen([*COMMAND, *options, "--out", "killed"], stderr=subprocess.DEVNULL)
    while not Path("killed/journal.jsonl").exists() or len(journal("killed")) < 12:
        assert process.poll() is None
        time.sleep(0.005)
    process.kill()
    process.wait()
    finished = len(journal("killed"))
    with Path("killed/journal.jsonl").open("ab") as file:
        file.write(b'{"type": "episode", "key": "torn')
    Path("started.txt").unlink()

    resumed = redqueen("resume", "killed", "--json").json
    started = len(Path("started.txt").read_text().split())
    assert 0 < started == resumed["episodes"] + resumed["confirm_episodes"] - finished
    assert without_place(resumed) == without_place(redqueen(*options).json)


def test_resuming_a_finished_run_shows_it_and_changes_nothing():
    first = redqueen("evolve", "--out", "run", "--json").json
    before = Path("run/journal.jsonl").read_bytes()
    assert redqueen("resume", "run", "--json").json == first
    assert Path("run/journal.jsonl").read_bytes() == before


def test_a_damaged_journal_is_named_and_left_alone():
    redqueen("evolve", "--out", "run")
    path = Path("run/journal.jsonl")
    damaged = path.read_bytes().replace(b'"purpose"', b'"porpoise"', 1)
    path.write_bytes(damaged)
    ran = redqueen("resume", "run")
    assert (ran.code, "line 2" in ran.err, path.read_bytes()) == (2, True, damaged)
