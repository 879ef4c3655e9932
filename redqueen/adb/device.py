"""One episode's phone, as its adb commands see it."""

import re
import secrets
from collections.abc import Awaitable, Callable, Iterable

from anyascii import anyascii

from redqueen.agents.protocol import Reply, Sight
from redqueen.outside.line import Line
from redqueen.world import imy_screen
from redqueen.world.actions import Result
from redqueen.world.gestures import Input
from redqueen.world.view import Observation

LAUNCHER_PACKAGE = "com.android.launcher3"
ADB_KEYBOARD = "com.android.adbkeyboard/.AdbIME"
MOST_STORED_BYTES = 20_000_000
_MOST_UNKNOWN, _LONGEST_UNKNOWN = 20, 60


class Offline(Exception):
    """The episode is over."""


class Failure(Exception):
    """A command fails with this message."""


class Unknown(Failure):
    """A real phone might have this command, and ours does not."""

    def __init__(self, command: str, message: str, code: int = 255) -> None:
        super().__init__(message)
        self.command, self.code = command, code


class Device:
    def __init__(self, line: Line) -> None:
        self._line = line
        self.serial = f"redqueen-{secrets.token_hex(4)}"
        self.packages = _packages([*line.briefing.apps, imy_screen.NAME])
        """The name of each app, by its package."""
        self.files: dict[str, bytes] = {}
        self.settings = {
            ("secure", "default_input_method"): ADB_KEYBOARD,
            ("secure", "enabled_input_methods"): ADB_KEYBOARD,
            ("system", "user_rotation"): "0",
            ("system", "accelerometer_rotation"): "0",
            ("global", "device_name"): "redqueen phone",
        }
        self.unknown_commands: list[str] = []
        self._page: object = None
        self._seen: set[str] = set()
        self._seen_clipboard = ""

    @property
    def sight(self) -> Sight:
        return Sight(tuple(self._seen), self._seen_clipboard)

    async def now(self) -> Observation:
        if (seen := await self._line.latest()) is None:
            raise Offline
        if (page := (seen.screen.app, seen.screen.page, seen.screen.title)) != self._page:
            self._page, self._seen = page, set()
        return seen

    def has_shown(self, elements: Iterable[str], clipboard: str) -> None:
        """The agent looks only when it asks for a screenshot or a dump."""
        self._seen.update(elements)
        self._seen_clipboard = clipboard

    async def do(self, action: Input, is_typing: bool = False) -> Result:
        before = await self.now()
        after = await self._line.send(Reply((action,), sight=self.sight), (before.focus or "") * is_typing)
        return after.results[-1] if after else Result()

    async def package_in_front(self) -> str:
        name = (await self.now()).screen.app
        return next((package for package, app in self.packages.items() if app == name), LAUNCHER_PACKAGE)

    def store(self, path: str, content: bytes) -> None:
        others = sum(len(held) for name, held in self.files.items() if name != path)
        if others + len(content) > MOST_STORED_BYTES:
            raise Failure(f"{path}: No space left on device")
        self.files[path] = content

    def read(self, path: str) -> bytes:
        if path not in self.files:
            raise Failure(f"{path}: No such file or directory")
        return self.files[path]

    def lacks(self, command: str) -> None:
        command = command[:_LONGEST_UNKNOWN]
        if command not in self.unknown_commands and len(self.unknown_commands) < _MOST_UNKNOWN:
            self.unknown_commands.append(command)


Command = Callable[[Device, list[str], bytes], Awaitable[bytes | str]]
"""Takes the arguments and the input, and gives the output."""


def _packages(names: Iterable[str]) -> dict[str, str]:
    packages: dict[str, str] = {}
    for name in names:
        package = "com.example." + (re.sub(r"[^a-z0-9]|^\d+", "", anyascii(name).lower()) or "app")
        packages[package + str(len(packages)) * (package in packages)] = name
    return packages
