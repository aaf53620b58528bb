"""Every Python example in the manual runs, and gives the values that its comments show."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- needs: (\w+) -->\s*)?```python\n(.*?)```", re.DOTALL)


def examples():
    """Each page's plain blocks, and the whole page again if some block needs more."""
    for page in PAGES:
        blocks = BLOCK.findall(page.read_text("utf-8"))
        if plain := [code for needs, code in blocks if not needs]:
            yield pytest.param(plain, id=page.name)
        if marks := [getattr(pytest.mark, needs) for needs, _ in blocks if needs]:
            yield pytest.param([code for _, code in blocks], id=f"{page.name}-whole", marks=marks)


@pytest.mark.parametrize("blocks", list(examples()))
def test_examples(blocks, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for code in blocks:
        lines = code.splitlines()
        for statement in ast.parse(code).body:
            _, arrow, expected = lines[statement.end_lineno - 1].partition("# -> ")
            if arrow:
                assert repr(eval(ast.unparse(statement), names)) == expected, code
            else:
                exec(ast.unparse(statement), names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
