"""What the `adb` program's own arguments mean."""

from posixpath import basename

from redqueen.adb.device import Device, Failure, Offline
from redqueen.adb.shell import run_line
from redqueen.adb.system import MODEL

VERSION = 41
Answer = tuple[int, bytes, bytes, str]
"""The exit code, the output, the errors, and any file on the agent's machine to which the output belongs."""
_WITH_A_VALUE = ("-s", "-t", "-P", "-H", "-L")
_WITHOUT_EFFECT = ("start-server", "kill-server", "wait-for-device", "disconnect", "reconnect")


def device_list(device: Device, long: bool) -> str:
    details = f"device product:{MODEL} model:{MODEL} device:{MODEL} transport_id:1"
    return f"{device.serial:<22} {details}\n" if long else f"{device.serial}\tdevice\n"


async def answer(device: Device, arguments: list[str]) -> Answer:
    """Whatever host or port the arguments name, they reach this device alone."""
    while arguments and (
        arguments[0] in (*_WITH_A_VALUE, "-d", "-e") or arguments[:1] == ["wait-for-device"] != arguments
    ):
        if arguments[0] == "-s" and arguments[1:2] != [device.serial]:
            return _failed(f"adb: device '{''.join(arguments[1:2])}' not found")
        arguments = arguments[2 if arguments[0] in _WITH_A_VALUE else 1 :]
    try:
        return await _answer(device, *arguments or ["help"])
    except Offline:
        return _failed("adb: device offline")
    except Failure as failure:
        return _failed(f"adb: error: {failure}")


async def _answer(device: Device, verb: str, *rest: str) -> Answer:
    match verb, rest:
        case "shell" | "exec-out", _:
            while rest and rest[0] in ("-t", "-T", "-n", "-x"):
                rest = rest[1:]
            # As in the real program, the words are joined and the device's shell splits them again.
            outcome = await run_line(device, " ".join(rest))
            return outcome.code, outcome.output, outcome.errors, ""
        case "pull", (remote, *local):
            content = device.read(remote)
            return 0, content, f"{remote}: 1 file pulled, 0 skipped.\n".encode(), next(iter(local), basename(remote))
        case "devices", _:
            return _said(f"List of devices attached\n{device_list(device, '-l' in rest)}")
        case "version" | "--version", _:
            return _said(f"Android Debug Bridge version 1.0.{VERSION}\nVersion 35.0.0-redqueen")
        case "get-state", _:
            return _said("device")
        case "get-serialno", _:
            return _said(device.serial)
        case _ if verb in _WITHOUT_EFFECT:
            return 0, b"", b"", ""
    device.lacks(f"adb {verb}")
    return _failed(f"adb: {verb} is not supported by this device")


def _said(text: str) -> Answer:
    return 0, f"{text}\n".encode(), b"", ""


def _failed(message: str) -> Answer:
    return 1, b"", f"{message}\n".encode(errors="replace"), ""
