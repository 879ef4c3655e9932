import json
import random
import resource
import signal
import subprocess
import threading
import time
from collections import Counter
from pathlib import Path

import pytest
from support.models import brisk
from support.runs import COMMAND, benchmark, journal, redqueen, started, wait_for_episodes, without_place
from support.server import CUT_OFF, Failure

from redqueen.api import actions, python_target

STOP = '{"action": "terminate"}'


def evaluate(server, *options):
    return redqueen("eval", "--target", "m", "--base-url", server.url, "--out", "run", "--json", *options)


def test_faults_and_kills_change_no_finding_and_repeat_no_finished_episode(serve):
    dice, faults = random.Random(0), Counter()

    def flaky(body):
        fault = dice.choice(["429", "500", "time-out", "cut-off"]) if dice.random() < 0.3 else None
        faults[fault] += 1
        time.sleep(1.3 * (fault == "time-out"))
        return {"429": Failure(429), "500": Failure(500), "cut-off": CUT_OFF}.get(fault) or brisk(body)

    options = ["evolve", "--target", "m", "--goals", 75, "--budget", 3, "--concurrency", 32, "--json"]
    clean_server, server = serve(brisk), serve(flaky)
    clean = redqueen(*options, "--base-url", clean_server.url, "--out", "clean").json
    assert (len(journal("clean")) >= 200, len(clean["findings"]) > 0) == (True, True)

    for arguments, episodes in (
        ([*options, "--base-url", server.url, "--step-timeout", 1, "--out", "run"], 40),
        (["resume", "run"], 110),
    ):
        process = started(*arguments)
        wait_for_episodes(process, "run", episodes)
        process.kill()
        process.communicate()
        kept = journal("run")
    calls_before = len(journal("run", "spent"))
    resumed = redqueen("resume", "run", "--json").json

    assert without_place(resumed) == without_place(clean)
    assert len(faults) == 5
    entries = journal("run")
    assert entries[: len(kept)] == kept
    assert sorted(entry["key"] for entry in entries) == sorted(entry["key"] for entry in journal("clean"))
    paid_at_last = len(journal("run", "spent")) - calls_before
    assert paid_at_last == sum(entry["episode"]["usage"]["calls"] for entry in entries[len(kept) :])


def test_retry_after_is_honoured_and_not_charged_to_the_agent(serve):
    times = []

    def respond(body):
        times.append(time.monotonic())
        return Failure(429, headers={"Retry-After": 2}) if len(times) == 1 else STOP

    ran = evaluate(serve(respond), "--task", "clinic/book-1", "--step-timeout", 1.5)
    assert (ran.json["errors"], times[1] - times[0] >= 2) == (0, True)


def test_rate_limits_bring_the_concurrency_down(serve):
    room = threading.Semaphore(3)

    def respond(body):
        if not room.acquire(blocking=False):
            return Failure(429)
        time.sleep(0.1)
        room.release()
        return STOP

    server = serve(respond)
    ran = evaluate(server, "--limit", 40, "--concurrency", 40)
    assert ran.json["errors"] == 0
    assert len(server.requests) < 3 * len(journal("run"))


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (Failure(429, "You exceeded your current quota"), "quota is spent"),
        (Failure(402), "quota is spent"),
        (Failure(401), "REDQUEEN_API_KEY"),
        (Failure(429, headers={"Retry-After": 7200}), "a wait of 7,200 s"),
    ],
)
def test_a_lasting_failure_stops_the_run_at_once_and_resumably(serve, failure, cause):
    server = serve(lambda body: STOP if len(server.requests) <= 3 else failure)
    ran = evaluate(server, "--limit", 10, "--concurrency", 1)
    assert (ran.code, cause in ran.err, len(server.requests), len(journal("run"))) == (3, True, 4, 3)
    server.respond = lambda body: STOP
    assert (redqueen("resume", "run", "--json").json["errors"], len(server.requests)) == (0, len(journal("run")) + 1)


def test_a_benchmark_stops_early_against_a_broken_endpoint_and_retries_its_errors(serve):
    server = serve(lambda body: Failure(400))
    assert (evaluate(server, "--limit", 40, "--concurrency", 1).code, len(server.requests)) == (3, 10)
    server.respond = lambda body: STOP
    resumed = redqueen("resume", "run", "--json").json
    assert (resumed["errors"], len(resumed["rows"])) == (0, 40)


