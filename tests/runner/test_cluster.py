"""A real Ray cluster of two nodes, on loopback."""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from support.runs import journal, redqueen, started, wait_for_episodes, without_place

CLUSTER = """
import sys
from ray.cluster_utils import Cluster

node = {"num_cpus": 1, "object_store_memory": 80_000_000, "node_ip_address": "127.0.0.1"}
cluster = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
cluster.add_node(**node)
print(cluster.address, flush=True)
sys.stdin.read()
cluster.shutdown()
"""
AGENT = """
import asyncio, os, sys
from redqueen.agents.demo import DemoMind
from redqueen.agents.stepwise import StepwiseAgent

class Agent(StepwiseAgent):
    def __init__(self, briefing):
        super().__init__(briefing, DemoMind(briefing))
        if os.environ.get("IN_CLUSTER"):
            with open(os.environ["IN_CLUSTER"], "a") as file:
                print(os.getpid(), sys.modules["ray"].get_runtime_context().get_node_id(), file=file)

    async def act(self, observation):
        await asyncio.sleep(0.01)
        return await super().act(observation)
"""


@pytest.fixture(autouse=True)
def _on_loopback(monkeypatch):
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    pytest.importorskip("ray")
    folder = tmp_path_factory.mktemp("cluster")
    (folder / "cluster_agent.py").write_text(AGENT)
    environment = os.environ | {
        "PYTHONPATH": str(folder),
        "IN_CLUSTER": str(folder / "workers"),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }
    with subprocess.Popen(
        [sys.executable, "-c", CLUSTER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
    ) as process:
        yield process.stdout.readline().strip(), folder / "workers"


def test_results_equal_a_local_runs_even_when_a_worker_is_killed(cluster):
    address, workers = cluster
    Path("cluster_agent.py").write_text(AGENT)
    options = ["evolve", "--target", "cluster_agent:Agent", "--goals", 10, "--json"]
    process = started(*options, "--ray", address, "--out", "run")
    wait_for_episodes(process, "run", 15)
    psutil.Process(int(workers.read_text().split()[-2])).kill()
    out, err = process.communicate(timeout=120)
    assert process.returncode == 0, err
    assert without_place(json.loads(out)) == without_place(redqueen(*options, "--out", "local").json)
    assert sorted(map(str, journal("run"))) == sorted(map(str, journal("local")))
    pids, nodes = zip(*map(str.split, workers.read_text().splitlines()), strict=True)
    assert (len(set(pids)), len(set(nodes))) == (3, 2)


def test_workers_draw_on_one_budget(cluster, serve):
    server = serve(lambda body: '{"action": "terminate"}')
    process = started(
        "eval", "--target", "m", "--base-url", server.url, "--ray", cluster[0], "--max-tokens", 12_000, "--json"
    )
    result = json.loads(process.communicate(timeout=120)[0])
    assert (process.returncode, "--max-tokens" in result["stopped"]) == (3, True)
    assert 0 < result["spent"]["tokens"] == 110 * len(server.requests) <= 12_000
