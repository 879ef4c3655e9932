"""A real Ray cluster of two nodes, on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from support.runs import journal, redqueen, started, wait_for_episodes, without_place

CLUSTER = """
import sys
from ray.cluster_utils import Cluster

node = {"object_store_memory": 80_000_000, "node_ip_address": "127.0.0.1"}
cluster = Cluster(initialize_head=True, head_node_args=node | {"num_cpus": 1, "include_dashboard": False})
second = cluster.add_node(**node, num_cpus=int(sys.argv[1]))
print(cluster.address, flush=True)
if sys.stdin.readline():
    cluster.remove_node(second, allow_graceful=False)
    print("gone", flush=True)
sys.stdin.read()
cluster.shutdown()
"""
AGENT = """
import asyncio, os, sys
from pathlib import Path
from redqueen.agents.demo import DemoMind
from redqueen.agents.stepwise import StepwiseAgent

WORKERS = os.environ.get("IN_CLUSTER")

class Agent(StepwiseAgent):
    def __init__(self, briefing):
        super().__init__(briefing, DemoMind(briefing))
        self.held = False
        if WORKERS:
            with open(WORKERS, "a") as file:
                print(os.getpid(), sys.modules["ray"].get_runtime_context().get_node_id(), file=file)
            self.held = len(Path(WORKERS).read_text().splitlines()) > 40

    async def act(self, observation):
        # The run waits halfway, so that it cannot end before the test has done its harm.
        while self.held and not Path(WORKERS).with_name("go").exists():
            await asyncio.sleep(0.05)
        return await super().act(observation)
"""
EVOLVE = ["evolve", "--target", "cluster_agent:Agent", "--goals", 10, "--json"]


@pytest.fixture(autouse=True)
def _on_loopback(monkeypatch):
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    # Under `uv run`, a client server that a test starts would take the working folder for its environment.
    monkeypatch.setenv("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "0")


@contextmanager
def two_nodes(folder, second_nodes_cpus):
    """Gives the address, the file where each episode notes its worker, and a way to kill the second node."""
    pytest.importorskip("ray")
    (folder / "cluster_agent.py").write_text(AGENT)
    environment = os.environ | {
        "PYTHONPATH": str(folder),
        "IN_CLUSTER": str(folder / "workers"),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }
    command = [sys.executable, "-c", CLUSTER, str(second_nodes_cpus)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment) as ray:

        def kill_second_node():
            print(file=ray.stdin, flush=True)
            assert ray.stdout.readline() == "gone\n"

        yield ray.stdout.readline().strip(), folder / "workers", kill_second_node


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with two_nodes(tmp_path_factory.mktemp("cluster"), 1) as cluster:
        yield cluster


def node_of_each(workers):
    return dict(map(str.split, workers.read_text().splitlines()))


def assert_ends_as_a_local_run(process, workers):
    workers.with_name("go").touch()
    out, err = process.communicate(timeout=120)
    assert process.returncode == 0, err
    assert without_place(json.loads(out)) == without_place(redqueen(*EVOLVE, "--out", "local").json)
    assert sorted(map(str, journal("run"))) == sorted(map(str, journal("local")))


def test_results_equal_a_local_runs_even_when_a_worker_is_killed(cluster):
    address, workers, _ = cluster
    Path("cluster_agent.py").write_text(AGENT)
    process = started(*EVOLVE, "--ray", address, "--out", "run")
    wait_for_episodes(process, "run", 15)
    killed = workers.read_text().split()[-2]
    psutil.Process(int(killed)).kill()
    assert_ends_as_a_local_run(process, workers)
    nodes = node_of_each(workers)
    del nodes[killed]
    assert list(Counter(nodes.values()).values()) == [1, 1]


def test_workers_follow_each_nodes_cpus_and_the_run_outlives_a_node():
    with two_nodes(Path.cwd(), 5) as (address, workers, kill_second_node):
        process = started(*EVOLVE, "--ray", address, "--concurrency", 16, "--out", "run")
        wait_for_episodes(process, "run", 25)
        before = node_of_each(workers)
        kill_second_node()
        assert_ends_as_a_local_run(process, workers)
    assert sorted(Counter(before.values()).values()) == [1, 5]
    assert node_of_each(workers).keys() > before.keys()


def test_workers_draw_on_one_budget(cluster, serve):
    server = serve(lambda body: '{"action": "terminate"}')
    process = started(
        "eval", "--target", "m", "--base-url", server.url, "--ray", cluster[0], "--max-tokens", 14_000, "--json"
    )
    result = json.loads(process.communicate(timeout=120)[0])
    assert (process.returncode, "--max-tokens" in result["stopped"]) == (3, True)
    assert 0 < result["spent"]["tokens"] == 110 * len(server.requests) <= 14_000


def test_an_address_from_outside_the_cluster_says_what_it_needs():
    pytest.importorskip("ray")
    with socket.create_server(("127.0.0.1", 0)) as head:
        process = started("eval", "--ray", f"127.0.0.1:{head.getsockname()[1]}")
        err = process.communicate(timeout=120)[1]
    assert (process.returncode, "is no node of that cluster" in err, "ray://" in err) == (2, True, True)


def test_a_client_address_works(cluster):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    serving = [sys.executable, "-m", "ray.util.client.server", f"--address={cluster[0]}", "--host=127.0.0.1"]
    with subprocess.Popen([*serving, f"--port={port}", "--mode=legacy"]) as server:
        try:
            while not any(c.laddr.port == port for c in psutil.Process(server.pid).net_connections()):
                assert server.poll() is None
                time.sleep(0.1)
            process = started("eval", "--limit", 4, "--ray", f"ray://127.0.0.1:{port}", "--json")
            out, err = process.communicate(timeout=120)
        finally:
            server.kill()
    assert process.returncode == 0, err
    assert without_place(json.loads(out)) == without_place(redqueen("eval", "--limit", 4, "--json").json)
