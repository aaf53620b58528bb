"""What the default method takes from the glosses: their bags of words, and their vectors."""

from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...evidence.postings import posting_keys
from ...lexicon.forms import Forms
from ...lexicon.words import PSEUDO_WORDS, Flag, Vocabulary, has
from ...tables import Table
from ...wordnet.inventory import inventory
from ...wordnet.records import HYPERNYMS, HYPONYMS
from ..counting import postings_arrays
from ..optimize import unit
from ..synset_texts import averaging, grouping, neighbours, relations, synset_words

_LEAST_RARITY = 5.5  # words in more glosses than one in 250 tell senses apart too little to store


class GlossVectors(NamedTuple):
    """(synsets, width) each, of length 1."""

    own: Array
    neighbours: Array
    hyponyms: Array
    two_hops: Array
    hypernyms: Array
    lemmas: Array
    definition: Array


class Glosses:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._lemmas = synset_words(vocabulary, lambda record: record.lemmas)
        self._definitions = synset_words(vocabulary, lambda record: [record.definition])
        examples = synset_words(vocabulary, lambda record: record.examples)
        self._whole = self._lemmas + self._definitions + examples

    def vectors(self, word_vectors: Table) -> GlossVectors:
        weighted = word_vectors["vectors"] * word_vectors["weights"][:, None].astype(np.float32)
        own, lemmas, definition = (
            unit(words[:, : len(weighted)] @ weighted)
            for words in (self._whole, self._lemmas, self._definitions)
        )
        one_hop = averaging(neighbours()) @ own
        two_hops = averaging(neighbours()) @ one_hop
        hyponyms, hypernyms = (unit(relations(kind) @ own) for kind in (HYPONYMS, HYPERNYMS))
        return GlossVectors(
            own, unit(one_hop), hyponyms, unit(two_hops), hypernyms, lemmas, definition
        )

    def bag_table(self, forms: Forms, is_contested: Array) -> Table:
        wordnet, stems = inventory(), self._stems(forms)
        bags = (self._whole @ grouping(stems, len(stems)).T > 0).astype(np.float32)
        rarities = np.log(bags.shape[0] / (bags.sum(axis=0) + 1))
        is_useful = has(self._vocabulary.flags, Flag.CONTENT) & (rarities >= _LEAST_RARITY)
        senses = is_contested[wordnet.sense_entries].nonzero()[0]
        rows, words = bags[wordnet.sense_synsets[senses]].nonzero()
        senses, words = senses[rows[is_useful[words]]], words[is_useful[words]]
        entries = wordnet.sense_entries[senses]
        arrays = postings_arrays(
            posting_keys(entries, words),
            senses - wordnet.entry_senses.starts[entries],
            np.rint(rarities[words]),
        )
        steps = (stems - np.arange(len(stems))).astype(np.int32)
        return Table({**arrays, "stem_steps": steps, "weights": np.ones(1, np.float32)})

    def _stems(self, forms: Forms) -> Array:
        """For each word, the lemma of its most used entry."""
        wordnet, size = inventory(), len(self._vocabulary)
        words = forms.readings.sizes[:size].nonzero()[0]
        by_word, readings = forms.readings.select(words)
        entries = forms.entries[readings]
        uses = wordnet.entry_tag_counts[entries] + 1
        likeliest = entries[by_word.argmax(np.log(uses) + forms.log_weights[readings])]
        lemmas = [wordnet.lemma(sense) for sense in wordnet.entry_senses.starts[likeliest].tolist()]
        stems, found = np.arange(size), self._vocabulary.find_strings(lemmas)
        stems[words] = np.where(found < len(PSEUDO_WORDS), words, found)
        return stems
