import json

import pytest

from spacy_nbwsd.cli import main

# Nothing in the first sentence tells the ten senses of the noun apart, and two of them are right.
CORPUS = """<corpus lang="en"><text id="d0"><sentence id="s0">
<wf lemma="a" pos="DET">A</wf> <instance id="t0" lemma="bank" pos="NOUN">bank</instance>
<wf lemma="." pos=".">.</wf></sentence><sentence id="s1">
<instance id="t1" lemma="bank" pos="NOUN">Bank</instance>
<wf lemma="accept" pos="VERB">accepts</wf> <wf lemma="deposit" pos="NOUN">deposits</wf>
</sentence></text></corpus>"""
GOLD = "t0 bank%1:17:01:: bank%1:17:00::\nt1 bank%1:14:00::\n"


@pytest.mark.parametrize(("options", "f1"), [([], 100), (["--split-ties"], 60)])
def test_a_tie_earns_its_share(tmp_path, options, f1):
    corpus, scores = tmp_path / "x.data.xml", tmp_path / "scores.json"
    corpus.write_text(CORPUS)
    (tmp_path / "x.gold.key.txt").write_text(GOLD)
    assert main(["evaluate", str(corpus), "--method=lesk", f"--scores={scores}", *options]) == 0
    assert json.loads(scores.read_text())["groups"]["all"]["f1"] == f1
