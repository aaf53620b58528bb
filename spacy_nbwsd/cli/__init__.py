"""The `nbwsd` command. A command's module imports spaCy only when it runs, so --help is quick."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from pkgutil import iter_modules

from ..errors import NbWsdError
from . import commands


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("nbwsd", description="WordNet senses for English text.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for _, name, _ in iter_modules(commands.__path__):
        module = import_module(f"{commands.__name__}.{name}")
        command = subparsers.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    parsed = parser.parse_args(arguments)
    if isinstance(sys.stdout, TextIOWrapper):  # whose encoding may lack a character of the text
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        parsed.run(parsed)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would flush into the pipe on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    except (NbWsdError, OSError) as error:
        print(f"nbwsd: {error}", file=sys.stderr)
        return 1
    return 0
