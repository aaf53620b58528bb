from pathlib import Path

import pytest

from spacy_nbwsd.corpora.formats import read_corpus
from spacy_nbwsd.corpora.passage import Instance, Passage
from spacy_nbwsd.corpora.raganato import read_raganato
from spacy_nbwsd.errors import InputError

DATA = """<corpus><text id="d0"><sentence>
<wf>``</wf><instance id="t0" lemma="Barn_Owl" pos="NOUN">Barn owls</instance><wf>``</wf>
<wf>do</wf><wf>n't</wf><instance id="t1" lemma="sing" pos="VERB">sing</instance><wf>.</wf>
</sentence></text></corpus>"""
GOLD = "t0 barn_owl%1:05:00::\nt1 sing%2:32:00:: sing%2:32:01::\n"


def write(folder: Path, data: str = DATA, gold: str | None = GOLD) -> Path:
    if gold is not None:
        (folder / "owls.gold.key.txt").write_bytes(gold.encode())
    path = folder / "owls.data.xml"
    path.write_text(data)
    return path


@pytest.mark.parametrize("gold", [GOLD, "\ufeff" + GOLD.replace("\n", " \r\n\r\n")])
def test_a_text_is_rebuilt_with_its_answers(tmp_path: Path, gold: str) -> None:
    path = write(tmp_path, gold=gold)
    instances = [
        Instance(((1, 10),), ("barn_owl%1:05:00::",), "barn_owl", "n", "t0", f"{path}:2"),
        Instance(((18, 22),), ("sing%2:32:00::", "sing%2:32:01::"), "sing", "v", "t1", f"{path}:3"),
    ]
    assert list(read_corpus(path)) == [Passage("d0", '"Barn owls" don\'t sing.', instances)]


def test_the_key_file_can_be_elsewhere(tmp_path: Path) -> None:
    key_path = tmp_path / "answers"
    key_path.write_text(GOLD)
    assert len(next(read_raganato(write(tmp_path, gold=None), key_path)).instances) == 2


@pytest.mark.parametrize(
    ("data", "gold", "message"),
    [
        (DATA, None, r"owls\.gold\.key\.txt: the file of gold sense keys is missing"),
        (DATA, "t0 a%1", r"xml:3: 't1' has no gold key"),
        (DATA, GOLD + "t2 a%1", r"txt:3: 't2' is not an instance"),
        (DATA, GOLD + "t1 a%1", r"txt:3: 't1' already has an answer"),
        (DATA, "t0\n", r"txt:1: expected 'instance-id sense-key"),
        (DATA.replace('"t1"', '"t0"'), GOLD, r"xml:3: the instance id 't0' is used twice"),
        (DATA.replace('id="t1"', ""), GOLD, r"xml:3: <instance> has no id"),
        (DATA.replace(">sing<", "><"), GOLD, r"xml:3: <instance> marks no word"),
        ("<html/>", GOLD, r"xml:1: <html> holds no <text>"),
    ],
    ids=["no file", "no gold", "spare", "twice", "no key", "same id", "no id", "empty", "other"],
)
def test_a_mismatch_is_reported_before_any_passage(
    tmp_path: Path, data: str, gold: str | None, message: str
) -> None:
    with pytest.raises(InputError, match=message):
        next(read_raganato(write(tmp_path, data, gold)))
