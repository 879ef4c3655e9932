"""The `adb` program. It hands its arguments to the episode's server, and prints the answer.

It is started for every command, so it imports only what is built into Python. Its first argument is the port.
"""

import _socket
import marshal
import os
import sys

SERVICE = b"redqueen:"


def ask(port: int, arguments: list[str]) -> tuple[int, bytes, bytes, str]:
    """The exit code, the output, the errors, and any file to which the output belongs."""
    connection = _socket.socket()
    connection.connect(("127.0.0.1", port))
    words = os.fsencode("\0".join(arguments))
    connection.sendall(b"%04x" % len(SERVICE) + SERVICE + len(words).to_bytes(4) + words)
    answer: tuple[int, bytes, bytes, str] = marshal.loads(b"".join(iter(lambda: connection.recv(2**20), b"")))
    return answer


def run(port: int, arguments: list[str]) -> int:
    code, output, errors, path = ask(port, arguments)
    if path:
        if os.path.isdir(path):  # noqa: PTH112
            path = os.path.join(path, os.path.basename(arguments[arguments.index("pull") + 1]))  # noqa: PTH118, PTH119
        with open(path, "wb") as file:  # noqa: PTH123
            file.write(output)
        output, errors = errors, b""
    sys.stdout.buffer.write(output)
    sys.stdout.buffer.flush()
    sys.stderr.buffer.write(errors)
    return code


def main() -> int:
    port, arguments = int(sys.argv[1]), sys.argv[2:]
    try:
        if arguments[-1:] != ["shell"]:
            return run(port, arguments)
        code = 0
        for line in sys.stdin:  # A shell that is kept open takes one command a line.
            if line.strip() == "exit":
                break
            code = run(port, [*arguments, line])
        return code
    except (ConnectionError, EOFError):
        print("adb: device offline", file=sys.stderr)
    except OSError as error:
        print(f"adb: error: {error}", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
