"""Time a job on one core, find its peak memory, and print it as a row of a table."""

import gc
import time
import tracemalloc
from collections.abc import Callable
from typing import NamedTuple

_LEAST_SECONDS, _LEAST_RUNS, _MOST_RUNS = 2.5, 3, 40


class Measurement(NamedTuple):
    seconds: float
    megabytes: float | None


def measure(job: Callable[[], object], prepare: Callable[[], object] = tuple) -> Measurement:
    """The processor time of the fastest warm run, and the most that one more run allocates."""
    times: list[float] = []
    while len(times) < _LEAST_RUNS or (sum(times) < _LEAST_SECONDS and len(times) < _MOST_RUNS):
        prepare()
        gc.collect()
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    prepare()
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Measurement(min(times), peak / 1e6)


class Table:
    """Prints Markdown. Each row may name earlier ones to be compared with."""

    def __init__(self) -> None:
        self.speeds: dict[str, float] = {}

    def section(self, title: str, unit: str = "tokens/s") -> None:
        print(f"\n| {title} | {unit} | peak MB | compared |\n|---|--:|--:|---|", flush=True)

    def rate(self, name: str, found: Measurement, tokens: int, *versus: str) -> None:
        speed = tokens / found.seconds
        self._row(name, speed, f"{round(speed, -2):,.0f}", found, *versus)

    def latency(self, name: str, found: Measurement, calls: int = 1, *versus: str) -> None:
        speed = calls / found.seconds
        self._row(name, speed, f"{1000 / speed:,.2f}", found, *versus)

    def _row(self, name: str, speed: float, shown: str, found: Measurement, *versus: str) -> None:
        self.speeds[name] = speed
        ratio = "; ".join(f"{speed / self.speeds[other]:.2f} × {other}" for other in versus)
        memory = "" if found.megabytes is None else f"{found.megabytes:.0f}"
        print(f"| {name} | {shown} | {memory} | {ratio} |", flush=True)
