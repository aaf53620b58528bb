import gzip
from pathlib import Path

import pytest

from spacy_nbwsd.corpora.formats import read_corpus
from spacy_nbwsd.corpora.passage import Passage
from spacy_nbwsd.errors import InputError

SAMPLE = """<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE corpus SYSTEM "lexical-sample.dtd">
<corpus><lexelt item="owl.n"><instance id="owl.1"><answer senseid="owl-0"/><context>
[head] Café news [/head] [p]
&bquo;<head>Owls</head>cost &pound;2&amp;frac12; [hi]each[/hi],&equo; he said [sadly].
</context></instance>
<instance id="owl.2"><context>
An <head>owl</head>-like bird is n't a barn - <head>owl</head> .
</context></instance></lexelt>
<lexelt item="let.v"><instance id="let.1"><context>
We <head sats="let_out.1:0">let</head> it <sat id="let_out.1:0">out</sat> .
</context></instance></lexelt></corpus>"""
SAMPLE_KEY = "owl owl.1 P owl%1:05:00::\nowl owl.2 U\nlet let.1 let_out%2:35:00::\n"


def write_sample(folder: Path, key: str = SAMPLE_KEY, data: str = SAMPLE) -> Path:
    (folder / "answers.key").write_text(key)
    path = folder / "sample.train.gz"
    path.write_bytes(gzip.compress(data.encode("latin-1")))
    return path


def labels(passage: Passage) -> list[tuple[object, ...]]:
    return [
        (
            [passage.text[slice(*span)] for span in item.spans],
            item.lemma,
            item.word_class,
            *item.keys,
        )
        for item in passage.instances
    ]


def test_a_lexical_sample_has_a_passage_for_each_instance(tmp_path: Path) -> None:
    assert [(item.text, *labels(item)) for item in read_corpus(write_sample(tmp_path))] == [
        (
            "Café news\n\n“Owls cost £2½ each,” he said [sadly].",
            (["Owls"], "owl", "n", "owl%1:05:00::"),
        ),
        ("An owl-like bird isn't a barn-owl.", (["owl"], "owl", "n")),
        ("We let it out.", (["let", "out"], "let_out", "v", "let_out%2:35:00::")),
    ]


def test_wordsmyth_numbers_need_their_map(tmp_path: Path) -> None:
    path = write_sample(tmp_path, SAMPLE_KEY.replace("let_out%2:35:00::", "11 12"))
    with pytest.raises(InputError, match="Wordsmyth"):
        list(read_corpus(path))
    (tmp_path / "verbs.mapping.xml").write_text(
        '<sense id="11" source="ws" wn="let%2:41:00::;let%2:32:00::" gloss="as in "let go"."/>\n'
        '<sense id="12" source="ws" gloss="no match"/>\n'
    )
    *_, last = read_corpus(path)
    assert last.instances[0].keys == ("let%2:41:00::", "let%2:32:00::", "12")


def test_a_missing_satellite_is_reported(tmp_path: Path) -> None:
    path = write_sample(tmp_path, data=SAMPLE.replace('<sat id="let_out', '<sat id="other'))
    with pytest.raises(InputError, match=r"gz:11: there is no <sat>"):
        list(read_corpus(path))


def test_rival_key_files_are_settled_by_name_or_by_the_caller(tmp_path: Path) -> None:
    path = write_sample(tmp_path)
    (tmp_path / "other.key").write_text("")
    with pytest.raises(InputError, match=r"found answers\.key, other\.key"):
        list(read_corpus(path))
    assert len(list(read_corpus(path, key_path=tmp_path / "answers.key"))) == 3
    (tmp_path / "answers.key").rename(tmp_path / "sample.train.key")
    assert len(list(read_corpus(path))) == 3


def test_all_words_loses_its_traces_and_unanswered_heads(tmp_path: Path) -> None:
    path = tmp_path / "words.xml"
    path.write_text(
        '<corpus><text id="d0">Who <head id="t0">said</head> *T*-1 0 it '
        '<head id="t1" sats="t2">flew</head> <sat id="t2">off</sat> <head id="t3">then</head> ? ?'
        "</text></corpus>"
    )
    (tmp_path / "key").write_text("d0 t0 U\nd0 t1 fly_off%2:38:00::\n")
    (passage,) = read_corpus(path)
    assert passage.text == "Who said it flew off then?"
    assert labels(passage) == [
        (["said"], "", ""),
        (["flew off"], "fly_off", "v", "fly_off%2:38:00::"),
    ]


def test_coarse_instances_carry_their_whole_cluster(tmp_path: Path) -> None:
    path = tmp_path / "coarse.xml"
    path.write_text(
        '<corpus><text id="d0"><sentence>\nTwo\n'
        '<instance id="t0" lemma="Night Owl" pos="n">night owls</instance>\n.\n'
        "</sentence></text></corpus>"
    )
    (tmp_path / "gold.key").write_text("d0 t0 night_owl%1:18:00:: owl%1:05:00:: !! lemma=x#n\n")
    (tmp_path / "fs_baseline.key").write_text("d0 t0 owl%1:05:00::\n")
    (passage,) = read_corpus(path)
    assert passage.text == "Two night owls."
    assert labels(passage) == [
        (["night owls"], "night_owl", "n", "night_owl%1:18:00::", "owl%1:05:00::")
    ]


@pytest.mark.parametrize(("given", "missing"), [('pos="n"', "lemma"), ('lemma="owl"', "pos")])
def test_a_coarse_instance_needs_its_lemma_and_class(tmp_path: Path, given, missing) -> None:
    path = tmp_path / "coarse.xml"
    instance = f'<instance id="t0" {given}>owls</instance>'
    path.write_text(f'<corpus><text id="d0"><sentence>{instance}</sentence></text></corpus>')
    (tmp_path / "gold.key").write_text("d0 t0 owl%1:05:00::\n")
    with pytest.raises(InputError, match=f"no {missing} attribute"):
        list(read_corpus(path, "semeval-coarse"))
