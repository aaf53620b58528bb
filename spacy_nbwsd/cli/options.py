"""The options that several commands have."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import SettingError
from ..jobs.sources import INPUT_FORMATS

_SETTINGS = ("method", "options", "model", "min_prob", "word_classes", "proper_names", "overrides")


def add_text_options(add: Callable[..., object]) -> None:
    """How to read untagged text."""
    add("--input-format", choices=INPUT_FORMATS, help="by default as each file's name says")
    add("--text-column", metavar="NAME", help="of JSON Lines or CSV; text by default")
    add("--encoding", default="utf-8", help="of the input; UTF-8 by default")


def add_model_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="DIR", help="the new model's folder"
    )


def model_output(arguments: argparse.Namespace) -> Path:
    folder: Path = arguments.output
    if folder.exists() and not folder.is_dir():
        raise SettingError(f"{folder} is a file, and a model is a folder. Name another output.")
    return folder


def add_model_options(parser: argparse.ArgumentParser, *, tags: bool = True) -> None:
    """`tags` adds the options that matter only to a command that tags text."""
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
    if not tags:
        return
    group.add_argument("--pipeline", metavar="NAME", help="a spaCy pipeline to run first")
    group.add_argument("--min-prob", type=float, metavar="P", help="give no sense below this")
    group.add_argument(
        "--word-classes", type=comma_list, metavar="LIST", help="some of NOUN,VERB,ADJ,ADV"
    )
    group.add_argument(
        "--proper-names",
        action=argparse.BooleanOptionalAction,
        help="whether names that WordNet has, such as Paris, get a sense; they do by default",
    )
    group.add_argument(
        "--override",
        dest="overrides",
        action="append",
        type=_name_and_value,
        metavar="LEMMA=SENSE",
        help="always give a lemma this sense; may be repeated",
    )


def component_config(arguments: argparse.Namespace) -> dict[str, Any]:
    """The settings that the user gave."""
    given = {name: getattr(arguments, name, None) for name in _SETTINGS}
    config: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    if "options" in config:
        config["options"] = dict(config["options"])
    for lemma, sense in config.pop("overrides", []):
        config.setdefault("overrides", {}).setdefault(lemma, []).append(sense)
    return config


def comma_list(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _name_and_value(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not {text!r}")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value
