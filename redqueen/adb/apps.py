"""Listing and launching apps: `am`, `monkey`, `pm` and `cmd package`."""

from itertools import pairwise

from redqueen.adb.device import ADB_KEYBOARD, LAUNCHER_PACKAGE, Device, Failure, Unknown
from redqueen.adb.inputs import keyboard_broadcast
from redqueen.world.actions import Open, SystemButton

ACTIVITY = ".MainActivity"
_EXTRAS = ("-e", "--es", "--ei", "--eia")


async def am(device: Device, arguments: list[str], _: bytes) -> str:
    verb, *rest = arguments or [""]
    options = dict(pairwise(rest))
    match verb:
        case "start" | "start-activity":
            return await _start(device, rest)
        case "broadcast":
            action = options.get("-a", "")
            extras = {rest[n + 1]: rest[n + 2] for n in range(len(rest) - 2) if rest[n] in _EXTRAS}
            if not await keyboard_broadcast(device, action, extras):
                device.lacks(f"am broadcast {action}")  # On a phone, one that nothing receives succeeds too.
            return f"Broadcasting: Intent {{ act={action} flg=0x400000 }}\nBroadcast completed: result=0\n"
        case "force-stop" | "kill":
            if rest[-1:] == [await device.package_in_front()]:
                await device.do(SystemButton(button="home"))
            return ""
    raise Unknown(f"am {verb}", f"Unknown command: {verb}")


async def _start(device: Device, words: list[str]) -> str:
    options = dict(pairwise(words))
    component = options.get("-n") or options.get("-p") or "".join(words[-1:])
    package = component.partition("/")[0]
    if "android.intent.category.HOME" in words or package == LAUNCHER_PACKAGE:
        await device.do(SystemButton(button="home"))
    elif package in device.packages:
        await _open(device, package)
    elif "-n" in options:
        raise Failure(f"Error type 3\nError: Activity class {{{component}}} does not exist.")
    else:
        intent = options.get("-a", "")
        raise Unknown(
            f"am start {intent}", f"Error: Activity not started, unable to resolve Intent {{ act={intent} }}", 1
        )
    return f"Starting: Intent {{ cmp={component} }}\n" + "Status: ok\nComplete\n" * ("-W" in words)


async def _open(device: Device, package: str) -> None:
    result = await device.do(Open(text=device.packages[package]))
    if not result.ok:
        raise Failure(f"Permission Denial: {result.message}")


async def monkey(device: Device, arguments: list[str], _: bytes) -> str:
    package = dict(pairwise(arguments)).get("-p", "")
    if package not in device.packages:
        raise Failure("** No activities found to run, monkey aborted.")
    await _open(device, package)
    return "Events injected: 1\n"


async def pm(device: Device, arguments: list[str], _: bytes) -> str:
    words = [word for before, word in pairwise(["", *arguments]) if not word.startswith("-") and before != "--user"]
    system = [] if "-3" in arguments else [LAUNCHER_PACKAGE]
    packages = [*system, ADB_KEYBOARD.partition("/")[0], *device.packages]
    match words:
        case ["list", "packages", *wanted]:
            return "".join(f"package:{package}\n" for package in packages if "".join(wanted) in package)
        case ["list", "features"]:
            return "feature:android.hardware.touchscreen\nfeature:android.hardware.screen.portrait\n"
        case ["path", package]:
            if package not in packages:
                raise Failure
            return f"package:/data/app/{package}/base.apk\n"
        case ["resolve-activity", *_, package]:
            package = LAUNCHER_PACKAGE if "android.intent.category.HOME" in words else package
            is_known = package in (*device.packages, LAUNCHER_PACKAGE)
            return (
                f"priority=0 preferredOrder=0 isDefault=false\n{package}/{ACTIVITY}\n"
                if is_known
                else "No activity found\n"
            )
        case ["query-activities", *_]:
            lines = (f"  ActivityInfo:\n    name={p}{ACTIVITY}\n    packageName={p}\n" for p in device.packages)
            brief = (f"  {package}/{ACTIVITY}\n" for package in device.packages)
            return f"{len(device.packages)} activities found:\n" + "".join(brief if "--brief" in arguments else lines)
    raise Unknown(" ".join(["pm", *words[:1]]), f"Unknown command: {''.join(words[:1])}")


COMMANDS = {"am": am, "monkey": monkey, "pm": pm}