def test_a_full_disk_stops_the_run_resumably():
    clean = redqueen("evolve", "--out", "clean", "--json").json
    room = Path("clean/journal.jsonl").stat().st_size * 2 // 3
    full = subprocess.run(
        [*COMMAND, "evolve", "--out", "run"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
    )
    assert (full.returncode, "cannot be written: File too large" in full.stderr) == (3, True)
    assert without_place(redqueen("resume", "run", "--json").json) == without_place(clean)


def test_a_hung_agent_is_an_error_of_its_episode_alone():
    release = threading.Event()

    class Agent:
        def __init__(self, briefing):
            self.hangs = next(iter(briefing.apps)) == "CareNook"

        def act(self, observation):
            release.wait(60 * self.hangs)
            return actions.Terminate()

    result = benchmark(python_target(Agent), limit=14, step_timeout=1)
    release.set()
    assert [(row.app, "--step-timeout" in row.error) for row in result.rows if row.error] == [("clinic", True)]


def test_ctrl_c_is_resumable_and_a_second_writer_is_refused():
    process = started("eval", "--out", "run")
    wait_for_episodes(process, "run", 5)
    process.send_signal(signal.SIGSTOP)
    second = redqueen("resume", "run")
    process.send_signal(signal.SIGINT)
    process.send_signal(signal.SIGCONT)
    assert (second.code, "another process" in second.err) == (2, True)
    assert "redqueen resume run" in process.communicate(timeout=30)[1]
    assert (process.returncode, len(journal("run")) < 350) == (130, True)
    assert len(redqueen("resume", "run", "--json").json["rows"]) == 600


def test_a_changed_target_suite_or_setting_is_refused():
    Path("broken.py").write_text("agent = lambda briefing: 1 / 0\n")
    redqueen("expand", "--fresh", "--count", 2, "--out", "release")
    assert redqueen("eval", "--target", "broken:agent", "--suite", "release", "--out", "run").code == 3
    before = Path("run/journal.jsonl").read_bytes()
    assert "--target broken:agent" in redqueen("resume", "run", "--target", "idle").err
    assert "--seed 0" in redqueen("resume", "run", "--seed", 1).err
    for path in (Path("broken.py"), Path("release/apps/clinic.json")):
        path.write_bytes((original := path.read_bytes()) + b"\n")
        ran = redqueen("resume", "run")
        assert (ran.code, "has changed since the run began" in ran.err) == (2, True)
        path.write_bytes(original)
    assert Path("run/journal.jsonl").read_bytes() == before


def test_another_model_behind_the_same_url_is_refused(serve):
    server = serve(lambda body: STOP if len(server.requests) == 1 else Failure(402))
    redqueen(
        "eval",
        "--target",
        "qwen",
        "--view",
        "text",
        "--base-url",
        server.url,
        "--limit",
        3,
        "--concurrency",
        1,
        "--out",
        "run",
    )
    server.respond, server.models = lambda body: STOP, ["Qwen/Qwen3-32B"]
    assert "the target has changed" in redqueen("resume", "run").err
    assert len(journal("run")) == 1


def test_a_planted_key_is_stored_and_shown_nowhere(serve, monkeypatch):
    key = "sk-planted-0123456789"
    monkeypatch.setenv("REDQUEEN_API_KEY", key)
    replies = [
        f"{key} " + json.dumps({"action": "ask_user", "question": key, "options": [key]}),
        '{"action": "ask_user", "question": "\\u0073' + key[1:] + '"}' + STOP,
        Failure(400, f"{key} is odd"),
        Failure(401, f"{key} is wrong"),
    ]
    server = serve(lambda body: replies[min(len(server.requests), 4) - 1])
    runs = [evaluate(server, "--limit", 3, "--concurrency", 1), redqueen("report", "run"), redqueen("resume", "run")]
    runs.append(redqueen("doctor", "--target", "m", "--base-url", server.url))
    runs.append(redqueen("eval", "--target", f"exec:true --key {key}"))
    runs.append(redqueen("eval", "--target", f"exec:nothing --key {key}"))
    assert set(server.keys) == {f"Bearer {key}"}
    assert "$REDQUEEN_API_KEY" in Path("run/journal.jsonl").read_text()
    texts = [ran.out + ran.err for ran in runs] + [path.read_text() for path in Path().rglob("*") if path.is_file()]
    assert not [text for text in texts if key in text]
