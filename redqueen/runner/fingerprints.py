"""Noticing that a run's agent or suite has been edited since it began."""

from collections.abc import Iterable, Mapping
from hashlib import file_digest, sha256
from pathlib import Path

from redqueen.datafiles import naming
from redqueen.errors import BadInput


def fingerprints(paths: Iterable[Path]) -> dict[str, str]:
    return {str(path.resolve()): _fingerprint(path) for path in paths}


def require_unchanged(stored: Mapping[str, str]) -> None:
    """What has moved or gone is no obstacle, as the journal has its own copy of the suite."""
    for name, expected in stored.items():
        if Path(name).exists() and _fingerprint(Path(name)) != expected:
            raise BadInput(f"{name} has changed since the run began. Restore it to resume, or start a new run.")


def _fingerprint(path: Path) -> str:
    digest = sha256()
    with naming(path):
        for file in [path] if path.is_file() else sorted(path.rglob("[!.]*.json")):
            with file.open("rb") as content:
                digest.update(file_digest(content, "sha256").digest())
    return digest.hexdigest()
