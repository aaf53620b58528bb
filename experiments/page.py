"""A docs page whose tables and charts are written by code, and whose prose is left alone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from spacy_nbwsd.arrays import Array
from spacy_nbwsd.whole_files import write_whole

Row = Sequence[str | int | float]

_FULL_COLOUR = 4  # points


class Page:
    def __init__(self, path: Path) -> None:
        self._path = path

    def table(self, name: str, header: Row, rows: Iterable[Row]) -> None:
        """Replace what stands between the comments `table: NAME` and `end`."""
        lines = [_line(header), "|---" * len(header) + "|", *map(_line, rows)]
        print(name, *lines, "", sep="\n", flush=True)
        start, end = f"<!-- table: {name} -->", "<!-- end -->"
        block = "\n".join([start, "", *lines, "", end])
        text, count = re.subn(
            f"(?s){start}.*?{end}", lambda _: block, self._path.read_text("utf-8")
        )
        if count != 1:
            raise SystemExit(f"{self._path} must have one place marked {start} ... {end}")
        write_whole(self._path, text.encode())

    @contextmanager
    def chart(self, name: str, width: float, height: float) -> Iterator[Figure]:
        figure = Figure((width, height), layout="constrained")
        yield figure
        path = self._path.parent / "images" / f"{name}.png"
        path.parent.mkdir(exist_ok=True)
        figure.savefig(path, dpi=110, metadata={"Software": None})


def draw_gains(axes: Axes, gains: Array, rows: Iterable[float], columns: Iterable[float]) -> None:
    """A grid of points gained (blue) or lost (red), each with its figure."""
    axes.imshow(
        gains, cmap="RdBu", vmin=-_FULL_COLOUR, vmax=_FULL_COLOUR, origin="lower", aspect="auto"
    )
    axes.set_yticks(range(gains.shape[0]), map(plain, rows))
    axes.set_xticks(range(gains.shape[1]), map(plain, columns))
    for (row, column), gain in np.ndenumerate(gains):
        colour = "white" if abs(gain) > 0.7 * _FULL_COLOUR else "black"
        axes.text(column, row, f"{gain:+.1f}", ha="center", va="center", size=8, color=colour)


def plain(number: float) -> str:
    return f"{number:,.10g}"


def with_gain(score: float, baseline: float) -> str:
    return f"{score:.1f} ({score - baseline:+.1f})"


def _line(cells: Row) -> str:
    def shown(cell: str | int | float) -> str:
        return cell if isinstance(cell, str) else format(cell, "," if type(cell) is int else ".1f")

    return f"| {' | '.join(map(shown, cells))} |"
