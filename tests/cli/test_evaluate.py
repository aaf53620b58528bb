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


def evaluate(*arguments):
    return main(["evaluate", *map(str, arguments)])


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "x.gold.key.txt").write_text(GOLD)
    (tmp_path / "x.data.xml").write_text(CORPUS)
    return tmp_path / "x.data.xml"


def test_scores_and_predictions(corpus, tmp_path, capsys):
    answers, scores = tmp_path / "out.key", tmp_path / "out.json"
    assert evaluate(corpus, "--predictions", answers, "--scores", scores) == 0
    assert answers.read_text().splitlines() == GOLD.splitlines()[:2]
    groups = json.loads(scores.read_text())["groups"]
    assert groups["all"] == {"instances": 3, "f1": 80.0, "first_sense": 40.0}
    assert [groups[name]["f1"] for name in ("VERB", "one", "two")] == [100, 100, 0]
    assert groups["first sense wrong"]["instances"] == 2
    assert "unanswered: 1" in capsys.readouterr().out


def test_raw_text_counts_an_unanswered_instance_as_wrong(corpus, capsys):
    assert evaluate(corpus, "--raw") == 0
    assert capsys.readouterr().out.splitlines()[1].split() == ["all", "3", "66.7", "33.3"]


def test_predictions_never_replace_the_gold_keys(corpus, capsys):
    gold = corpus.with_name("x.gold.key.txt")
    assert evaluate(corpus, "--predictions", gold) == 1
    assert gold.read_text() == GOLD
    assert "part of the corpus" in capsys.readouterr().err


def test_predictions_replace_earlier_ones_but_no_senseval_key(corpus, tmp_path, capsys):
    earlier, gold = tmp_path / "answers.key", tmp_path / "sample.key"
    earlier.write_text("earlier")
    assert evaluate(corpus, "--predictions", earlier) == 0
    assert earlier.read_text().startswith("one.d0.s0.t0 ")
    (tmp_path / "sample.xml").write_text(
        '<corpus><lexelt item="bank.n"><instance id="t">'
        "<context>The <head>bank</head> shut.</context></instance></lexelt></corpus>"
    )
    gold.write_text("bank t bank%1:14:00::")
    assert evaluate(tmp_path / "sample.xml", "--predictions", gold) == 1
    assert gold.read_text() == "bank t bank%1:14:00::"
    assert "part of the corpus" in capsys.readouterr().err


def test_two_outputs_need_two_files(corpus, tmp_path, capsys):
    assert evaluate(corpus, "--predictions", tmp_path / "out", "--scores", tmp_path / "out") == 1
    assert "a file each" in capsys.readouterr().err


def test_a_synset_id_implies_the_lemma_of_the_labelled_word(tmp_path):
    # The synset's first lemma is "book".
    label = {"start": 11, "end": 18, "sense": "02870092-n"}
    record = json.dumps({"text": "The café's volumes.", "senses": [label]}, ensure_ascii=False)
    own, answers = tmp_path / "own.txt", tmp_path / "out.key"
    own.write_text(record, "cp1252")
    assert evaluate(own, "--format=jsonl", "--encoding=cp1252", "--predictions", answers) == 0
    assert answers.read_text().startswith("1.t0 volume%1:")


@pytest.mark.parametrize("options", [[], ["--raw"]])
def test_a_converted_corpus_scores_like_its_source(tmp_path, capsys, options):
    labels = [
        {"spans": [[3, 7], [11, 15]], "sense": "shut_down%2:41:00::"},
        {"start": 23, "end": 27, "sense": ["bank%1:06:01::", "bank%1:14:00::", "bank%1:17:01::"]},
    ]
    source, converted = tmp_path / "own.jsonl", tmp_path / "own.spacy"
    source.write_text(json.dumps({"text": "We shut it down at the bank.", "senses": labels}))
    assert evaluate(source, *options) == 0
    report = capsys.readouterr().out
    assert report.splitlines()[1].split()[:3] == ["all", "2", "100.0"]
    assert main(["convert", str(source), "--output", str(converted)]) == 0
    assert evaluate(converted, *options) == 0
    assert capsys.readouterr().out.endswith(report)


def test_measures():
    assert Score(instances=4, answered=2, right=1).f1 == pytest.approx(1 / 3)
    probabilities, is_right = np.array([0.95, 0.95, 0.55, 0.55]), np.array([1, 1, 0, 0], bool)
    assert calibration_error(probabilities, is_right) == pytest.approx(0.3)
