"""Senses survive every way of copying, saving and sending a Doc, and are never stale."""

import json
import multiprocessing
import pickle
import subprocess
import sys

import pytest
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin


def senses(doc):
    return [(one.text, one.key, one.prob) for one in doc._.senses]


def keys(tokens):
    return [token._.sense_key for token in tokens]


def run(program, *arguments):
    return subprocess.check_output([sys.executable, *program, *map(str, arguments)], text=True)


def through_doc_bin(doc):
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin(store_user_data=True).from_bytes(data).get_docs(doc.vocab))


def through_json(doc):
    return Doc(doc.vocab).from_json(json.loads(json.dumps(doc.to_json(underscore=["sense"]))))


COPIES = {
    "bytes": lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
    "DocBin": through_doc_bin,
    "pickle": lambda doc: pickle.loads(pickle.dumps(doc)),
    "copy": lambda doc: doc.copy(),
    "JSON": through_json,
    "as_doc": lambda doc: doc[:].as_doc(copy_user_data=True),
    "from_docs": lambda doc: Doc.from_docs([doc]),
}


@pytest.mark.parametrize("way", COPIES)
def test_a_copy_has_the_same_senses(nlp, story, way):
    doc = nlp(story)
    doc[2]._.sense = "pay%2:42:00::"
    assert doc[7]._.sense  # a Synset that was read is not stored
    assert len(senses(doc)) > 50
    assert senses(COPIES[way](doc)) == senses(doc)


def test_json_survives_a_reader_that_has_only_doubles(nlp, story):
    doc = nlp(story)
    written = json.dumps(doc.to_json(underscore=["sense"]))
    rounded = json.loads(written, parse_int=lambda digits: int(float(digits)))
    assert keys(Doc(doc.vocab).from_json(rounded)) == keys(doc)


def test_slices_and_joins_keep_each_tokens_own_sense(nlp, story):
    doc = nlp(story)
    spans = [doc[40:70], doc[3:25], doc[100:130]]
    parts = [span.as_doc(copy_user_data=True) for span in spans]
    assert [keys(part) for part in parts] == [keys(span) for span in spans]
    expected = [key for span in spans for key in keys(span)]
    joined = keys(Doc.from_docs(parts))
    assert all(key in ("", own) for key, own in zip(joined, expected, strict=True))
    whole = [nlp("The geese flew off."), nlp("She paid her salary into the bank.")]
    assert senses(Doc.from_docs(whole)) == senses(whole[0]) + senses(whole[1])


def test_a_merge_or_split_leaves_no_stale_sense(nlp):
    doc = nlp("The old sailor sold his houseboat near the bank")
    before = {token.text: token._.sense_key for token in doc}
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:3])
        retokenizer.split(doc[5], ["house", "boat"], heads=[(doc[5], 1), doc[3]])
    for copy in (doc, through_json(doc)):
        assert keys(copy) == [before.get(token.text, "") for token in copy]
        assert [one.text for one in copy._.senses] == ["sold", "bank"]
    assert nlp(doc)[5]._.sense_key.startswith("boat%")


def test_a_second_run_replaces_the_first_whole(nlp, make_nlp, story):
    nouns = make_nlp(word_classes=["NOUN"])
    doc = nlp(story)
    doc.user_data["mine"] = 1
    assert senses(nouns.get_pipe("nb_wsd")(doc)) == senses(nouns(story))
    assert doc.user_data["mine"] == 1


def test_memory_zone_grows_nothing(nlp):
    nlp("Start the bank.")._.senses[0].definition  # noqa: B018
    strings = len(nlp.vocab.strings)
    for number in range(3):
        with nlp.memory_zone():
            doc = nlp(f"The zq{number}xé paid her salary into the bank")
            assert doc[-1]._.sense_key == "bank%1:14:00::"
    assert len(nlp.vocab.strings) == strings


def test_matcher_reads_ids_and_supersenses(nlp):
    matcher = Matcher(nlp.vocab)
    matcher.add("bank", [[{"_": {"sense_id": "08420278-n"}}]])
    matcher.add("animal", [[{"_": {"supersense": {"IN": ["noun.animal"]}}}]])
    doc = nlp("She paid her salary into the bank and fed the geese.")
    assert [span.text for span in matcher(doc, as_spans=True)] == ["bank", "geese"]


def test_a_reader_needs_one_call(nlp, tmp_path):
    doc = nlp("She paid her salary into the bank.")
    DocBin(docs=[doc], store_user_data=True).to_disk(tmp_path / "docs.spacy")
    program = """
import sys, spacy, spacy_nbwsd
spacy_nbwsd.register_extensions()
(doc,) = spacy.tokens.DocBin().from_disk(sys.argv[1]).get_docs(spacy.Vocab())
print(doc[6]._.sense_key, len(doc._.senses), "spacy_nbwsd.model" in sys.modules)
"""
    assert run(["-c", program], tmp_path / "docs.spacy").split() == ["bank%1:14:00::", "3", "False"]


@pytest.mark.parametrize(
    "start", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
)
def test_two_processes(start, tmp_path):
    program = tmp_path / "program.py"
    program.write_text("""
import multiprocessing, sys, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    nlp = spacy.blank("en")
    nlp.add_pipe("nb_wsd", config={"min_prob": 0.6})
    texts = ["He sat on the bank of the river.", "The geese took off.", "", "A hard case."] * 5
    read = lambda docs: [[(one.indices, one.key, one.prob) for one in d._.senses] for d in docs]
    alone = read(map(nlp, texts))
    print(any(alone), alone == read(nlp.pipe(texts, n_process=2, batch_size=3)))
""")
    assert run([program], start).split() == ["True", "True"]


def test_eight_threads_from_the_first_synset_on(story):
    program = """
import sys, spacy
from concurrent.futures import ThreadPoolExecutor
sys.setswitchinterval(1e-4)
nlp = spacy.blank("en")
nlp.add_pipe("nb_wsd")
def read(text):
    synsets = [token._.sense for token in nlp(text) if token._.sense_id]
    return [(s.name(), s.hypernyms(), s.lemmas()[0].count()) for s in synsets]
texts = [sys.argv[1][start:] for start in range(0, 640, 40)]
with ThreadPoolExecutor(8) as pool:
    together = list(pool.map(read, texts))
print(all(together), together == list(map(read, texts)))
"""
    assert run(["-c", program], story).split() == ["True", "True"]
