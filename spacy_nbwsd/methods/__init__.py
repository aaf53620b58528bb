"""A method is a list of evidences and a rule to combine them. Each has a module named after it."""

from importlib import import_module
from pathlib import Path

from ..errors import SettingError
from .base import Method


def method_names() -> list[str]:
    modules = (path.stem for path in Path(__file__).parent.glob("[!_]*.py"))
    return sorted(name for name in modules if name != "base")


def find_method(name: str) -> type[Method]:
    """Import a method only now, so that no pipeline pays for one that it does not use."""
    if name not in method_names():
        raise SettingError(f"Unknown method {name!r}. The methods are {', '.join(method_names())}.")
    method: type[Method] = import_module(f"{__name__}.{name}").METHOD
    return method
