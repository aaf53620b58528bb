"""The options that stand for the component's settings, shared by the commands."""

import argparse
import json
from typing import Any


def add_model_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("model")
    group.add_argument("--method", help="full by default; a wrong name lists the others")
    group.add_argument(
        "--option",
        dest="options",
        action="append",
        type=_name_and_value,
        metavar="NAME=VALUE",
        help="an option of the method; may be repeated",
    )
    group.add_argument("--model", metavar="DIR", help="a trained model instead of the bundled one")
    group.add_argument("--pipeline", metavar="NAME", help="a spaCy pipeline to run first")
    group.add_argument("--min-prob", type=float, metavar="P", help="give no sense below this")


def component_config(arguments: argparse.Namespace) -> dict[str, Any]:
    """The settings that the user gave."""
    config = {name: getattr(arguments, name) for name in ("method", "model", "min_prob")}
    config["options"] = arguments.options and dict(arguments.options)
    return {name: value for name, value in config.items() if value is not None}


def _name_and_value(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not {text!r}")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value
