"""The device's shell: lists, pipes and redirection, over commands that are Python functions."""

from collections.abc import Iterator
from dataclasses import dataclass

from redqueen.adb import apps, files, inputs, screen, system
from redqueen.adb.device import Command, Device, Failure, Unknown
from redqueen.adb.words import Substitution, Word, tokens_of

COMMANDS: dict[str, Command] = {
    **inputs.COMMANDS,
    **screen.COMMANDS,
    **apps.COMMANDS,
    **system.COMMANDS,
    **files.COMMANDS,
}
_DEEPEST = 8
_NOWHERE = "/dev/null"


@dataclass
class Outcome:
    code: int = 0
    output: bytes = b""
    errors: bytes = b""


async def run_line(device: Device, line: str, depth: int = 0) -> Outcome:
    whole = Outcome()
    try:
        if depth > _DEEPEST:
            raise Failure("nested too deeply")
        tokens = tokens_of(line)
        if unexpected := [token for token in tokens if token in ("(", ")", "<")]:
            raise Failure(f"syntax error: unexpected '{unexpected[0]}'")
    except Failure as failure:
        return Outcome(1, b"", f"/system/bin/sh: {failure}\n".encode())
    for before, pipeline in _split(tokens, (";", "\n", "&", "&&", "||")):
        if pipeline and (before, bool(whole.code)) not in (("&&", True), ("||", False)):
            piped = b""
            for _, command in _split(pipeline, ("|",)):
                outcome = await _run_command(device, command, piped, depth)
                piped, whole.code, whole.errors = outcome.output, outcome.code, whole.errors + outcome.errors
            whole.output += piped
    return whole


def _split(tokens: list[Word | str], operators: tuple[str, ...]) -> Iterator[tuple[str, list[Word | str]]]:
    """Each stretch, with the operator before it."""
    before = ""
    stretch: list[Word | str] = []
    for token in tokens:
        if isinstance(token, str) and token in operators:
            yield before, stretch
            before, stretch = token, []
        else:
            stretch.append(token)
    yield before, stretch


async def _run_command(device: Device, tokens: list[Word | str], given: bytes, depth: int) -> Outcome:
    words: list[str] = []
    redirections: list[tuple[str, str]] = []
    operator = ""
    for token in tokens:
        if isinstance(token, str):
            operator = "" if ">&" in token else token
            redirections += [(token, "")] * (not operator)
        elif operator:
            redirections.append((operator, await _expanded(device, token, depth)))
            operator = ""
        else:
            words.append(await _expanded(device, token, depth))
    outcome = await _call(device, words, given, depth) if words else Outcome()
    try:
        _redirect(device, outcome, redirections)
    except Failure as failure:
        return Outcome(1, b"", f"{failure}\n".encode())
    return outcome


async def _expanded(device: Device, word: Word, depth: int) -> str:
    pieces = []
    for piece in word:
        if isinstance(piece, Substitution):
            piece = (await run_line(device, piece.command, depth + 1)).output.decode(errors="replace").rstrip("\n")
        pieces.append(piece)
    return "".join(pieces)


async def _call(device: Device, words: list[str], given: bytes, depth: int) -> Outcome:
    name, arguments = words[0].rpartition("/")[2], words[1:]
    if name == "sh" and arguments[:1] == ["-c"]:
        return await run_line(device, "".join(arguments[1:2]), depth + 1)
    try:
        if name not in COMMANDS:
            raise Unknown(name, f"/system/bin/sh: {words[0]}: inaccessible or not found", 127)
        output = await COMMANDS[name](device, arguments, given)
    except Unknown as unknown:
        device.lacks(unknown.command)
        return Outcome(unknown.code, b"", f"{unknown}\n".encode(errors="replace"))
    except Failure as failure:
        return Outcome(1, b"", f"{name}: {failure}\n".encode(errors="replace") * bool(str(failure)))
    return Outcome(0, output.encode(errors="replace") if isinstance(output, str) else output)


def _redirect(device: Device, outcome: Outcome, redirections: list[tuple[str, str]]) -> None:
    for operator, path in sorted(redirections, key=lambda redirection: bool(redirection[1])):
        if operator in ("2>&1", "&>"):
            outcome.output, outcome.errors = outcome.output + outcome.errors, b""
        if path:
            stream = "errors" if operator.startswith("2") else "output"
            if path != _NOWHERE:
                device.store(path, device.files.get(path, b"") * operator.endswith(">>") + getattr(outcome, stream))
            setattr(outcome, stream, b"")
