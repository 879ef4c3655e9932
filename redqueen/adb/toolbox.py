"""A folder with the `adb` program for one episode, and the variables that lead every kind of client to it."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def toolbox(port: int, serial: str) -> Iterator[dict[str, str]]:
    """The port is written into the program, since a client may start it with little of its own environment."""
    with TemporaryDirectory(prefix="redqueen-adb-") as home:
        adb = Path(home, "platform-tools", "adb")
        adb.parent.mkdir()
        command = shlex.join([sys.executable, "-I", "-S", str(Path(__file__).with_name("program.py")), str(port)])
        adb.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        adb.chmod(0o700)
        yield {
            "PATH": os.pathsep.join([str(adb.parent), os.environ.get("PATH", os.defpath)]),
            "ANDROID_SERIAL": serial,
            "ADB_SERVER_SOCKET": f"tcp:127.0.0.1:{port}",
            **dict.fromkeys(("ANDROID_ADB_SERVER_PORT", "ADB_SERVER_PORT"), str(port)),
            **dict.fromkeys(("ANDROID_ADB_SERVER_HOST", "ANDROID_ADB_SERVER_ADDRESS", "ADB_SERVER_HOST"), "127.0.0.1"),
            # Some clients look here before the PATH, and would find a real adb.
            **dict.fromkeys(("ANDROID_HOME", "ANDROID_SDK_ROOT"), home),
            **dict.fromkeys(("ADB_PATH", "ADBUTILS_ADB_PATH", "MIDSCENE_ADB_PATH"), str(adb)),
        }
