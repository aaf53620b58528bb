import io
import json
import pickle
import shutil
import zipfile

import numpy as np
import pytest
import spacy

from spacy_nbwsd import ModelError, SettingError, store
from spacy_nbwsd.tables import Table


def senses(doc):
    return [(one.indices, one.key, one.prob) for one in doc._.senses]


@pytest.fixture(scope="module")
def changed_model(nlp, tmp_path_factory):
    """A model that answers unlike the bundled one, so that a fall back to that one would show."""
    tables, folder = (
        nlp.get_pipe("nb_wsd").sense_model.own_tables(),
        tmp_path_factory.mktemp("model"),
    )
    prior = tables["prior"]
    flat = Table({**prior.arrays, "count_weights": prior["count_weights"] * 0}, prior.meta)
    store.write_model({**tables, "prior": flat}, folder)
    return folder


@pytest.fixture
def small(tmp_path):
    store.write_model({"a": Table({"x": np.arange(500)}), "b": Table({"y": np.ones(3)})}, tmp_path)
    return tmp_path


def test_every_way_of_saving_gives_the_same_answers(make_nlp, nlp, changed_model, story, tmp_path):
    shutil.copytree(changed_model, tmp_path / "model")
    original = make_nlp(model=str(tmp_path / "model"))
    original.to_disk(tmp_path / "pipeline")
    shutil.rmtree(tmp_path / "model")
    loaded, sourced = spacy.load(tmp_path / "pipeline"), spacy.blank("en")
    sourced.add_pipe("nb_wsd", source=loaded)
    copies = [loaded, sourced, make_nlp().from_bytes(original.to_bytes())]
    copies.append(pickle.loads(pickle.dumps(original)))
    expected = senses(original(story))
    assert expected != senses(nlp(story))
    assert [senses(copy(story)) for copy in copies] == [expected] * 4


def test_settings_are_saved_with_a_pipeline(make_nlp, story, tmp_path):
    overrides = {"bank": "bank%1:06:00::", "ice cream": "07614500-n", "St. Louis": "09107626-n"}
    original = make_nlp(method="first_sense", min_prob=0.5, overrides=overrides)
    original.to_disk(tmp_path)
    assert senses(spacy.load(tmp_path)(story)) == senses(original(story))


def test_a_saved_pipeline_loads_only_its_own_tables(nlp, story, tmp_path, monkeypatch):
    nlp.to_disk(tmp_path)
    monkeypatch.setattr("spacy_nbwsd.component.bundled_tables", lambda: 1 / 0)
    assert senses(spacy.load(tmp_path)(story)) == senses(nlp(story))


def test_a_component_that_replaces_one_is_checked_at_once(make_nlp):
    nlp = make_nlp()
    with pytest.raises(SettingError, match="radius"):
        nlp.replace_pipe("nb_wsd", "nb_wsd", config={"options": {"radius": 3}})


def test_a_second_component_is_refused(make_nlp):
    with pytest.raises(SettingError, match="already"):
        make_nlp().add_pipe("nb_wsd", name="baseline", config={"method": "first_sense"})


def test_a_missing_model_is_reported_when_the_component_is_made(make_nlp, tmp_path):
    with pytest.raises(ModelError, match=r"manifest\.json is missing"):
        make_nlp(model=str(tmp_path / "nowhere"))


def test_a_model_without_the_methods_tables_says_so(make_nlp, small):
    with pytest.raises(ModelError, match=r"manifest\.json lists no table"):
        make_nlp(model=str(small))


DAMAGE = {
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:-30]),
    "emptied": lambda path: path.write_bytes(b""),
    "altered": lambda path: path.write_bytes(path.read_bytes().replace(b"a", b"c")),
    "missing": lambda path: path.unlink(),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("pattern", ["a-*.npz", "manifest.json"])
def test_a_damaged_file_is_named(small, pattern, damage):
    (path,) = small.glob(pattern)
    DAMAGE[damage](path)
    with pytest.raises(ModelError, match=path.name):
        store.read_model(small)


def test_a_sound_table_in_anothers_place_is_noticed(small):
    (path,) = small.glob("a-*.npz")
    Table({"x": np.arange(499)}).write(path)
    with pytest.raises(ModelError, match="another checksum"):
        store.read_model(small)


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 2}, "format version 2"), ({"tables": {"../a": "0" * 64}}, "damaged")],
)
def test_a_manifest_is_checked(small, change, message):
    manifest = small / "manifest.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), **change}))
    with pytest.raises(ModelError, match=message):
        store.read_model(small)


@pytest.mark.parametrize("data", [b"", b"\xc1", b"\x01", b"\xdd\xff\xff\xff\xff", b"\x80"])
def test_damaged_bytes(data):
    with pytest.raises(ModelError, match="model bytes"):
        store.model_from_bytes(data)


@pytest.mark.parametrize(
    ("descr", "shape", "compression"),
    [
        ("<f8", (10**15,), zipfile.ZIP_STORED),
        ("|O", (1,), zipfile.ZIP_STORED),
        ("<f8", (1,), zipfile.ZIP_DEFLATED),
    ],
)
def test_absurd_sizes_pickles_and_compression_are_refused(descr, shape, compression):
    member, file = io.BytesIO(), io.BytesIO()
    header = {"descr": descr, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(member, header)
    with zipfile.ZipFile(file, "w", compression) as archive:
        archive.writestr("meta.json", '{"format": 1}')
        archive.writestr("x.npy", member.getvalue() + bytes(8))
    with pytest.raises(ModelError, match="odd.npz is damaged"):  # noqa: RUF043
        Table.read(file, "odd.npz")


@pytest.mark.parametrize("failing_write", range(3))
def test_a_failed_save_leaves_the_earlier_model(small, monkeypatch, failing_write):
    before = {path.name: path.read_bytes() for path in small.iterdir()}
    writes = iter(range(3))

    def fill_the_disk(descriptor):
        if next(writes) == failing_write:
            raise OSError("No space left on device")

    monkeypatch.setattr("os.fsync", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        store.write_model({"a": Table({"x": np.zeros(2)}), "b": Table({"y": np.ones(3)})}, small)
    assert {path.name: path.read_bytes() for path in small.iterdir()} == before


def test_saving_again_removes_the_old_tables_and_nothing_else(small):
    (small / "notes.txt").write_text("mine")
    store.write_model({"a": Table({"x": np.zeros(2)})}, small)
    assert sorted(path.suffix for path in small.iterdir()) == [".json", ".npz", ".txt"]
    assert store.read_model(small)["a"]["x"].tolist() == [0, 0]


def test_another_programs_manifest_is_not_replaced(tmp_path):
    (tmp_path / "manifest.json").write_text('{"name": "my app"}')
    with pytest.raises(ModelError, match="Will not save over"):
        store.write_model({}, tmp_path)
