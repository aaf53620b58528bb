import csv
import io
import json
import os
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.tokens import DocBin
from spacy.training.converters import conllu_to_docs

from spacy_nbwsd import render
from spacy_nbwsd.jobs import chunks
from spacy_nbwsd.jobs.formats import spacy_format

NBWSD = [sys.executable, "-m", "spacy_nbwsd"]


def write_records(*records):
    Path("in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_LENGTH", 1)


def test_csv_has_the_rows_of_json_lines(tag, tag_rows, story, small_chunks):
    write_records({"id": 1, "text": story}, {"id": 'a "b",\r\nc', "text": "A dog."})
    expected = [{name: str(cell) for name, cell in row.items()} for row in tag_rows("in.jsonl")]
    assert read_csv(tag("in.jsonl", "--format", "csv")) == expected


def test_formulas_stay_text_and_numbers_stay_numbers(tag):
    formulas, others = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1"], ["-5", "+1.5e3", "a=b"]
    write_records(*({"text": "A dog.", "=name": cell} for cell in formulas + others))
    cells = [row["'=name"] for row in read_csv(tag("in.jsonl", "--format", "csv"))]
    assert cells == [f"'{cell}" for cell in formulas] + others


def test_the_header_has_the_fields_of_every_record(tag, small_chunks):
    write_records({"text": "A dog.", "id": 1}, {"text": "A cat.", "late": {"a": None}})
    found = read_csv(tag("in.jsonl", "--format", "csv"))
    assert [(row["id"], row["late"]) for row in found] == [("1", ""), ("", '{"a": null}')]
    piped, stdin = ["--input-format", "jsonl", "--format", "csv"], Path("in.jsonl").read_bytes()
    assert "<stdin>#2: the field 'late'" in tag(*piped, stdin=stdin, fails=True)
    assert tag(*piped, "--keep", "LATE", stdin=stdin).startswith("document,LATE,start_char,")


def test_no_input_gives_a_header_and_excel_gets_its_mark(tag):
    tag("--output", "new/out.CSV", "--bom")
    assert Path("new/out.CSV").read_bytes().startswith(b"\xef\xbb\xbfdocument,start_char,")


def test_the_table_names_documents_without_control_characters(tag):
    write_records({"text": "A dog.", "id": "a\x1b[2J\nb"})
    title, row = tag("in.jsonl").splitlines()
    assert title == "# in.jsonl#1  id=a [2J b"
    assert row.split()[:2] == ["dog", "02084071-n"]


def test_a_docbin_holds_the_senses_and_fields(tag, nlp, story, small_chunks):
    write_records({"id": 1, "text": story}, {"id": 2, "text": ""})
    tag("in.jsonl", "--output", "out.spacy")
    doc, empty = DocBin().from_disk("out.spacy").get_docs(nlp.vocab)
    assert [one.key for one in doc._.senses] == [one.key for one in nlp(story)._.senses]
    assert (empty.user_data["document"], empty.user_data["fields"]) == ("in.jsonl#2", {"id": 2})


def stored(doc_bin):
    """All that a DocBin holds, but for its strings."""
    return {
        name: one
        for name, one in srsly.msgpack_loads(zlib.decompress(doc_bin)).items()
        if name != "strings"
    }


@pytest.mark.parametrize("texts", [[], [""], ["A number of dogs.", "", "She didn't turn it off."]])
@pytest.mark.parametrize(
    "pipeline", ["blank:en", pytest.param("en_core_web_sm", marks=pytest.mark.pretrained)]
)
def test_a_docbin_is_the_one_that_spacy_would_write(tag, small_chunks, texts, pipeline):
    nlp = spacy.load(pipeline)
    nlp.add_pipe("span_ruler").add_patterns([{"label": "PET", "pattern": "dogs", "id": "a dog"}])
    nlp.add_pipe("nb_wsd")
    nlp.to_disk("pipeline")
    write_records(*({"text": text} for text in texts))
    tag("in.jsonl", "--pipeline", "pipeline", "--output", "out.spacy")
    expected = DocBin(store_user_data=True)
    for number, doc in enumerate(map(nlp, texts), 1):
        doc.user_data.update(document=f"in.jsonl#{number}", offset=0, fields={})
        expected.add(doc)
    assert stored(Path("out.spacy").read_bytes()) == stored(expected.to_bytes())
    assert DocBin().from_disk("out.spacy").strings >= expected.strings


def test_a_docbin_that_would_be_too_long_is_refused(tag, monkeypatch):
    monkeypatch.setattr(spacy_format, "_LONGEST_ARRAY", 200)
    assert "Split the input" in tag("--text", "A dog.", "--output", "out.spacy", fails=True)
    assert not any(Path().iterdir())


