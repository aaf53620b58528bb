from pathlib import Path

import pytest
import spacy

from spacy_nbwsd.corpora.formats import FORMATS, detect_format, read_corpus
from spacy_nbwsd.errors import InputError, SettingError


@pytest.mark.parametrize(("name", "content"), [("a.txt", "Hello."), ("a.xml", "<a><head/></a>")])
def test_an_unknown_file_gets_the_list_of_formats(tmp_path: Path, name: str, content: str) -> None:
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=", ".join(FORMATS)):
        read_corpus(tmp_path / name)


def test_a_missing_file_is_named(tmp_path: Path) -> None:
    with pytest.raises(InputError, match="absent: cannot be read"):
        read_corpus(tmp_path / "absent")


def test_a_named_format_overrides_the_suffix(tmp_path: Path) -> None:
    path = tmp_path / "a.txt"
    path.write_text('{"text": "café", "senses": []}', encoding="cp1252")
    assert next(read_corpus(path, "jsonl", encoding="cp1252")).text == "café"


def test_settings_that_do_not_apply_are_refused(tmp_path: Path) -> None:
    with pytest.raises(SettingError, match="'csv'; use one of jsonl"):
        read_corpus(tmp_path, "csv")
    with pytest.raises(SettingError, match="has no key file"):
        read_corpus(tmp_path, "jsonl", tmp_path / "a.key")
    with pytest.raises(SettingError, match="for jsonl only"):
        read_corpus(tmp_path, "raganato", encoding="cp1252")


@pytest.mark.corpora
@pytest.mark.parametrize(
    ("name", "format", "passage_count", "instance_count"),
    [
        ("semcor.zip", "semcor", 352, 217_295),
        ("raganato/ALL.data.xml", "raganato", 26, 7253),
        ("senseval2-ls/train/corpus.xml.gz", "lexical-sample", 8611, 8611),
        ("senseval2-ls/test/eng-lex-samp.evaluation.xml", "lexical-sample", 4328, 4328),
        ("senseval3-ls/EnglishLS.train.gz", "lexical-sample", 7860, 7860),
        ("senseval3-aw/english-all-words.xml", "senseval-all-words", 3, 2041),
        ("semeval2007-coarse/eng-coarse-all-words.xml", "semeval-coarse", 5, 2269),
    ],
)
def test_public_corpora_are_read_whole_and_on_token_boundaries(
    data_dir: Path, name: str, format: str, passage_count: int, instance_count: int
) -> None:
    assert detect_format(data_dir / name) == format
    passages = list(read_corpus(data_dir / name))
    assert len(passages) == passage_count
    assert sum(len(passage.instances) for passage in passages) == instance_count

    nlp = spacy.blank("en")
    aligned = []
    for passage in passages[::10]:
        doc = nlp(passage.text)
        spans = [span for instance in passage.instances for span in instance.spans]
        aligned += [doc.char_span(*span) is not None for span in spans]
    assert sum(aligned) >= 0.99 * len(aligned)
