import json

import numpy as np
import pytest

from spacy_nbwsd.cli import main
from spacy_nbwsd.evaluation.measures import Score, calibration_error

CORPUS = """<corpus lang="en"><text id="one.d0"><sentence id="one.d0.s0">
<wf lemma="she" pos="PRON">She</wf>
<instance id="one.d0.s0.t0" lemma="pay" pos="VERB">paid</instance>
<wf lemma="she" pos="PRON">her</wf> <wf lemma="salary" pos="NOUN">salary</wf>
<wf lemma="into" pos="ADP">into</wf> <wf lemma="the" pos="DET">the</wf>
<instance id="one.d0.s0.t1" lemma="bank" pos="NOUN">bank</instance>
</sentence></text><text id="two.d0"><sentence id="two.d0.s0">
<instance id="two.d0.s0.t0" lemma="zorblat" pos="NOUN">Zorblats</instance>
</sentence></text></corpus>"""
GOLD = "one.d0.s0.t0 pay%2:40:00::\none.d0.s0.t1 bank%1:14:00::\ntwo.d0.s0.t0 dog%1:05:00::\n"


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "x.gold.key.txt").write_text(GOLD)
    (tmp_path / "x.data.xml").write_text(CORPUS)
    return tmp_path / "x.data.xml"


def test_scores_and_predictions(corpus, tmp_path, capsys):
    answers, scores = tmp_path / "out.key", tmp_path / "out.json"
    arguments = ["evaluate", corpus, "--predictions", answers, "--scores", scores]
    assert main(list(map(str, arguments))) == 0
    assert answers.read_text().splitlines() == GOLD.splitlines()[:2]
    groups = json.loads(scores.read_text())["groups"]
    assert groups["all"] == {"instances": 3, "f1": 80.0, "first_sense": 40.0}
    assert [groups[name]["f1"] for name in ("VERB", "one", "two")] == [100, 100, 0]
    assert groups["first sense wrong"]["instances"] == 2
    assert "unanswered: 1" in capsys.readouterr().out


def test_raw_text_counts_an_unanswered_instance_as_wrong(corpus, capsys):
    assert main(["evaluate", str(corpus), "--raw"]) == 0
    assert capsys.readouterr().out.splitlines()[1].split() == ["all", "3", "66.7", "33.3"]


def test_predictions_never_replace_the_gold_keys(corpus, capsys):
    gold = corpus.with_name("x.gold.key.txt")
    assert main(["evaluate", str(corpus), "--predictions", str(gold)]) == 1
    assert gold.read_text() == GOLD
    assert "part of the corpus" in capsys.readouterr().err


def test_measures():
    assert Score(instances=4, answered=2, right=1).f1 == pytest.approx(1 / 3)
    probabilities, is_right = np.array([0.95, 0.95, 0.55, 0.55]), np.array([1, 1, 0, 0], bool)
    assert calibration_error(probabilities, is_right) == pytest.approx(0.3)
