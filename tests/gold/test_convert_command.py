import json

import pytest
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_nbwsd import register_extensions
from spacy_nbwsd.cli import main
from spacy_nbwsd.gold.labels import read_labels

BANK, SHORE, GIVE_UP = "bank%1:14:00::", "bank%1:17:01::", "give_up%2:42:00::"


def record(text, *labels):
    senses = [{"start": start, "end": end, "sense": sense} for start, end, sense in labels]
    return {"text": text, "senses": senses}


@pytest.fixture
def convert(tmp_path):
    def run(corpus):
        if isinstance(corpus, list):
            lines = "\n".join(map(json.dumps, corpus))
            (corpus := tmp_path / "my.jsonl").write_text(lines)
        output = tmp_path / "out.spacy"
        if main(["convert", str(corpus), "--output", str(output)]):
            return None
        register_extensions()
        return list(DocBin().from_disk(output).get_docs(Vocab()))

    return run


def labels(docs):
    return [(one.text, one.key) for doc in docs for one in doc._.senses]


def test_words_expressions_and_ids(convert):
    split = {"text": "I gave it up.", "senses": [{"spans": [[2, 6], [10, 12]], "sense": GIVE_UP}]}
    docs = convert(
        [
            record("Two automobiles.", (4, 15, "02958343-n")),
            record("The post\noffice.", (4, 15, "post_office%1:14:01::")),
            record("Nothing is labelled."),
            split,
        ]
    )
    assert docs[2].text == "Nothing is labelled."
    assert labels(docs) == [
        ("automobiles", "automobile%1:06:00::"),
        ("post office", "post_office%1:14:01::"),
        ("gave up", GIVE_UP),
    ]


def test_every_acceptable_sense_is_kept(convert):
    (doc,) = convert([record("A bank, a bank.", (2, 6, [BANK, SHORE]), (10, 14, BANK))])
    assert [len(label.synsets) for label in read_labels(doc)] == [2, 1]


def test_each_bad_label_is_reported_with_its_line_and_counted(convert, tmp_path, capsys):
    docs = convert(
        [
            record("The bank.", (4, 8, "bank%1:99:00::")),
            record("The bank.", (4, 7, BANK)),
            record("The bank.", (0, 3, BANK)),
            record("The bank.", (4, 8, BANK), (4, 8, SHORE)),
            record("The bank.", (4, 8, "U")),
            record("The bank.", (4, 8, ["99999999-n", SHORE])),
        ]
    )
    assert labels(docs) == [("bank", BANK), ("bank", SHORE)]
    causes = [
        "sense not in WordNet 3.0",
        "span off token boundaries",
        "sense of another word",
        "overlaps an earlier label",
        "no sense given",
        "kept without a sense that is not in WordNet 3.0",
    ]
    printed = capsys.readouterr()
    assert [line.split(": ")[:2] for line in printed.err.splitlines()] == [
        [f"{tmp_path / 'my.jsonl'}:{line}", cause] for line, cause in enumerate(causes, 1)
    ]
    counts = [f"  1 {cause}" for cause in causes]
    assert printed.out.splitlines()[:-1] == ["Labels: 2 kept, 5 left out.", *counts]


@pytest.mark.parametrize(
    ("word", "sense"),
    [("went", "go%2:38:00::"), ("Mice", "mouse%1:05:00::"), ("cafés", "cafe%1:06:00::")],
)
def test_an_irregular_spelling_is_not_taken_for_another_word(convert, word, sense):
    assert labels(convert([record(word, (0, len(word), sense))])) == [(word, sense)]


@pytest.mark.parametrize("records", [[], [record("No label.")], [record("A", (0, 1, BANK)), 7]])
def test_a_useless_corpus_leaves_the_earlier_output(convert, tmp_path, capsys, records):
    (tmp_path / "out.spacy").write_text("earlier")
    assert convert(records) is None
    assert "my.jsonl" in capsys.readouterr().err.splitlines()[-1]
    assert (tmp_path / "out.spacy").read_text() == "earlier"


def test_the_output_cannot_be_the_corpus(tmp_path, capsys):
    (corpus := tmp_path / "my.jsonl").write_text("mine")
    assert main(["convert", str(corpus), "--output", str(corpus)]) == 1
    assert "must name a .spacy file" in capsys.readouterr().err
    assert corpus.read_text() == "mine"


@pytest.mark.parametrize("corpus", ["out.spacy", "."])
def test_the_output_cannot_be_a_doc_bin_of_the_corpus(convert, tmp_path, capsys, corpus):
    assert convert([record("A bank.", (2, 6, BANK))])
    assert convert(tmp_path / corpus) is None
    assert "part of the corpus" in capsys.readouterr().err


def test_a_damaged_doc_bin_is_named(convert, tmp_path, capsys):
    (tmp_path / "bad.spacy").write_bytes(DocBin().to_bytes()[:-5])
    assert convert(tmp_path / "bad.spacy") is None
    assert "bad.spacy: is damaged" in capsys.readouterr().err


XML = {
    "x.data.xml": """<corpus><text id="d"><sentence id="s"><wf lemma="the" pos="DET">The</wf>
        <instance id="t" lemma="bank" pos="NOUN">bank</instance></sentence></text></corpus>""",
    "sample.xml": """<corpus><lexelt item="bank.n"><instance id="t">
        <context>The <head>bank</head> shut.</context></instance></lexelt></corpus>""",
    "semcor.xml": """<contextfile><context><p><s><wf pos="DT">The</wf>
        <wf pos="NN" lemma="bank" wnsn="2" lexsn="1:14:00::">bank</wf>
        <wf pos="VB" lemma="shut" wnsn="0" lexsn="2:99:00::">shut</wf>
        </s></p></context></contextfile>""",
}


@pytest.mark.parametrize("name", XML)
def test_xml_corpora(convert, tmp_path, capsys, name):
    (tmp_path / "x.gold.key.txt").write_text(f"t {BANK}")
    (tmp_path / "sample.key").write_text(f"bank t {BANK}")
    (tmp_path / name).write_text(XML[name])
    assert labels(convert(tmp_path / name)) == [("bank", BANK)]
    obsolete = "semcor.xml:3: sense not in WordNet 3.0: 'shut'"
    assert (obsolete in capsys.readouterr().err) == (name == "semcor.xml")


@pytest.mark.corpora
def test_all_of_raganato_survives(convert, data_dir):
    assert len(labels(convert(data_dir / "raganato" / "ALL.data.xml"))) == 7253
