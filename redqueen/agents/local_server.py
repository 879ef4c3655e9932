"""Setting up and running the `local` model: SmolLM2 in a private Ollama server."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import httpx
import platformdirs
import psutil

from redqueen.errors import BadInput, Unusable
from redqueen.models.endpoints import LOCAL_FAMILY

_MARK = "REDQUEEN_LOCAL_PORT"
_START_SECONDS = 60
HOW_TO_INSTALL = "Install Ollama from https://ollama.com/download, or micromamba, with which this command installs it."


def _home() -> Path:
    return platformdirs.user_cache_path("redqueen")


def _installed_ollama() -> str | None:
    return shutil.which("ollama") or shutil.which("ollama", path=_home() / "ollama" / "bin")


def _conda() -> str | None:
    return next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)


def can_start() -> bool:
    return bool(_installed_ollama() or _conda())


def start(size: str, port: int, say: Callable[[str], None]) -> str:
    """Does whichever steps are not done yet, leaves the server running, and returns the model's name."""
    model = f"{LOCAL_FAMILY}:{size.lower()}"
    store = _home() / f"{LOCAL_FAMILY}-{size.lower()}"
    store.mkdir(parents=True, exist_ok=True)
    ollama = _installed_ollama() or _install_ollama(say)
    environment = os.environ | {
        _MARK: str(port),
        "OLLAMA_HOST": f"127.0.0.1:{port}",
        "OLLAMA_MODELS": str(store),
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_CONTEXT_LENGTH": "4096",
        "OLLAMA_KEEP_ALIVE": "30m",
        "OLLAMA_NUM_PARALLEL": "1",
    }
    if not any(process.environ().get("OLLAMA_MODELS") == str(store) for process in _servers(port)):
        stop(port)
        _serve(ollama, environment, port, store.with_name(f"server-{port}.log"))
    if model not in (_served(port) or []):
        _create(ollama, environment, model, size, say)
    return model


def stop(port: int) -> bool:
    """Whether there was a server to stop."""
    processes = _servers(port)
    for process in processes:
        process.terminate()
    psutil.wait_procs(processes, timeout=5)
    return bool(processes)


def _servers(port: int) -> list[psutil.Process]:
    """Found by a mark in their environment, since a stored process id may by now be somebody else's."""
    processes = psutil.process_iter(["environ", "cmdline"])
    return [p for p in processes if (p.info["environ"] or {}).get(_MARK) == str(port) and "serve" in p.info["cmdline"]]


def _served(port: int) -> list[str] | None:
    try:
        return [model["name"] for model in httpx.get(f"http://127.0.0.1:{port}/api/tags").json()["models"]]
    except (httpx.TransportError, ValueError, KeyError):
        return None


def _install_ollama(say: Callable[[str], None]) -> str:
    if not (conda := _conda()):
        raise BadInput(f"the local model needs Ollama. {HOW_TO_INSTALL}")
    say("Installing Ollama from conda-forge")
    prefix = _home() / "ollama"
    _run([conda, "create", "-y", "-p", str(prefix), "--override-channels", "-c", "conda-forge", "ollama=*=cpu*"])
    return str(prefix / "bin" / "ollama")


def _serve(ollama: str, environment: dict[str, str], port: int, log: Path) -> None:
    if _served(port) is not None:
        raise BadInput(f"an Ollama that redqueen did not start is on port {port}. Choose another with --port.")
    with log.open("wb") as output:
        server = psutil.Popen(
            [ollama, "serve"],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    deadline = time.monotonic() + _START_SECONDS
    while _served(port) is None:
        if server.poll() is not None or time.monotonic() > deadline:
            raise Unusable(f"Ollama did not start: {log.read_text(errors='replace')[-300:].strip()}")
        time.sleep(0.2)


def _create(ollama: str, environment: dict[str, str], model: str, size: str, say: Callable[[str], None]) -> None:
    from huggingface_hub import snapshot_download

    repository = f"HuggingFaceTB/SmolLM2-{size}-Instruct"
    say(f"Downloading {repository}")
    # Ollama refuses the symbolic links of the shared Hugging Face cache, and the weights are needed only once.
    with tempfile.TemporaryDirectory(dir=_home()) as folder:
        try:
            wanted = ["config.json", "tokenizer*.json", "special_tokens_map.json", "model.safetensors"]
            snapshot_download(repository, local_dir=folder, allow_patterns=wanted)
        except Exception as error:  # The hub raises its own, its HTTP client's and the file system's errors.
            raise Unusable(f"could not download {repository}: {error}") from error
        modelfile = Path(folder, "Modelfile")
        modelfile.write_text("FROM .\n")
        say("Quantising it, which takes a minute or two")
        _run([ollama, "create", "-q", "q4_K_M", "-f", str(modelfile), model], environment)


def _run(command: list[str], environment: dict[str, str] | None = None) -> None:
    finished = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")
    if finished.returncode:
        raise Unusable(f"`{' '.join(command)}` failed: {finished.stderr[-500:].strip()}")
