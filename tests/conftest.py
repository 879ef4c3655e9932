import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support.server import ModelServer

from redqueen.browser.chromium import find_chromium

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    """No test sees the developer's keys or data, or writes into the checkout."""
    for name in os.environ:
        if name.endswith("_API_KEY") or name == "REDQUEEN_DATA":
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture
def serve():
    """Starts OpenAI-compatible servers on loopback."""
    servers = []

    def start(respond, **options):
        servers.append(ModelServer(respond, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.close()


@pytest.fixture
def chromium():
    if not find_chromium():
        pytest.skip("install Chromium, for example with `apt install chromium-headless-shell`")


@pytest.fixture
def examples(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "examples", tmp_path / "examples")
    yield
    for name in [name for name in sys.modules if name.startswith("examples")]:
        del sys.modules[name]


@pytest.fixture
def own_data(tmp_path, monkeypatch):
    """A user's editable copy of the data folders."""
    root = tmp_path / "data"
    for name in ("environment", "oracles", "seeds", "strategies"):
        shutil.copytree(Path(__file__).parents[1] / name, root / name)
    monkeypatch.setenv("REDQUEEN_DATA", str(root))
    return root
