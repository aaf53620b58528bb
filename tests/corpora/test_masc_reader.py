import shutil
from pathlib import Path

import pytest

from spacy_nbwsd.corpora.formats import read_corpus
from spacy_nbwsd.errors import InputError

DOCUMENT = """<SimpleWsdDoc>
<word text="Owls" lemma="owl" pos="NOUN" sense="one" break_level="NO_BREAK"/>
<word text="/" break_level="NO_BREAK"/>
<word text="larks" lemma="lark" pos="NOUN" sense="unmapped" break_level="NO_BREAK"/>
<word text="." break_level="NO_BREAK"/>
<word text="Be" lemma="be" pos="VERB" sense="double" break_level="PARAGRAPH_BREAK"/>
<word text="up" lemma="up" pos="ADV" sense="two" break_level="SPACE_BREAK"/>
</SimpleWsdDoc>"""
MAP = "one\towl%1:05:00::\ntwo\tup%4:02:00::,up%4:02:01::\ndouble\tbe%2:42:00::;2:42:03::\n"


def test_only_tags_with_one_wordnet_key_are_kept(tmp_path: Path) -> None:
    root = tmp_path / "release"
    (root / "masc/blog").mkdir(parents=True)
    (root / "masc/blog/birds.xml").write_text(DOCUMENT)
    with pytest.raises(InputError, match=r"holds no manual_map\.txt"):
        list(read_corpus(Path(shutil.make_archive(str(root), "gztar", root))))

    (root / "manual_map.txt").write_text(MAP)
    (passage,) = read_corpus(Path(shutil.make_archive(str(root), "xztar", root)))
    assert (passage.id, passage.text) == ("blog/birds", "Owls/larks.\n\nBe up")
    assert [item[:4] for item in passage.instances] == [(((0, 4),), ("owl%1:05:00::",), "owl", "n")]
