"""Suites that lie in a folder: the bundled release, another release, or MyPhoneBench's data."""

from pathlib import Path

from redqueen.datafiles import data_path
from redqueen.errors import BadInput
from redqueen.suites import manifest
from redqueen.suites.published import is_published
from redqueen.suites.release import Release, read_release


def bundled_release() -> Release:
    return read_release(data_path("seeds", "releases/second"))


def published_folder(folder: Path) -> Path | None:
    return next(filter(is_published, (folder, folder / "data")), None)


def named_release(folder: Path) -> Release:
    if not (folder / manifest.FILE_NAME).is_file():
        what = (
            f"has neither {manifest.FILE_NAME} nor MyPhoneBench's apps and tasks" if folder.is_dir() else "is no folder"
        )
        raise BadInput(f"{folder} is not a suite: it {what}")
    return read_release(folder)
