"""redqueen as users install it, away from the checkout."""

import json
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from support.runs import ROOT

pytestmark = pytest.mark.skipif(not (shutil.which("uv") and shutil.which("git")), reason="needs uv and git")


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, **options).stdout


def wheel():
    run("uv", "build", "--wheel", "--out-dir", "dist", ROOT)
    return next(Path("dist").glob("*.whl"))


def git_url():
    for name in ("redqueen", "environment", "oracles", "seeds", "strategies"):
        shutil.copytree(ROOT / name, Path("repository", name), ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, "repository")
    for command in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "All"],
    ):
        run("git", *command, cwd="repository")
    return f"git+{Path('repository').resolve().as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_main_commands_run(source):
    run("uv", "venv", "--python", sys.executable, "own")
    run("uv", "pip", "install", "--python", "own", "--no-deps", source())
    # The dependencies are borrowed, which does not bring the checkout: a .pth file's own .pth files are not read.
    packages = next(Path("own").glob("lib/*/site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    assert run("own/bin/python", "-c", "import redqueen; print(redqueen.__file__)").startswith(str(packages.resolve()))

    def result(*arguments):
        return json.loads(run("own/bin/redqueen", *arguments, "--json"))

    assert result("evolve", "--goals", 2, "--out", "run")["findings"]
    assert result("eval", "--target", "reference", "--limit", 5)["succeeded"] == 5
    assert result("expand", "--count", 2)["admitted"] == 2
    assert Path(result("report", "run")["html"]).is_file()
