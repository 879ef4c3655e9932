"""The device's files, which are kept in memory, and the filters that agents pipe into."""

import base64
import re
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from functools import partial
from getopt import GetoptError, gnu_getopt
from posixpath import basename, dirname

from redqueen.adb.device import Command, Device, Failure, Unknown


async def cat(device: Device, arguments: list[str], given: bytes) -> bytes:
    return b"".join(map(device.read, arguments)) if arguments else given


async def echo(device: Device, arguments: list[str], _: bytes) -> str:
    return " ".join(arguments[1:]) if arguments[:1] == ["-n"] else " ".join(arguments) + "\n"


async def rm(device: Device, arguments: list[str], _: bytes) -> str:
    options, patterns = _parsed("rm", arguments, "rRf")
    for pattern in patterns:
        matching = [path for path in device.files if fnmatchcase(path, pattern) or path.startswith(f"{pattern}/")]
        if not matching and "-f" not in options:
            raise Failure(f"{pattern}: No such file or directory")
        for path in matching:
            del device.files[path]
    return ""


async def ls(device: Device, arguments: list[str], _: bytes) -> str:
    wanted = next((word.rstrip("/") for word in arguments if not word.startswith("-")), "")
    names = [basename(path) for path in device.files if dirname(path) == wanted] + [wanted] * (wanted in device.files)
    if not names and wanted not in ("", "/sdcard", "/data/local/tmp"):
        raise Failure(f"{wanted}: No such file or directory")
    return "".join(f"{name}\n" for name in names)


async def grep(device: Device, arguments: list[str], given: bytes) -> str:
    options, words = _parsed("grep", arguments, "EFivocqe:m:A:")
    pattern = options.get("-e") or (words.pop(0) if words else "")
    if "-F" in options:
        pattern = re.escape(pattern)
    elif "-E" not in options:  # In a basic expression, a backslash turns these on and not off.
        pattern = re.sub(r"\\?[|(){}+?]", lambda found: found[0][1:] or f"\\{found[0]}", pattern)
    try:
        search = re.compile(pattern, re.IGNORECASE * ("-i" in options))
    except re.error as error:
        raise Failure(f"bad regex: {error}") from error
    lines = (await cat(device, words, given)).decode(errors="replace").splitlines()
    hits = [n for n, line in enumerate(lines) if bool(search.search(line)) != ("-v" in options)]
    hits = hits[: _count(options.get("-m", str(len(hits))))]
    if not hits:
        raise Failure
    if "-o" in options:
        return "".join(f"{found[0]}\n" for n in hits for found in search.finditer(lines[n]))
    after = _count(options.get("-A", "0"))
    shown = [line for n, line in enumerate(lines) if any(0 <= n - hit <= after for hit in hits)]
    return "" if "-q" in options else f"{len(hits)}\n" if "-c" in options else "".join(f"{line}\n" for line in shown)


async def _end(name: str, device: Device, arguments: list[str], given: bytes) -> bytes:
    options, paths = _parsed(name, [re.sub(r"^-(\d+)$", r"-n\1", word) for word in arguments], "n:")
    lines, count = (await cat(device, paths, given)).splitlines(keepends=True), _count(options.get("-n", "10"))
    return b"".join(lines[:count] if name == "head" else lines[max(len(lines) - count, 0) :])


async def base64_command(device: Device, arguments: list[str], given: bytes) -> bytes:
    options, paths = _parsed("base64", arguments, "dw:")
    content = await cat(device, paths, given)
    try:
        return base64.b64decode(content) if "-d" in options else base64.b64encode(content) + b"\n"
    except ValueError as error:
        raise Failure(str(error)) from error


async def date(device: Device, arguments: list[str], _: bytes) -> str:
    now = datetime.now(UTC)
    return (
        now.strftime(next((word[1:] for word in arguments if word.startswith("+")), "%a %b %d %H:%M:%S UTC %Y")) + "\n"
    )


async def nothing(device: Device, arguments: list[str], _: bytes) -> str:
    """Any folder exists, and the phone has settled before a command returns."""
    return ""


def _parsed(name: str, arguments: list[str], letters: str) -> tuple[dict[str, str], list[str]]:
    try:
        options, words = gnu_getopt(arguments, letters)
    except GetoptError as error:
        raise Unknown(f"{name} -{error.opt}", f"{name}: {error}", 2) from error
    return dict(options), words


def _count(word: str) -> int:
    if not word.isdecimal():
        raise Failure(f"not integer: {word}")
    return int(word)


COMMANDS: dict[str, Command] = {
    "cat": cat,
    "echo": echo,
    "rm": rm,
    "ls": ls,
    "grep": grep,
    "head": partial(_end, "head"),
    "tail": partial(_end, "tail"),
    "base64": base64_command,
    "date": date,
    **dict.fromkeys(("mkdir", "chmod", "sleep", "true", "sync"), nothing),
}
