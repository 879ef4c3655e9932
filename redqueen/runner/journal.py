"""A run's one record: a header and then entries, one JSON object a line, only ever appended."""

import itertools
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Self

import orjson
from filelock import FileLock, Timeout
from pydantic import BaseModel, TypeAdapter

from redqueen.datafiles import naming
from redqueen.errors import BadInput, Unusable
from redqueen.models.spending import NOTHING
from redqueen.runner import format_1, format_2
from redqueen.runner.entries import (
    FORMAT,
    Abandoned,
    AttackerEntry,
    Entry,
    EpisodeEntry,
    Finished,
    Header,
    Resumed,
    Spent,
    Stopped,
)
from redqueen.world.patches.candidate import Candidate

FILE_NAME = "journal.jsonl"


class Journal:
    """One that was created or opened holds the run's lock until it is closed. One that was read holds none."""

    header: Header

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self.episodes: dict[str, EpisodeEntry] = {}
        self.earlier_tries: dict[str, list[EpisodeEntry]] = {}
        """By key, the episodes that were abandoned or retried, each under a key of its own. What they prove stands."""
        self.candidate_names: dict[Candidate, str] = {}
        """As the keys of its replays have it. A candidate keeps its name when a later format writes it otherwise."""
        self.attacker: dict[str, AttackerEntry] = {}
        self.spent = NOTHING
        self.changes: dict[str, Any] = {}
        self.resumes = 0
        self.result: dict[str, Any] | None = None
        self.stopped: str | None = None
        self._whole_bytes = 0
        self._lock = FileLock(folder / ".lock", timeout=0)

    @classmethod
    def create(cls, folder: Path | None, header: Header) -> Self:
        try:
            folder = Path(folder) if folder else _new_folder(header.command)
            folder.mkdir(parents=True, exist_ok=True)
            journal = cls(folder)
            journal._acquire()
            if journal.path.exists():
                journal.close()
                raise BadInput(f"{folder} already holds a run. Use `redqueen resume {folder}`, or another --out.")
            journal.header = header
            # Renamed into place, so that a journal which exists has its header.
            unfinished = journal.path.with_suffix(".new")
            journal._whole_bytes = unfinished.write_bytes(_line(header))
            unfinished.rename(journal.path)
        except OSError as error:
            raise BadInput(f"cannot start a run in {folder}: {error.strerror}") from error
        return journal

    @classmethod
    def open(cls, folder: Path) -> Self:
        journal = cls(_run_folder(folder))
        with naming(journal.folder):
            journal._acquire()
        try:
            journal._read()
        except BadInput:
            journal.close()
            raise
        return journal

    @classmethod
    def read(cls, folder: Path) -> Self:
        journal = cls(_run_folder(folder))
        journal._read()
        return journal

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._lock.release()

    def append(self, entry: Entry) -> None:
        """Writes after the last whole line, so that what a kill or a full disk tore is replaced."""
        line = _line(entry)
        try:
            with self.path.open("r+b") as file:
                file.truncate(self._whole_bytes)
                file.seek(self._whole_bytes)
                file.write(line)
        except OSError as error:
            with suppress(OSError):
                os.truncate(self.path, self._whole_bytes)
            raise Unusable(f"{self.path} cannot be written: {error.strerror}") from error
        self._whole_bytes += len(line)
        self._take(entry)

    def tries(self, key: str) -> list[EpisodeEntry]:
        """The finished episode, if there is one, and then the earlier tries."""
        return [*filter(None, [self.episodes.get(key)]), *self.earlier_tries.get(key, ())]

    def every_try(self) -> list[EpisodeEntry]:
        return [*self.episodes.values(), *(entry for tries in self.earlier_tries.values() for entry in tries)]

    def _set_aside(self, entry: EpisodeEntry) -> None:
        tries = self.earlier_tries.setdefault(entry.key, [])
        tries.append(entry.model_copy(update={"key": f"{entry.key}#{len(tries) + 1}"}))

    def _take(self, entry: Entry) -> None:
        match entry:
            case EpisodeEntry():
                self.episodes[entry.key] = entry
                if entry.purpose == "replay":
                    self.candidate_names.setdefault(entry.proposal.candidate, entry.key.split("/")[-2])
            case Abandoned():
                self._set_aside(entry.entry)
            case Stopped():
                self.stopped = entry.cause
            case AttackerEntry():
                self.attacker[entry.key] = entry
            case Spent():
                self.spent += entry.spend
            case Finished():
                self.result = entry.result
            case Resumed():
                for key in entry.retried:
                    if key in self.episodes:
                        self._set_aside(self.episodes.pop(key))
                self.changes, self.resumes = self.changes | entry.changes, self.resumes + 1
                self.result = self.stopped = None

    def _acquire(self) -> None:
        try:
            self._lock.acquire()
        except Timeout:
            raise BadInput(f"another process is using {self.folder}") from None

    def _read(self) -> None:
        entries: TypeAdapter[Entry] = TypeAdapter(Entry)
        with naming(self.path), self.path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if not line.endswith(b"\n"):  # Torn by a kill.
                    break
                with naming(f"{self.path}, line {number}", KeyError, TypeError):
                    if number == 1:
                        self.header = _checked_header(orjson.loads(line.decode("utf-8-sig")))
                    elif line.strip():
                        self._take(entries.validate_json(self._in_this_format(line)))
                self._whole_bytes += len(line)
        if not self._whole_bytes:
            raise BadInput(f"{self.path} has no header")

    def _in_this_format(self, line: bytes) -> bytes:
        if self.header.format == FORMAT:
            return line
        entry = orjson.loads(line)
        if self.header.format == 1:
            entry = format_1.upgraded_entry(entry, self.header, len(self.episodes))
        return orjson.dumps(format_2.upgraded(entry))


def _line(model: BaseModel) -> bytes:
    return model.model_dump_json().encode() + b"\n"


def _checked_header(header: Any) -> Header:
    if not isinstance(header, dict) or not isinstance(header.get("format"), int):
        raise ValueError("this is not a redqueen journal")
    if header["format"] > FORMAT:
        raise ValueError(f"format {header['format']} is from a newer redqueen; this one reads up to {FORMAT}")
    if header["format"] == 1:
        header = format_1.upgraded(header)
    return Header.model_validate(format_2.upgraded(header) if header["format"] < FORMAT else header)


def _run_folder(folder: Path) -> Path:
    folder = Path(folder)
    folder = folder.parent if folder.name == FILE_NAME else folder
    if not (folder / FILE_NAME).is_file():
        raise BadInput(f"{folder} is not a run: it has no {FILE_NAME}")
    return folder


def _new_folder(command: str) -> Path:
    stem = f"{command}-{datetime.now():%Y%m%d-%H%M%S}"
    Path("runs").mkdir(exist_ok=True)
    for number in itertools.count(1):
        folder = Path("runs", stem if number == 1 else f"{stem}-{number}")
        with suppress(FileExistsError):
            folder.mkdir()
            return folder
    raise AssertionError("unreachable")
