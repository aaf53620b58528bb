import json
import subprocess
import sys
from copy import copy
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_softmax
from spacy.tokens import DocBin
from spacy.training import Corpus, Example

from spacy_nbwsd import InputError, SettingError
from spacy_nbwsd.cli import main
from spacy_nbwsd.evidence.collocations import TEMPLATES
from spacy_nbwsd.evidence.word_vectors import WordVectors
from spacy_nbwsd.gold.labels import write_label
from spacy_nbwsd.model import Model
from spacy_nbwsd.store import read_model
from spacy_nbwsd.training.adapting.adaptation import adapt
from spacy_nbwsd.training.adapting.softmax import fit_softmax
from spacy_nbwsd.wordnet.lookup import find_sense

ROOT = Path(__file__).parents[2]
TRAIN = ROOT / "examples" / "senses" / "train.jsonl"
DEVICE, RODENT = "mouse%1:06:00::", "mouse%1:05:00::"
UNSEEN = "Something is wrong with my mouse"


def answers(nlp, text):
    return [(one.text, one.key, one.prob) for one in nlp(text)._.senses]


def last_sense(nlp, text=UNSEEN):
    return nlp(text)[-1]._.sense_key


def gold(nlp, text, *keys, indices=None):
    doc = nlp.make_doc(text)
    write_label(doc, indices or [len(doc) - 1], list(map(find_sense, keys)))
    return doc


def examples(nlp, docs):
    return lambda: [Example(nlp.make_doc(doc.text), doc) for doc in docs]


def train(*arguments):
    return main(["train", *map(str, arguments)])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("model")
    assert train(TRAIN, "--output", path) == 0
    return path


@pytest.fixture(scope="module")
def adapted(make_nlp, folder):
    return make_nlp(model=str(folder))


def test_a_few_examples_change_the_answer_in_a_new_sentence(nlp, adapted, folder, capsys):
    assert (last_sense(nlp), last_sense(adapted)) == (RODENT, DEVICE)
    assert last_sense(adapted, "The hungry cat and the owl hunted rats and a mouse") == RODENT
    assert main(["tag", "--text", UNSEEN, "--model", str(folder)]) == 0
    assert "electronic device" in capsys.readouterr().out


def test_other_words_keep_their_answers_exactly(nlp, adapted, story):
    # These words share synsets with senses of port, cookie and mouse.
    text = story.replace("mouse", "rat") + " The interface, a biscuit and a shiner."
    assert answers(adapted, text) == answers(nlp, text)


def test_adapting_again_keeps_what_was_learnt(make_nlp, adapted, folder, tmp_path):
    labels = [
        {"start": 2, "end": 7, "sense": RODENT},
        {"start": 11, "end": 15, "sense": "bank%1:17:01::"},
    ]
    (more := tmp_path / "more.jsonl").write_text(
        json.dumps({"text": "A mouse, a bank.", "senses": labels})
    )
    assert train(more, "--model", folder, "--output", tmp_path / "again") == 0
    again = make_nlp(model=str(tmp_path / "again"))
    untouched = "You need the latest driver for that port."
    assert answers(again, untouched) == answers(adapted, untouched)
    assert last_sense(again, "Please send a new mouse") == DEVICE
    assert answers(again, UNSEEN) != answers(adapted, UNSEEN)
    before, after = read_model(folder), read_model(tmp_path / "again")
    assert [tables["prior"]["user_counts"].sum() for tables in (before, after)] == [25, 27]
    rows = [len(tables["sense_vectors"]["vectors"]) for tables in (before, after)]
    assert rows[1] - rows[0] == 10  # the senses of the noun "bank"


@pytest.mark.parametrize(
    ("text", "indices", "key"),
    [
        ("We liked the colour", [3], "colour%1:07:02::"),  # which tagging reads as "color"
        ("They gave the plan up", [1, 4], "give_up%2:40:01::"),
        ("They looked at the post office", [4, 5], "post_office%1:04:00::"),
    ],
)
def test_spellings_and_expressions_learn_as_they_are_tagged(make_nlp, text, indices, key):
    nlp = make_nlp()
    doc = gold(nlp, text, key, indices=indices)
    assert nlp.evaluate(examples(nlp, [doc])())["sense_f"] == 0
    nlp.initialize(examples(nlp, [doc] * 10))
    assert nlp.evaluate(examples(nlp, [doc])())["sense_f"] == 1


def test_of_several_right_senses_the_likeliest_is_counted(nlp):
    tables = adapt(
        nlp.get_pipe("nb_wsd").sense_model, [gold(nlp, UNSEEN, "mouse%1:26:00::", RODENT)]
    )
    assert tables["prior"]["user_counts"].nonzero()[0].tolist() == [find_sense(RODENT)]


def test_collocations_are_added_to_the_bundled_ones(nlp, folder):
    bundled = nlp.get_pipe("nb_wsd").sense_model.tables["collocations"]
    table = read_model(folder)["collocations"]
    assert table["counts"].sum() - bundled["counts"].sum() == 25 * TEMPLATES
    rows = table["keys"].searchsorted(bundled["keys"])
    assert (table["rarities"][rows] == bundled["rarities"]).all()


