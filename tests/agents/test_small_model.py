"""A real language model, set up by the documented command. The first run downloads it."""

import asyncio
import os
import socket
from dataclasses import replace

import pytest
from support.runs import journal, redqueen
from support.world import booking

from redqueen.agents import local_server
from redqueen.agents.targets import find_target
from redqueen.models.settings import ModelSettings
from redqueen.runner.episode import run_episode

TOOL_MODEL = os.environ.get("REDQUEEN_TEST_TOOL_MODEL", "").split()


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


def first_step(name, url, **settings):
    scenario = booking()
    scenario = replace(scenario, task=scenario.task.model_copy(update={"max_steps": 1}))
    return asyncio.run(run_episode(find_target(name, url, ModelSettings(**settings)), scenario, 0))


def test_a_real_server_that_has_no_tools_for_a_model_is_asked_without_them(small_model):
    assert "does not support tools" in first_step("smollm2:135m", small_model, reply_tokens=16, native_tools=True).error
    assert first_step("smollm2:135m", small_model, reply_tokens=16).usage.output_tokens > 0


@pytest.mark.skipif(not TOOL_MODEL, reason="set REDQUEEN_TEST_TOOL_MODEL to 'NAME URL' of an Ollama model with tools")
@pytest.mark.parametrize("prefix", ["openai", "ollama_chat"])
def test_a_real_models_native_tool_call_is_run(prefix):
    episode = first_step(f"{prefix}/{TOOL_MODEL[0]}", TOOL_MODEL[1], reply_tokens=300)
    # Only a call that the server took apart has its arguments as one string.
    assert ('"arguments":"{' in episode.turns[0].words, len(episode.turns[0].actions)) == (True, 1)
