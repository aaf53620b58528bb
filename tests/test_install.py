"""The package as users get it: built, installed and run outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.mark.network
def test_the_wheel_works_alone(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "assets", "build", "*-info"))
    pip = [sys.executable, "-m", "pip", "-q"]
    subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, source], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 65e6
    names = {Path(name).name for name in zipfile.ZipFile(wheel).namelist()}
    assert {"LICENSE", "wordnet.txt", "semcor.txt", "vectors.txt", "top_level.txt"} <= names

    subprocess.run([*pip, "install", "--no-deps", "--target", site, wheel], check=True)
    program = """
import spacy
nlp = spacy.blank("en")
nlp.add_pipe("nb_wsd")
import spacy_nbwsd
print(spacy_nbwsd.__file__, nlp("She paid her salary into the bank.")[6]._.sense.name())
"""
    environment = {**os.environ, "PYTHONPATH": str(site), "HOME": str(tmp_path), "NLTK_DATA": ""}
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=site, env=environment)
    assert printed.decode().split() == [
        str(site / "spacy_nbwsd" / "__init__.py"),
        "depository_financial_institution.n.01",
    ]
