"""Share work among local processes or a Dask cluster. Each is a `map` that keeps the order."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any

from ..errors import NbWsdError, SettingError
from .job import Map

# The matrices are small, and BLAS threads would only fight the other workers for the cores.
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_TASKS_FOR_WORKER = 4
_TASKS_FOR_CLUSTER = 10_000


@contextmanager
def local_workers(count: int) -> Iterator[Map]:
    if count == 1:
        yield map
        return
    limits = {name: "1" for name in _THREAD_LIMITS if name not in os.environ}
    os.environ.update(limits)  # BLAS reads them as it loads, before any code of ours runs there
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield partial(_map_in_order, pool, count * _TASKS_FOR_WORKER)
    except BrokenExecutor as error:
        raise NbWsdError("A worker was killed, perhaps for lack of memory.") from error
    finally:
        pool.shutdown(cancel_futures=True)
        for name in limits:
            del os.environ[name]


@contextmanager
def cluster_workers(address: str) -> Iterator[Map]:
    try:
        dask = import_module("distributed")
    except ImportError:
        raise SettingError("--scheduler needs Dask: install the extra spacy-nbwsd[dask].") from None
    try:
        client = dask.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SettingError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            yield partial(_map_in_order, client.get_executor(pure=False), _TASKS_FOR_CLUSTER)
        except (dask.KilledWorker, CancelledError) as error:
            raise NbWsdError(f"The cluster gave up; a second run will go on: {error}") from error


def _map_in_order(
    executor: Executor, most_waiting: int, function: Callable[[Any], Any], items: Iterable[Any]
) -> Iterator[Any]:
    """`Executor.map` would read all the items first."""
    waiting: deque[Future[Any]] = deque()
    for item in items:
        waiting.append(executor.submit(function, item))
        while waiting and (len(waiting) >= most_waiting or waiting[0].done()):
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
