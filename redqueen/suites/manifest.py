"""A folder frozen under a manifest of content hashes."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from hashlib import file_digest, sha256
from pathlib import Path

import orjson

from redqueen.datafiles import Frozen, naming, read_json
from redqueen.errors import BadInput

FORMAT = 2
FILE_NAME = "manifest.json"


class Manifest(Frozen):
    format: int
    parent: str | None
    files: dict[str, str]
    digest: str = ""

    def sealed(self) -> "Manifest":
        content = orjson.dumps(self.model_dump(exclude={"digest"}), option=orjson.OPT_SORT_KEYS)
        return self.model_copy(update={"digest": sha256(content).hexdigest()})

    def encoded(self) -> bytes:
        return orjson.dumps(self.model_dump(), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def require_free(folder: Path) -> None:
    if folder.is_symlink() or (folder.exists() and not (folder.is_dir() and not any(folder.iterdir()))):
        raise BadInput(f"{folder} already exists, and a release is never written over. Choose another --out.")


def manifest_of(files: Mapping[str, bytes], parent: str | None) -> Manifest:
    hashes = {name: sha256(files[name]).hexdigest() for name in sorted(files)}
    return Manifest(format=FORMAT, parent=parent, files=hashes).sealed()


def freeze(folder: Path, files: Mapping[str, bytes], manifest: Manifest) -> None:
    """The folder appears whole or not at all."""
    require_free(folder)
    with naming(folder):
        folder.resolve().parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix=".unfinished-", dir=folder.resolve().parent))
        try:
            for name, content in {**files, FILE_NAME: manifest.encoded()}.items():
                path = scratch / "release" / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            (scratch / "release").rename(folder.resolve())
        finally:
            shutil.rmtree(scratch)


def read_manifest(folder: Path) -> Manifest:
    path = folder / FILE_NAME
    manifest = read_json(path, Manifest)
    if manifest.encoded() != path.read_bytes() or manifest.sealed() != manifest:
        raise BadInput(f"{path}: changed since the release was frozen")
    if manifest.format > FORMAT:
        raise BadInput(f"{path}: format {manifest.format} is from a newer redqueen; this one reads up to {FORMAT}")
    return manifest


def damage(folder: Path, manifest: Manifest) -> Iterator[tuple[str, str]]:
    """Each listed file that is not as it was frozen, with what is wrong."""
    for name, expected in manifest.files.items():
        path = folder / name
        if not Path(os.path.realpath(path)).is_relative_to(folder.resolve()):
            yield name, "leads out of the release"
        elif not path.is_file():
            yield name, "is missing"
        else:
            with naming(path), path.open("rb") as file:
                if file_digest(file, "sha256").hexdigest() != expected:
                    yield name, "has changed since the release was frozen"


def additions(folder: Path, manifest: Manifest) -> list[str]:
    present = {
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_symlink() or not path.is_dir()
    }
    return sorted(present - {FILE_NAME, *manifest.files})
