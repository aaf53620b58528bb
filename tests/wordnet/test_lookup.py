import pickle
import zipfile

import nltk
import pytest
from nltk.corpus.reader.wordnet import Synset, WordNetCorpusReader

from spacy_nbwsd import UnknownSenseError, synset
from spacy_nbwsd.wordnet.inventory import inventory
from spacy_nbwsd.wordnet.lookup import find_sense, synset_object
from spacy_nbwsd.wordnet.records import ARCHIVE


@pytest.mark.parametrize(
    "reference",
    [
        "08420278-n",
        "wn:08420278n",
        "bank%1:14:00::",
        " Bank%1:14:00:: ",
        "depository_financial_institution.n.01",
        "bank.n.02",
    ],
)
def test_every_kind_of_reference_finds_the_synset(reference):
    assert synset(reference).name() == "depository_financial_institution.n.01"


def test_ili_ids():
    assert [synset(ili).name() for ili in ("i1", "i35545", "i46360")] == [
        "able.a.01",
        "entity.n.01",
        "dog.n.01",
    ]


def test_satellites_answer_to_both_letters():
    assert synset("02187465-a") == synset("02187465-s")
    assert synset("02187465-a").pos() == "s"


@pytest.mark.parametrize(
    "reference", ["", "bank", "08420279-n", "bank%1:99:00::", "i117660", "bank.n.99", "x%", 5, None]
)
def test_a_bad_reference_is_named(reference):
    with pytest.raises(UnknownSenseError, match="not a sense of WordNet"):
        synset(reference)


def test_a_synset_takes_the_lemma_of_the_written_form():
    keys = inventory().keys
    assert keys[find_sense("08420278-n", "banks")] == "bank%1:14:00::"
    assert keys[find_sense("08420278-n")] == "depository_financial_institution%1:14:00::"


def test_synsets_pickle_and_walk_the_graph():
    bank = synset("bank%1:14:00::")
    assert isinstance(bank, Synset)
    assert pickle.loads(pickle.dumps(bank.hypernyms())) == [synset("financial_institution.n.01")]
    assert bank.lemmas()[1].count() == 20


@pytest.mark.filterwarnings("ignore:The multilingual")
def test_synsets_and_records_equal_those_of_the_stock_reader(tmp_path, monkeypatch):
    zipfile.ZipFile(ARCHIVE).extractall(tmp_path)
    for file in tmp_path.iterdir():
        file.chmod(0o600)
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    monkeypatch.setattr(WordNetCorpusReader, "map_wn", lambda self: None)
    stock, wordnet = WordNetCorpusReader(str(tmp_path), None), inventory()
    for number in range(0, len(wordnet.synset_types), 211):
        ours, record = synset_object(number), wordnet.record(number)
        theirs = stock.synset_from_pos_and_offset(ours.pos(), ours.offset())
        assert ours == theirs
        assert hash(ours) == hash(theirs)
        assert (record.definition, record.lemmas) == (theirs.definition(), theirs.lemma_names())
        assert wordnet.supersense(number) == theirs.lexname()
        keys = {wordnet.keys[sense] for sense in wordnet.senses_of_synset(number)}
        assert keys <= {lemma.key() for lemma in theirs.lemmas()}
