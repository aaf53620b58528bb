"""The manual's `nbwsd tag` lines."""

import re
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
TEXT = "The geese chased a dog."
COMMANDS = [
    command
    for page in ("command-line.md", "recipes.md")
    for command in re.findall(r"^nbwsd tag (.*)", (DOCS / page).read_text("utf-8"), re.MULTILINE)
    if "--output" in command and "--scheduler" not in command
]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_documented_command_writes_senses(tag, command):
    Path("corpus").mkdir()
    for name in ("novel.txt", "corpus/a.txt", "corpus/b.txt"):
        Path(name).write_text(TEXT)
    Path("reviews.csv").write_text(f"id,body\n1,{TEXT}\n")
    arguments = shlex.split(command.replace("--workers 2", "--workers 1"))  # workers start slowly
    tag(*arguments)
    output = Path(arguments[arguments.index("--output") + 1])
    files = [output / "a.txt.jsonl", output / "b.txt.jsonl"] if output.is_dir() else [output]
    assert all("02084071-n" in file.read_text("utf-8") for file in files)
