"""Floors under the figures in the docs, a little below them."""

import json

import pytest

from spacy_nbwsd.cli import main

pytestmark = pytest.mark.corpora


@pytest.fixture
def score_all(data_dir, tmp_path):
    def score(*options):
        corpus, scores = data_dir / "raganato" / "ALL.data.xml", tmp_path / "scores.json"
        assert main(["evaluate", str(corpus), "--scores", str(scores), *options]) == 0
        return json.loads(scores.read_text())

    return score


def test_the_default_method(score_all):
    scores = score_all()
    assert round(scores["groups"]["all"]["first_sense"], 1) == 65.2
    assert scores["groups"]["all"]["f1"] >= 74.0
    assert scores["groups"]["first sense wrong"]["f1"] >= 35
    assert scores["calibration_error"] <= 0.04


@pytest.mark.pretrained
@pytest.mark.parametrize("pipeline", [[], ["--pipeline", "en_core_web_sm"]])
def test_raw_text(score_all, pipeline):
    assert score_all("--raw", *pipeline)["groups"]["all"]["recall"] >= 69.5
