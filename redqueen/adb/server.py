"""An adb server on a private loopback port, which knows one device."""

import asyncio
import marshal
import re
import stat
import struct
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from redqueen.adb import client_commands, program
from redqueen.adb.client_commands import VERSION, device_list
from redqueen.adb.device import MOST_STORED_BYTES, Device, Failure, Offline
from redqueen.adb.shell import run_line

MOST_REQUEST_BYTES = 1_000_000
_CHUNK = 64 * 1024
_STDOUT, _STDERR, _EXIT = 1, 2, 3
_HOST_REQUEST = re.compile(
    r"host(?:-serial:(?P<serial>[^:]*)|-usb|-local|-transport-id:\d+)?:(?P<request>.*)", re.DOTALL
)
_TRANSPORT = re.compile(
    r"(?P<kind>transport|tport)(?:-any|-usb|-local|-id:\d+|:any|:usb|:local|(?::serial)?:(?P<serial>.*))"
)


@asynccontextmanager
async def serving(device: Device) -> AsyncIterator[int]:
    """Gives the port."""
    connections: set[asyncio.StreamWriter] = set()

    async def connected(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connections.add(writer)
        try:
            with suppress(ConnectionError, EOFError, ValueError, Offline):
                await _Connection(device, reader, writer).serve()
        finally:
            connections.discard(writer)
            writer.close()

    server = await asyncio.start_server(connected, "127.0.0.1", 0)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
        for writer in connections:
            writer.close()


class _Connection:
    def __init__(self, device: Device, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._device, self._reader, self._writer = device, reader, writer

    async def serve(self) -> None:
        """A client first chooses the device, and then asks it for one service."""
        try:
            while await self._handle((await self._read(int(await self._read(4), 16))).decode(errors="replace")):
                pass
        except Failure as failure:
            self._writer.write(b"FAIL" + _framed(str(failure)))
        await self._writer.drain()

    async def _handle(self, request: str) -> bool:
        """Whether another request follows."""
        if host := _HOST_REQUEST.fullmatch(request):
            return await self._host(host["request"], host["serial"])
        service, _, command = request.partition(":")
        if request.encode() == program.SERVICE:
            words = await self._read(int.from_bytes(await self._read(4)))
            arguments = words.decode(errors="replace").split("\0") if words else []
            self._writer.write(marshal.dumps(await client_commands.answer(self._device, arguments)))
        elif service.partition(",")[0] in ("shell", "exec"):
            self._writer.write(b"OKAY")
            await self._shell(command, "v2" in service.split(","))
        elif service == "sync":
            self._writer.write(b"OKAY")
            while await self._sync():
                await self._writer.drain()
        else:
            self._refuse(service)
        return False

    async def _host(self, request: str, serial: str | None) -> bool:
        device, transport = self._device, _TRANSPORT.fullmatch(request)
        if (serial := transport["serial"] if transport else serial) not in (None, device.serial):
            raise Failure(f"device '{serial}' not found")
        if transport:
            self._writer.write(b"OKAY" + struct.pack("<Q", 1) * (transport["kind"] == "tport"))
            return True
        answers = {
            "version": f"{VERSION:04x}",
            "get-state": "device",
            "get-serialno": device.serial,
            "get-devpath": "unknown",
            "list-forward": "",
            **dict.fromkeys(("features", "host-features"), "shell_v2,cmd"),
            **dict.fromkeys(("devices", "track-devices"), device_list(device, long=False)),
            **dict.fromkeys(("devices-l", "track-devices-l"), device_list(device, long=True)),
        }
        if request in answers:
            self._writer.write(b"OKAY" + _framed(answers[request]))
        elif request == "kill" or request.startswith("wait-for-"):
            self._writer.write(b"OKAY" * (1 + (request != "kill")))
        else:
            self._refuse(request.partition(":")[0])
        if request.startswith("track-"):  # The list never changes.
            await self._reader.read(1)
        return False

    async def _shell(self, command: str, in_packets: bool) -> None:
        if not (command or in_packets):  # A shell that is kept open takes one command a line.
            while (line := await self._reader.readline()).strip() != b"exit" and line:
                await self._shell(line.decode(errors="replace"), in_packets)
                await self._writer.drain()
            return
        outcome = await run_line(self._device, command)
        if not in_packets:
            self._writer.write(outcome.output + outcome.errors)
            return
        for kind, content in ((_STDOUT, outcome.output), (_STDERR, outcome.errors), (_EXIT, bytes([outcome.code]))):
            for start in range(0, len(content), _CHUNK):
                self._writer.write(struct.pack("<BI", kind, len(chunk := content[start : start + _CHUNK])) + chunk)

    async def _sync(self) -> bool:
        verb, length = struct.unpack("<4sI", await self._read(8))
        path, files = (await self._read(length)).decode(errors="replace"), self._device.files
        try:
            if verb == b"STAT":
                is_folder = path.rstrip("/") in ("", "/sdcard", "/data/local/tmp")
                mode = stat.S_IFREG | 0o660 if path in files else (stat.S_IFDIR | 0o770) * is_folder
                self._writer.write(
                    struct.pack("<4sIII", verb, mode, len(files.get(path, b"")), int(time.time()) * bool(mode))
                )
            elif verb == b"RECV":
                content = self._device.read(path)
                for start in range(0, len(content), _CHUNK):
                    self._writer.write(_sync_packet(b"DATA", content[start : start + _CHUNK]))
                self._writer.write(_sync_packet(b"DONE"))
            elif verb == b"SEND":
                self._device.store(path.rpartition(",")[0], await self._sent_file())
                self._writer.write(_sync_packet(b"OKAY"))
            elif verb != b"QUIT":
                self._refuse(f"sync {verb.decode(errors='replace')}")
        except Failure as failure:
            self._writer.write(_sync_packet(b"FAIL", str(failure).encode()))
            return False
        return bool(verb != b"QUIT")

    async def _sent_file(self) -> bytes:
        content = bytearray()
        while (header := struct.unpack("<4sI", await self._read(8)))[0] == b"DATA":
            content += await self._read(header[1])
            if len(content) > MOST_STORED_BYTES:
                raise Failure("No space left on device")
        return bytes(content)

    async def _read(self, length: int) -> bytes:
        if length > MOST_REQUEST_BYTES:
            raise Failure(f"a request may have at most {MOST_REQUEST_BYTES:,} bytes")
        return await self._reader.readexactly(length)

    def _refuse(self, service: str) -> None:
        self._device.lacks(f"adb {service}")
        raise Failure(f"{service[:100]} is not supported by this device")


def _framed(text: str) -> bytes:
    content = text.encode()[:0xFFFF]
    return b"%04x" % len(content) + content


def _sync_packet(verb: bytes, content: bytes = b"") -> bytes:
    return struct.pack("<4sI", verb, len(content)) + content
