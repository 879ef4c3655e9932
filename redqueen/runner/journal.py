"""A run's one record: a header and then entries, one JSON object a line, only ever appended."""

import itertools
import os
from datetime import datetime
from pathlib import Path
from typing import Any, Self

import orjson
from filelock import FileLock, Timeout
from pydantic import BaseModel, TypeAdapter, ValidationError

from redqueen.datafiles import explain
from redqueen.errors import BadInput, Unusable
from redqueen.runner.entries import AttackerEntry, Entry, EpisodeEntry, Finished, Resumed

FORMAT = 1
FILE_NAME = "journal.jsonl"


class Journal:
    """Holds the run's lock from construction until it is closed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self.header: dict[str, Any] = {}
        self.episodes: dict[str, EpisodeEntry] = {}
        self.attacker: dict[str, AttackerEntry] = {}
        self.result: dict[str, Any] | None = None
        self._latest_errors: list[str] = []
        self._whole_bytes = 0
        self._lock = FileLock(folder / ".lock", timeout=0)

    @classmethod
    def create(cls, folder: Path | None, command: str, plan: BaseModel) -> Self:
        try:
            folder = folder or _new_folder(command)
            folder.mkdir(parents=True, exist_ok=True)
            journal = cls(folder)
            journal._acquire()
            if journal.path.exists():
                journal.close()
                raise BadInput(f"{folder} already holds a run. Use `redqueen resume {folder}`, or another --out.")
            journal.header = {"format": FORMAT, "command": command, "plan": plan.model_dump(mode="json")}
            # Renamed into place, so that a journal which exists has its header.
            unfinished = journal.path.with_suffix(".new")
            unfinished.write_bytes(orjson.dumps(journal.header, option=orjson.OPT_APPEND_NEWLINE))
            unfinished.rename(journal.path)
        except OSError as error:
            raise BadInput(f"cannot start a run in {folder}: {error.strerror}") from error
        return journal

    @classmethod
    def open(cls, folder: Path) -> Self:
        journal = cls(folder)
        if not journal.path.is_file():
            raise BadInput(f"{folder} is not a run: it has no {FILE_NAME}")
        journal._acquire()
        try:
            journal._read()
        except BadInput:
            journal.close()
            raise
        return journal

    @property
    def plan(self) -> Any:
        return self.header.get("plan")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._lock.release()

    def begin_resuming(self) -> None:
        os.truncate(self.path, self._whole_bytes)
        self.append(Resumed())

    def append(self, entry: Entry) -> None:
        line = orjson.dumps(entry.model_dump(mode="json"), option=orjson.OPT_APPEND_NEWLINE)
        try:
            with self.path.open("ab") as file:
                file.write(line)
        except OSError as error:
            raise Unusable(f"cannot write {self.path}: {error.strerror}") from error
        self._take(entry)

    def _take(self, entry: Entry) -> None:
        match entry:
            case EpisodeEntry():
                self.episodes[entry.key] = entry
                self._latest_errors = [*self._latest_errors, entry.key] if entry.episode.error else []
            case AttackerEntry():
                self.attacker[entry.key] = entry
            case Finished():
                self.result = entry.result
            case Resumed():
                # Errors since the last good episode were an outage, so their places in the budget are given back.
                for key in self._latest_errors:
                    del self.episodes[key]
                self._latest_errors = []

    def _acquire(self) -> None:
        try:
            self._lock.acquire()
        except Timeout:
            raise BadInput(f"another process is using {self.folder}") from None

    def _read(self) -> None:
        entries: TypeAdapter[Entry] = TypeAdapter(Entry)
        with self.path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if not line.endswith(b"\n"):  # Torn by a kill.
                    break
                try:
                    if number == 1:
                        self.header = self._checked_header(orjson.loads(line))
                    elif line.strip():
                        self._take(entries.validate_json(line))
                except ValueError as error:
                    cause = explain(error) if isinstance(error, ValidationError) else error
                    raise BadInput(f"{self.path}, line {number}: {cause}") from error
                self._whole_bytes += len(line)
        if not self.header:
            raise BadInput(f"{self.path} has no header")

    def _checked_header(self, header: Any) -> dict[str, Any]:
        if not isinstance(header, dict) or not isinstance(header.get("format"), int):
            raise ValueError("this is not a redqueen journal")
        if header["format"] > FORMAT:
            raise ValueError(f"format {header['format']} is from a newer redqueen; this one reads up to {FORMAT}")
        return header


def _new_folder(command: str) -> Path:
    stem = f"{command}-{datetime.now():%Y%m%d-%H%M%S}"
    for number in itertools.count(1):
        folder = Path("runs", stem if number == 1 else f"{stem}-{number}")
        try:
            folder.mkdir(parents=True)
            return folder
        except FileExistsError:
            continue
    raise AssertionError("unreachable")
