"""Find a column or field by the name that a user gave, in any letter case."""

from collections.abc import Collection

from ..errors import InputError


def find_column(wanted: str, names: Collection[str]) -> str | None:
    if wanted in names:
        return wanted
    return next((name for name in names if name.strip().lower() == wanted.lower()), None)


def require_column(wanted: str, names: Collection[str], subject: str) -> str:
    name = find_column(wanted, names)
    if name is None:
        raise InputError(
            f"{subject} has no column {wanted!r}, only {list(names)!s:.200}. "
            "--text-column names the one with the text, and --keep those to carry through."
        )
    return name
