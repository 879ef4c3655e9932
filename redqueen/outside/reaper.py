"""A program that ends what a run's agents left running. It waits for its input to close, which even SIGKILL does.

Each line of the input is a process group's number, or its negative once that group is gone. The one argument is a
variable that every process of the run inherits, by which it knows those that left their group.
"""

import os
import signal
import sys
from contextlib import suppress


def main() -> None:
    groups: set[int] = set()
    for number in map(int, sys.stdin):
        groups = groups | {number} if number > 0 else groups - {-number}
    for group in groups:
        with suppress(OSError):
            os.killpg(group, signal.SIGKILL)

    import psutil  # Only now, so that the groups end first.

    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if sys.argv[1] in process.environ():
                process.kill()


if __name__ == "__main__":
    main()
