"""Spreading work over the machine's cores, with the same results as on one."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")
_FEWEST_TO_SPREAD = 24
_work: Callable[[Any], Any]


@contextmanager
def on_all_cores(work: Callable[[T], R], expected: int) -> Iterator[Callable[[Iterable[T]], Iterator[R]]]:
    """Gives a `map` of the work, which takes in all its items before it gives the first result.

    Workers are forked, so they start at once with all that is loaded, and a script needs no guard around its main
    code. That is safe only on Linux.
    """
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    if cores == 1 or expected < _FEWEST_TO_SPREAD or multiprocessing.current_process().daemon:
        yield lambda items: map(work, list(items))
        return
    pool = ProcessPoolExecutor(min(cores, expected // 8), multiprocessing.get_context("fork"), _start, (work,))
    try:
        yield partial(pool.map, _do)
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _do(item: Any) -> Any:
    return _work(item)
