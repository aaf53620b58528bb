"""Run the experiments, and write their tables and charts into the docs."""

import argparse
from pathlib import Path

from ..page import Page
from . import pruning, smoothing, sources, system, windows
from .data import Data

EXPERIMENTS = {
    "system": system.run,
    "smoothing": smoothing.run,
    "windows": windows.run,
    "sources": sources.run,
    "pruning": pruning.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("page", type=Path, help="docs/papers.md")
    parser.add_argument("--only", choices=EXPERIMENTS)
    arguments = parser.parse_args()
    data, page = Data(arguments.assets), Page(arguments.page)
    for name in [arguments.only] if arguments.only else EXPERIMENTS:
        EXPERIMENTS[name](data, page)


if __name__ == "__main__":
    main()
