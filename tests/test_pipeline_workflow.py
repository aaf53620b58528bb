"""The workflow "pipeline" of project.yml, through spaCy's own commands."""

import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
import spacy
from spacy.cli import app
from typer.testing import CliRunner

ROOT = Path(__file__).parent.parent
TEXT, DEVICE = "Something is wrong with my mouse", "mouse%1:06:00::"


def run_spacy(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(ROOT / "project.yml", folder)
    for name in ("configs", "examples"):
        shutil.copytree(ROOT / name, folder / name)
    # The last step, "package", downloads its build tools.
    for step in ("convert", "train-pipeline", "evaluate-pipeline"):
        run_spacy("project", "run", step, folder)
    return folder


def test_training_helps_and_is_scored(project, nlp):
    scores = json.loads((project / "metrics" / "pipeline.json").read_text())
    untrained = nlp.evaluate(list(spacy.training.Corpus(project / "corpus" / "dev.spacy")(nlp)))
    for name in ("sense_p", "sense_r", "sense_f"):
        assert scores[name] > untrained[name] + 0.3


def test_assemble_builds_the_same_pipeline(project):
    run_spacy("project", "run", "assemble", project)
    trained, assembled = (
        spacy.load(project / "training" / name)(TEXT) for name in ("model-best", "assembled")
    )
    assert assembled[-1]._.sense_key == DEVICE
    assert assembled.user_data == trained.user_data


def test_assemble_without_a_corpus_keeps_the_bundled_model(tmp_path, nlp, story):
    run_spacy("assemble", ROOT / "configs" / "wsd.cfg", tmp_path)
    assembled = spacy.load(tmp_path)
    assert assembled.pipe_factories == {"wsd": "nb_wsd"}
    assert assembled(story).user_data == nlp(story).user_data


@pytest.mark.network
def test_the_wheel_needs_us_and_loads_in_a_clean_environment(project, tmp_path):
    run_spacy("project", "run", "pipeline", project)
    (wheel,) = project.glob("packages/*/dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        metadata = archive.read("en_wsd-0.1.0.dist-info/METADATA").decode()
    assert "Requires-Dist: spacy-nbwsd" in metadata.replace("_", "-")

    source, wheels = tmp_path / "source", tmp_path / "wheels"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "assets", "build", "*-info"))
    pip = [sys.executable, "-m", "pip", "-q"]
    subprocess.run([*pip, "wheel", "--no-deps", "-w", wheels, source], check=True)
    venv.create(tmp_path / "env")
    python = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
    install = ["--python", python, "install", "--no-compile", wheel, *wheels.glob("*.whl")]
    subprocess.run([*pip, *install], check=True)
    program = f"import spacy; print(spacy.load('en_wsd')({TEXT!r})[-1]._.sense_key)"
    printed = subprocess.check_output([python, "-I", "-c", program], cwd=tmp_path, text=True)
    assert printed.strip() == DEVICE