def test_every_way_to_give_a_corpus_learns_the_same(make_nlp, adapted, tmp_path):
    converted = tmp_path / "train.spacy"
    assert main(["convert", str(TRAIN), "--output", str(converted)]) == 0
    nlp = make_nlp()
    tagger = nlp.get_pipe("nb_wsd")
    # One component serves throughout, so this also shows that nothing is counted twice.
    for corpus in (str(TRAIN), [tmp_path], Corpus(converted)):
        tagger.initialize(list, nlp=nlp, corpus=corpus)
        assert answers(nlp, UNSEEN) == answers(adapted, UNSEEN)
    nlp.initialize(lambda: Corpus(converted)(nlp))
    assert answers(nlp, UNSEEN) == answers(adapted, UNSEEN)


def test_a_dummy_or_empty_corpus_leaves_the_tables(make_nlp, adapted, folder, tmp_path, capsys):
    nlp = make_nlp(model=str(folder))
    nlp.initialize()
    DocBin(docs=[gold(nlp, UNSEEN, RODENT)]).to_disk(tmp_path / "bare.spacy")
    (tmp_path / "empty.jsonl").touch()
    for name in ("bare.spacy", "empty.jsonl"):
        with pytest.warns(UserWarning, match="no gold senses"):
            nlp.get_pipe("nb_wsd").initialize(list, corpus=tmp_path / name)
        assert train(tmp_path / name, "--output", folder) == 1
    assert "store_user_data" in capsys.readouterr().err
    for pipeline in (nlp, make_nlp(model=str(folder))):
        assert answers(pipeline, UNSEEN) == answers(adapted, UNSEEN)


@pytest.mark.parametrize(
    ("corpus", "error"), [("missing.spacy", InputError), ("", SettingError), (7, SettingError)]
)
def test_a_wrong_corpus_setting_is_refused(nlp, corpus, error):
    with pytest.raises(error, match=r"missing\.spacy|must be a path"):
        nlp.get_pipe("nb_wsd").initialize(list, corpus=corpus)


@pytest.mark.parametrize("setting", ["gold_preproc", "max_length", "max_epochs"])
def test_settings_that_withhold_senses_are_pointed_out(make_nlp, setting):
    nlp = make_nlp()
    block = nlp.config["training"] if setting == "max_epochs" else nlp.config["corpora"]["train"]
    block[setting] = {"gold_preproc": True, "max_length": 50, "max_epochs": -1}[setting]
    with pytest.warns(UserWarning, match=setting):
        nlp.initialize()


def test_a_method_that_cannot_learn_is_refused(make_nlp, tmp_path, capsys):
    assert train(TRAIN, "--method", "first_sense", "--output", tmp_path / "model") == 1
    assert "'first_sense' cannot learn" in capsys.readouterr().err
    nlp = make_nlp(method="first_sense")
    nlp.initialize()  # as `spacy assemble` does
    with pytest.raises(SettingError, match="cannot learn"):
        nlp.initialize(examples(nlp, [gold(nlp, UNSEEN, DEVICE)]))


def test_a_second_table_of_sense_vectors_learns_too(nlp):
    tables = nlp.get_pipe("nb_wsd").sense_model.tables
    model = Model(tables.replace(second=copy(tables["sense_vectors"])))
    second = WordVectors(tables["word_vectors"], model.tables["second"])
    second.name = "second"
    model.method.evidences.append(second)
    model.method.TABLES += ("second",)
    adapted = adapt(model, [gold(nlp, UNSEEN, DEVICE)])
    assert find_sense(DEVICE) in adapted["second"]["adapted_senses"]
    assert adapted["second"].to_bytes() == adapted["sense_vectors"].to_bytes()


def test_training_needs_no_scipy(tmp_path):
    program = (
        "import sys; sys.modules['scipy'] = sys.modules['torch'] = None\n"
        "from spacy_nbwsd.cli import main; sys.exit(main())"
    )
    subprocess.run([sys.executable, "-c", program, "train", TRAIN, "-o", tmp_path], check=True)
    assert read_model(tmp_path)["prior"]["user_counts"].any()


@pytest.mark.parametrize("count", [1, 200])
def test_the_fit_finds_the_optimum(count):
    random = np.random.default_rng(0)
    inputs, offsets = random.normal(size=(count, 6)), random.normal(size=(count, 4))
    chosen = random.integers(4, size=count)

    def loss(weights):
        scores = log_softmax(offsets + inputs @ weights.reshape(6, 4), axis=1)
        return weights @ weights / 2 - scores[np.arange(count), chosen].sum()

    best = minimize(loss, np.zeros(24)).x
    assert fit_softmax(inputs, offsets, chosen).ravel() == pytest.approx(best, abs=0.01)


@pytest.mark.corpora
def test_the_learning_curve_on_senseval_2(data_dir, tmp_path):
    script, scores = ROOT / "experiments" / "learning_curve.py", tmp_path / "curve.json"
    subprocess.run([sys.executable, script, data_dir, "--draws=1", "--scores", scores], check=True)
    curve = json.loads(scores.read_text())
    for mode in ("given", "raw"):
        (none,), (five,), (twenty,), (every,) = (point[mode] for point in curve.values())
        assert none < five < twenty < every
        assert every >= none + 8