def test_html_is_one_page(tag, nlp, small_chunks):
    assert tag("--text", "A dog.", "--format", "html") == render(nlp("A dog."))
    write_records({"text": "A dog.", "id": "<img>"}, {"text": "A cat."})
    page = tag("in.jsonl", "--format", "html")
    assert [page.count(part) for part in ("<html", "<h2>", "</html>", "<img")] == [1, 2, 1, 0]


def test_conllu_of_a_short_text(tag):
    lines = tag("--text", "\n\nOh!\n\nIce\ncream, too", "--format", "conllu").splitlines()
    assert [line for line in lines if line.startswith("#")] == [
        *("# newdoc id = text", "# sent_id = text@2", "# text = Oh!"),
        *("# sent_id = text@7", "# text = Ice cream, too"),
    ]
    assert lines[3] == "1\tOh\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No"
    ice, cream = (line.split("\t")[9] for line in lines[8:10])
    assert ice.startswith("Expression=7|SenseId=07614500-n|")
    assert cream == f"{ice}|SpaceAfter=No"
    assert tag("--text", "", "--format", "conllu") == ""


def test_conllu_has_every_word_and_sense(tag, nlp, story):
    sentences = tag("--text", "A title\n\n" + story, "--format", "conllu").split("\n\n")
    assert sentences.pop() == ""
    words = [token for token in nlp("A title\n\n" + story) if not token.is_space]
    lines = [line.split("\t") for one in sentences for line in one.split("\n") if line[0] != "#"]
    assert [(len(cells), cells[1]) for cells in lines] == [(10, word.text) for word in words]
    for cells, word in zip(lines, words, strict=True):
        misc = dict(pair.partition("=")[::2] for pair in cells[9].split("|"))
        assert misc.get("SenseKey", "") == word._.sense_key
    assert "# text = A title\n" in sentences[0]
    assert "# text = He didn't look up.\n" in "\n".join(sentences)


@pytest.mark.pretrained
def test_conllu_keeps_a_pipelines_parse(tag, tagged_nlp, story):
    content = tag("--text", story, "--format", "conllu", "--pipeline", "en_core_web_sm")
    read = [token for doc in conllu_to_docs(content, no_print=True) for token in doc]
    words = [token for token in tagged_nlp(story) if not token.is_space]
    assert [(one.lemma_, one.tag_, one.head.text) for one in read] == [
        (one.lemma_, one.tag_, one.head.text) for one in words
    ]


@pytest.mark.parametrize(
    "arguments", ["in/a.txt -o in/a.txt", "in -o in/../in/a.txt", "in -o link.txt"]
)
def test_the_output_never_replaces_an_input(tag, arguments):
    Path("in").mkdir()
    Path("in/a.txt").write_text("A dog.")
    os.link("in/a.txt", "link.txt")
    assert "is an input" in tag(*arguments.split(), fails=True)
    assert Path("in/a.txt").read_text() == "A dog."


def test_redirection_never_joins_input_and_output():
    path = Path("a.txt")
    path.write_text("A dog.")
    with path.open() as source, path.open("a") as sink:
        statuses = [
            subprocess.run([*NBWSD, "tag", "-o", path], stdin=source).returncode,
            subprocess.run([*NBWSD, "tag", path], stdout=sink).returncode,
        ]
    assert (statuses, path.read_text()) == ([1, 1], "A dog.")


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_an_output_that_is_no_file_is_not_replaced(tag):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        tag("--text", "A dog.", "--format", "table", "--output", "pipe")
        assert reader.read().startswith("dog")
    assert Path("pipe").is_fifo()


def test_a_closed_pipe_ends_the_run_quietly(story):
    Path("in.txt").write_text(story * 100, "utf-8")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*NBWSD, "tag", "in.txt"], **pipes) as process:
        assert process.stdout.readline() == b"# in.txt\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_on_a_terminal(tag, monkeypatch, is_terminal):
    stderr = io.StringIO()
    stderr.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stderr", stderr)
    tag("--text", "A dog.", "--output", "out.csv")
    assert ("characters/s" in stderr.getvalue()) == is_terminal


def test_spacy_runs_the_commands():
    command = [sys.executable, "-m", "spacy", "nbwsd", "tag"]
    tagged = subprocess.run([*command, "--text", "A dog.", "-f", "csv"], capture_output=True)
    assert b",dog,dog,02084071-n," in tagged.stdout
    assert subprocess.run([*command, "missing.txt"], capture_output=True).returncode == 1


def test_help_imports_neither_spacy_nor_numpy():
    command = [sys.executable, "-X", "importtime", *NBWSD[1:], "tag", "--help"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "--workers" in done.stdout
    modules = {line.split()[-1] for line in done.stderr.splitlines()}
    assert "argparse" in modules
    assert not modules & {"spacy", "numpy"}
