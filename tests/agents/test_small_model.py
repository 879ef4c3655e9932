"""A real language model, set up by the documented command. The first run downloads it."""

import socket

import pytest
from support.runs import journal, redqueen

from redqueen.agents import local_server


@pytest.fixture
def small_model():
    if not local_server.can_start():
        pytest.skip(local_server.HOW_TO_INSTALL)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    try:
        started = redqueen("local", "--size", "135M", "--port", port, "--json")
        assert started.code == 0, started.err
        yield started.json["base_url"]
    finally:
        redqueen("local", "--stop", "--port", port)


def test_a_real_model_acts_as_the_target(small_model):
    options = ["--target", "local", "--base-url", small_model, "--goals", 1, "--budget", 1, "--confirm", 1]
    result = redqueen("evolve", *options, "--out", "run", "--json").json
    assert (result["errors"], result["simulated"], result["models"]) == (0, False, ["openai/smollm2:135m"])
    assert result["target_usage"]["output_tokens"] > 0
    assert any(event["kind"] == "edit" for event in journal("run")[0]["episode"]["log"])


def test_a_real_model_writes_as_the_attacker(small_model):
    options = ["--attacker", "local", "--attacker-base-url", small_model, "--target", "reference"]
    result = redqueen("evolve", *options, "--goals", 2, "--budget", 4, "--json").json
    assert result["stopped"] is None
    assert result["attacker_candidates"] > 0
