import shutil
from pathlib import Path

import pytest

from spacy_nbwsd.corpora.formats import read_corpus
from spacy_nbwsd.corpora.passage import Passage
from spacy_nbwsd.errors import InputError

DOCUMENT = """<contextfile><context><p><s>
<wf pos="NNP" lemma="person" wnsn="1" lexsn="1:03:00::" pn="person">Ann_Lee</wf>
<wf pos="VB" rdf="let_out" lemma="let_out" wnsn="1" lexsn="2:35:00::">let</wf>
<wf pos="JJ" lemma="several" wnsn="1" lexsn="5:00:00:some(a):00">several</wf>
<wf pos="NN" lemma="owl" wnsn="0;1" lexsn="1:18:00::;1:05:00::">owls</wf>
<wf pos="RB" dc="-3">out</wf><punc>.</punc></s></p>
<p><s><wf pos="PRP">She</wf><wf pos="VBD" ot="notag">had</wf>
<wf pos="VB" rdf="shut_in" lemma="shut_in" wnsn="1" lexsn="2:35:00::">shut</wf>
<wf pos="PRP">them</wf><wf pos="IN">in</wf><wf pos="RB" ot="foreignword">gratis</wf>
<wf pos="RB" lemma="once" wnsn="0" lexsn="4:02:09::">once</wf><punc>.</punc>
</s></p></context></contextfile>"""


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    for part, name in [("brown1", "br-x01"), ("brownv", "br-x02")]:
        tagfiles = tmp_path / "semcor" / part / "tagfiles"
        tagfiles.mkdir(parents=True)
        (tagfiles / f"{name}.xml").write_text(DOCUMENT)
    return tmp_path / "semcor"


@pytest.fixture
def passage(folder: Path) -> Passage:
    return next(read_corpus(folder))


def test_instances_cover_split_expressions_marked_or_not(passage: Passage) -> None:
    assert passage.text == "Ann Lee let several owls out.\n\nShe had shut them in gratis once."
    assert [
        ([passage.text[start:end] for start, end in item.spans], item.keys, item.word_class)
        for item in passage.instances
    ] == [
        (["let", "out"], ("let_out%2:35:00::",), "v"),
        (["several"], ("several%5:00:00:some:00",), "a"),
        (["owls"], ("owl%1:05:00::",), "n"),
        (["shut", "in"], ("shut_in%2:35:00::",), "v"),
    ]


def test_every_other_token_is_a_word(passage: Passage) -> None:
    assert [(passage.text[word.start : word.end], *word[2:]) for word in passage.words] == [
        ("Ann Lee", "NNP", "name"),
        (".", "", "untagged"),
        ("She", "PRP", "untagged"),
        ("had", "VBD", "untagged"),
        ("them", "PRP", "untagged"),
        ("gratis", "RB", "senseless"),
        ("once", "RB", "senseless"),
        (".", "", "untagged"),
    ]


def test_zip_folder_and_single_file_agree(folder: Path) -> None:
    def summary(path: Path) -> list[tuple[str, bool, str]]:
        return [(item.id, item.fully_tagged, item.text) for item in read_corpus(path)]

    expected = summary(folder)
    assert [item[:2] for item in expected] == [("br-x01", True), ("br-x02", False)]
    assert summary(Path(shutil.make_archive(str(folder), "zip", folder))) == expected
    assert summary(folder / "brown1/tagfiles/br-x01.xml") == expected[:1]


def test_other_folders_and_damaged_zips_are_refused(tmp_path: Path) -> None:
    with pytest.raises(InputError, match="holds no SemCor documents"):
        list(read_corpus(tmp_path))
    (tmp_path / "a.zip").write_text("not a zip")
    with pytest.raises(InputError, match=r"a\.zip: cannot be read"):
        list(read_corpus(tmp_path / "a.zip"))
