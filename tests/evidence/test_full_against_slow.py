"""The default method, written again as loops over one candidate at a time."""

import math

import numpy as np
import pytest

from spacy_nbwsd.lexicon.candidates import Candidates
from spacy_nbwsd.lexicon.tokens import Tokens
from spacy_nbwsd.lexicon.words import PAD, Flag
from spacy_nbwsd.wordnet.inventory import COMMON, inventory


class SlowFull:
    def __init__(self, tables, tokens):
        self.tables, self.tokens, self.wordnet = tables, tokens, inventory()
        self.sentences, self.sentence_docs = [], []
        for position in range(len(tokens)):
            if tokens.words[position] != PAD:
                if tokens.words[position - 1] == PAD:
                    self.sentences.append([])
                    self.sentence_docs.append(tokens.docs_at([position])[0])
                self.sentences[-1].append(position)

    def words_around(self, first, last):
        sentence = next(sentence for sentence in self.sentences if first in sentence)
        left = [int(self.tokens.words[at]) for at in reversed(sentence) if at < first]
        right = [int(self.tokens.words[at]) for at in sentence if at > last]
        flags = self.tokens.vocabulary.flags
        content = [[word for word in side if flags[word] & Flag.CONTENT] for side in (left, right)]
        return [(side + [PAD] * 3)[:3] for side in (left, right, *content)]

    def posting(self, name, sense, feature):
        table, entry = self.tables[name], int(self.wordnet.sense_entries[sense])
        row = table["keys"].searchsorted(key := entry << 40 | feature)
        if row < len(table["keys"]) and table["keys"][row] == key:
            start = int(table["sizes"][:row].sum())
            for at in range(start, start + int(table["sizes"][row])):
                if self.wordnet.senses_of_entry(entry)[table["ranks"][at]] == sense:
                    return int(table["counts"][at]), row
        return 0, 0

    def prior(self, sense, first, last):
        table, wordnet = self.tables["prior"], self.wordnet

        def weight(one):
            synonyms = wordnet.senses_of_synset(wordnet.sense_synsets[one])
            counts = table["sense_counts"]
            own = counts[one], table["document_counts"][one], wordnet.tag_counts[one]
            smoothed = [*(count + 0.5 for count in own), counts[synonyms].sum() + 1]
            return math.prod(np.power(smoothed, table["count_weights"]))

        rivals = wordnet.senses_of_entry(wordnet.sense_entries[sense])
        score = math.log(weight(sense) / sum(map(weight, rivals)))
        if not wordnet.sense_kinds[sense] & COMMON:
            score += table["capital_weights"][0 if self.tokens.capital[last] else 1]
        return score

    def collocations(self, sense, first, last):
        left, right, *_ = self.words_around(first, last)
        features = [
            (int(self.tokens.capital[first]), int(self.tokens.words[first])),
            *[(0, left[0]), (0, right[0])],
            *[(left[1], left[0]), (left[0], right[0]), (right[0], right[1])],
        ]
        table, uses = self.tables["collocations"], int(self.tables["prior"]["sense_counts"][sense])
        score = table["weights"][-1] * math.log(30 / (uses + 30))
        for template, (one, other) in enumerate(features):
            count, row = self.posting("collocations", sense, template << 36 | one << 18 | other)
            expected = 30 * math.exp(-int(table["rarities"][row]) / 8)
            score += table["weights"][template] * math.log((count + expected) / expected)
        return score

    def gloss_bag(self, sense, first, last):
        table = self.tables["gloss_bag"]
        *_, left, right = self.words_around(first, last)
        stems = [word + int(table["stem_steps"][word]) for word in left + right]
        return table["weights"][0] * sum(self.posting("gloss_bag", sense, s)[0] for s in stems)

    def window(self, first, radius):
        own = next(at for at, sentence in enumerate(self.sentences) if first in sentence)
        for at, sentence in enumerate(self.sentences):
            between = sum(map(len, self.sentences[min(at, own) + 1 : max(at, own)]))
            if at == own or (
                self.sentence_docs[at] == self.sentence_docs[own] and between < radius
            ):
                yield from self.tokens.words[sentence].tolist()

    def word_vectors(self, sense, first, last):
        words, senses = self.tables["word_vectors"], self.tables["sense_vectors"]
        narrow, zero = words.meta["slot_width"], len(words["vectors"]) - 1

        def vector(word, width=None):
            return words["vectors"][min(word, zero)][:width].astype(float)

        def summed(some, width=None):
            total = sum(vector(word, width) * words["weights"][min(word, zero)] for word in some)
            return np.rint(127 * total / max(np.linalg.norm(total), 1))

        left, right, content_left, content_right = self.words_around(first, last)
        slots = left[1], left[0], right[0], right[1], content_left[0], content_right[0]
        context = [vector(word, narrow) for word in slots]
        context.append(summed(content_left + content_right, narrow))
        context += [summed(self.window(first, radius)) for radius in (0, 50, 500)]
        projected = np.concatenate(context) @ senses["projection"] * senses["projection_scales"]
        synset = self.wordnet.sense_synsets[sense]
        row = senses["has_vector"][: synset + 1].sum() if senses["has_vector"][synset] else 0
        dot = senses["vectors"][row] @ (projected - senses["centre"])
        return dot * float(senses["scales"][row]) + float(senses["biases"][row])


@pytest.fixture(scope="module")
def scored(nlp, story):
    model = nlp.get_pipe("nb_wsd").sense_model
    docs = [nlp.make_doc(text) for text in ("Rock music.", story * 4, "The plant grew.")]
    tokens = Tokens(docs, model.vocabulary)
    return model, Candidates(tokens, model.finder.find(tokens))


@pytest.mark.parametrize("evidence", ["prior", "collocations", "gloss bag", "word vectors"])
def test_each_evidence_agrees_with_its_slow_version(scored, evidence):
    model, candidates = scored
    slow = getattr(SlowFull(model.tables, candidates.tokens), evidence.replace(" ", "_"))
    fast, targets = model.parts(candidates)[evidence], candidates.by_target.rows()
    chosen = {*range(8), *range(0, len(fast), 23), *fast.argsort()[-5:], len(fast) - 1}
    for at in chosen:
        first, last = candidates.targets.first[targets[at]], candidates.targets.last[targets[at]]
        assert fast[at] == pytest.approx(slow(candidates.senses[at], first, last), abs=5e-3)


def test_the_posterior_is_the_normalised_product(scored):
    model, candidates = scored
    posteriors, best = model.choose(candidates)
    likelihoods = np.exp(sum(part.astype(float) for part in model.parts(candidates).values()))
    for occurrence in range(len(best)):
        own = candidates.by_occurrence.span(occurrence)
        assert posteriors[own] == pytest.approx(likelihoods[own] / likelihoods[own].sum(), abs=1e-5)
        assert posteriors[best[occurrence]] == posteriors[own].max()
