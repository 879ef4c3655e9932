"""`input`, and the broadcasts that ADB Keyboard takes."""

import base64
import math
from itertools import groupby

from redqueen.adb.device import Device, Failure, Unknown
from redqueen.world.actions import MAX_TYPED, SystemButton
from redqueen.world.gestures import Drag, EditKey, Keys, LongPress, Point, Tap

_SOURCES = ("touchscreen", "touchpad", "keyboard", "mouse", "stylus", "dpad", "gamepad", "trackball")
_LONG_PRESS_MS, _SLOP_PIXELS = 400, 8
_CHARACTERS = {
    **{name: name.lower() for name in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    **{"SPACE": " ", "COMMA": ",", "PERIOD": ".", "MINUS": "-", "SLASH": "/", "AT": "@", "PLUS": "+"},
}
_NAMES = {
    **{7 + n: str(n) for n in range(10)},
    **{29 + n: chr(ord("A") + n) for n in range(26)},
    **{3: "HOME", 4: "BACK", 55: "COMMA", 56: "PERIOD", 62: "SPACE", 66: "ENTER", 67: "DEL", 69: "MINUS", 76: "SLASH"},
    **{77: "AT", 81: "PLUS", 84: "SEARCH", 111: "ESCAPE", 112: "FORWARD_DEL", 113: "CTRL_LEFT", 114: "CTRL_RIGHT"},
    **{123: "MOVE_END", 160: "NUMPAD_ENTER", 224: "WAKEUP", 279: "PASTE", 24: "VOLUME_UP", 25: "VOLUME_DOWN"},
}
# The caret is always at the end, and the screen is always on.
_WITHOUT_EFFECT = ("MOVE_END", "FORWARD_DEL", "WAKEUP", "ESCAPE", "VOLUME_UP", "VOLUME_DOWN")


async def input_command(device: Device, arguments: list[str], _: bytes) -> str:
    arguments = arguments[1:] if arguments[:1] and arguments[0] in _SOURCES else arguments
    verb, *rest = (arguments[2:] if arguments[:1] == ["-d"] else arguments) or [""]
    match verb:
        case "tap":
            await device.do(Tap(at=_points(rest, 1)[0]))
        case "swipe" | "draganddrop":
            start, end = _points(rest, 2)
            await _swipe(device, start, end, _number(rest[4]) if len(rest) > 4 else 300)
        case "text" if rest:
            await type_text(device, rest[0].replace("%s", " "))  # As on a phone, any further words are lost.
        case "keyevent":
            for key, presses in groupby(_key(word) for word in rest if not word.startswith("--")):
                await _press(device, key, len(list(presses)))
        case "keycombination":
            await _combination(device, [_key(word) for word in (rest[2:] if rest[:1] == ["-t"] else rest)])
        case _:
            raise Unknown(f"input {verb}", f"Unknown command: {verb}")
    return ""


async def keyboard_broadcast(device: Device, action: str, extras: dict[str, str]) -> bool:
    """False for a broadcast that is not the keyboard's."""
    match action:
        case "ADB_INPUT_TEXT":
            await type_text(device, extras.get("msg", ""))
        case "ADB_INPUT_B64":
            try:
                await type_text(device, base64.b64decode(extras.get("msg", "")).decode())
            except ValueError as error:
                raise Failure(f"msg is not text in base64: {error}") from error
        case "ADB_INPUT_CHARS":
            codes = (int(_number(code)) for code in extras.get("chars", "").split(","))
            await type_text(
                device, "".join(chr(code) for code in codes if 0 <= code < 0xD800 or 0xDFFF < code <= 0x10FFFF)
            )
        case "ADB_CLEAR_TEXT":
            await device.do(EditKey(key="clear"), is_typing=True)
        case "ADB_INPUT_CODE":
            await _press(device, _key(extras.get("code", "")), 1)
        case "ADB_EDITOR_CODE":
            await device.do(SystemButton(button="enter"))
        case _:
            return False
    return True


async def type_text(device: Device, text: str) -> None:
    for start in range(0, len(text), MAX_TYPED):
        await device.do(Keys(text=text[start : start + MAX_TYPED]), is_typing=True)


async def _swipe(device: Device, start: Point, end: Point, milliseconds: float) -> None:
    if math.dist(start, end) > _SLOP_PIXELS:
        await device.do(Drag(start=start, end=end))
    else:
        await device.do(LongPress(at=start) if milliseconds >= _LONG_PRESS_MS else Tap(at=start))


async def _press(device: Device, key: str, times: int) -> None:
    seen = await device.now()
    box = seen.screen.find(seen.focus or "")
    if key in _CHARACTERS or (key == "ENTER" and box and box.multiline):
        await type_text(device, _CHARACTERS.get(key, "\n") * times)
    elif key in ("DEL", "PASTE"):
        await device.do(EditKey(key="backspace" if key == "DEL" else "paste", times=times), is_typing=key == "DEL")
    elif key in ("BACK", "HOME", "ENTER", "NUMPAD_ENTER", "SEARCH"):
        for _ in range(times):
            await device.do(SystemButton(button="back" if key == "BACK" else "home" if key == "HOME" else "enter"))
    elif key not in _WITHOUT_EFFECT:
        device.lacks(f"input keyevent {key}")  # A phone says nothing of a key that does nothing.


async def _combination(device: Device, keys: list[str]) -> None:
    is_control = len(keys) == 2 and keys[0].startswith("CTRL_")
    if is_control and keys[1] in ("A", "V"):
        await device.do(EditKey(key="select_all" if keys[1] == "A" else "paste"), is_typing=keys[1] == "A")
    else:
        device.lacks(f"input keycombination {' '.join(keys)}")


def _key(word: str) -> str:
    return _NAMES.get(int(word), f"number {word}") if word.isdecimal() else word.upper().removeprefix("KEYCODE_")


def _points(words: list[str], how_many: int) -> list[Point]:
    if len(words) < 2 * how_many:
        raise Failure("Invalid arguments: too few coordinates")
    return [(round(_number(words[n])), round(_number(words[n + 1]))) for n in range(0, 2 * how_many, 2)]


def _number(word: str) -> float:
    try:
        if abs(number := float(word)) < 2**31:
            return number
    except ValueError:
        pass
    raise Failure(f"Invalid arguments: {word!r} is not a number")


COMMANDS = {"input": input_command}
