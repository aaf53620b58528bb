"""What the slow transcriptions of the papers' formulas share: words, read one at a time."""

import re
from functools import cache

import pytest

from spacy_nbwsd.labelled import tokenize
from spacy_nbwsd.lexicon.candidates import Candidates
from spacy_nbwsd.lexicon.tokens import Tokens
from spacy_nbwsd.lexicon.words import PAD, PSEUDO_WORDS, Flag
from spacy_nbwsd.model import Model
from spacy_nbwsd.settings import Settings
from spacy_nbwsd.wordnet.hierarchy import related
from spacy_nbwsd.wordnet.inflection import inflections
from spacy_nbwsd.wordnet.inventory import WORD_CLASSES, inventory


class Slow:
    """A few Docs and their candidates. Words are the vocabulary's strings."""

    def __init__(self, texts, model):
        self.vocabulary = model.vocabulary
        self.tokens = Tokens(tokenize(texts), self.vocabulary)
        self.candidates = Candidates(self.tokens, model.finder.find(self.tokens))
        self.words = [self.vocabulary.strings[word] for word in self.tokens.words]
        self.stop_words = {
            word
            for word, flags in zip(self.vocabulary.strings, self.vocabulary.flags, strict=True)
            if not flags & Flag.CONTENT
        }

    def __iter__(self):
        """Each candidate's sense and synset, and the first and last positions of its target."""
        targets = self.candidates.targets[self.candidates.by_target.rows()]
        columns = (self.candidates.senses, self.candidates.synsets, targets.first, targets.last)
        return zip(*[column.tolist() for column in columns], strict=True)

    def sentence(self, position):
        start = end = position
        while self.tokens.words[start - 1] != PAD:
            start -= 1
        while self.tokens.words[end] != PAD:
            end += 1
        return self.words[start:end]

    def text(self, synset, sources):
        return [word for source in sources for word in _source(self.vocabulary, synset, source)]


@cache
def _source(vocabulary, synset, source):
    record = inventory().record(synset)
    followed = {
        "hypernyms": (("@", "@i"), "synonyms"),
        "hyponyms": (("~", "~i"), "synonyms"),
        "neighbours": (None, "forms"),
    }
    if source in followed:
        symbols, part = followed[source]
        others = set(related(record, symbols))
        return [word for other in others for word in _source(vocabulary, other, part)]
    lemmas = [lemma.lower() for lemma in record.lemmas]
    word_class = WORD_CLASSES.index(record.type.replace("s", "a"))
    forms = lemmas + [form for lemma in lemmas for form in inflections(lemma, word_class)]
    texts = {"gloss": [record.definition], "examples": record.examples, "synonyms": lemmas}
    spellings = re.findall("[a-z]+", " ".join(texts.get(source, forms)).lower())
    numbers = vocabulary.find_strings(spellings) if spellings else []
    words = [vocabulary.strings[number] for number in numbers if number >= len(PSEUDO_WORDS)]
    return words if source in ("gloss", "examples") else list(set(words))


@pytest.fixture(scope="session")
def make_model():
    return lambda method, tables=None, **options: Model(tables, Settings(method, options))


@pytest.fixture(scope="session")
def slow(story, nlp):
    texts = [story, "", "Banks make banks take all of it to and from the banks.", "bank"]
    return Slow(texts, nlp.get_pipe("nb_wsd").sense_model)
