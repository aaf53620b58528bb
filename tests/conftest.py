"""By default the tests need no corpus, network or pretrained model. Marked ones need more."""

import importlib.util
import os
from pathlib import Path

import pytest
import spacy
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if os.environ.get("NBWSD_ALL_TESTS"):
        return  # so that what is missing fails, and is not skipped
    if item.get_closest_marker("corpora") and not os.environ.get("NBWSD_DATA"):
        pytest.skip("set NBWSD_DATA to the folder of public corpora")
    if item.get_closest_marker("pretrained") and not importlib.util.find_spec("en_core_web_sm"):
        pytest.skip("install en_core_web_sm")
    if item.get_closest_marker("network"):
        pytest.skip("set NBWSD_ALL_TESTS to run the tests that install or download")


@pytest.fixture(scope="session")
def data_dir():
    return Path(os.environ["NBWSD_DATA"])


@pytest.fixture(scope="session")
def make_nlp():
    def make(**config):
        nlp = spacy.blank("en")
        nlp.add_pipe("nb_wsd", config=config)
        return nlp

    return make


@pytest.fixture(scope="session")
def nlp(make_nlp):
    return make_nlp()


@pytest.fixture(scope="session")
def tagged_nlp():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("nb_wsd")
    return nlp


@pytest.fixture(scope="session")
def story():
    """A few paragraphs with most of what makes tagging hard."""
    return (Path(__file__).parent / "fixtures" / "story.txt").read_text("utf-8")
