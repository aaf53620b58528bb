import math
from collections import Counter
from itertools import product

import numpy as np
import pytest

from spacy_nbwsd.corpora.passage import Instance, Passage
from spacy_nbwsd.evaluation.answers import given_targets
from spacy_nbwsd.evidence.bag_of_words import BagOfWords, Smoothing
from spacy_nbwsd.evidence.bags import counted_words
from spacy_nbwsd.evidence.local_collocations import REACH, features, read_frames
from spacy_nbwsd.evidence.sense_texts import SenseTexts
from spacy_nbwsd.labelled import Labelled
from spacy_nbwsd.lexicon.candidates import Candidates
from spacy_nbwsd.lexicon.words import WORD_BITS, Flag
from spacy_nbwsd.methods.yuret import BAG_SOURCES
from spacy_nbwsd.model import bundled_tables
from spacy_nbwsd.training.papers.frames import frames_table
from spacy_nbwsd.wordnet.inventory import inventory

SENTENCE = "Haney peered doubtfully at his drinking [companion] through bleary, tear-filled eyes."
SHORT_SKIP_LIST = ["the", "a", "and", "to", "Bank", "of", "her", "zzzunknown"]


def labelled(vocabulary, *texts):
    """The word in brackets is the first sense of *companion*."""
    passages = []
    for text in texts:
        span = text.index("["), text.index("]") - 1
        instance = Instance((span,), ("companion%1:18:00::",))
        passages.append(Passage("", text.replace("[", "").replace("]", ""), [instance]))
    return Labelled(passages, vocabulary)


def candidates_of(vocabulary, text):
    one = labelled(vocabulary, text)
    return Candidates(one.tokens, given_targets(one))


@pytest.fixture(scope="module")
def yuret(make_model):
    return make_model("yuret")


def test_the_papers_six_collocations(yuret):
    vocabulary = yuret.vocabulary
    frames = read_frames(candidates_of(vocabulary, SENTENCE), counted_words(vocabulary))
    words, found = [vocabulary.strings[word] for word in frames[0]], features(frames)
    names = [
        "_".join([*reversed(words[:left]), "HEAD", *words[REACH : REACH + right]])
        for left, right in zip(found.left, found.right, strict=True)
    ]
    assert [f"{names[0]}={words[-1]}", *names[1:]] == [
        "HEAD=companion",
        "HEAD_through",
        "HEAD_through_bleary",
        "drinking_HEAD",
        "drinking_HEAD_through",
        "drinking_HEAD_through_bleary",
    ]
    assert len(set(found.keys)) == 6


def test_the_papers_priors(yuret, monkeypatch, make_model):
    candidates = candidates_of(yuret.vocabulary, SENTENCE)
    counts = inventory().tag_counts.copy()
    counts[candidates.senses] = 25, 9, 0
    monkeypatch.setattr(inventory(), "tag_counts", counts)
    priors = make_model("yuret", models=["bag"]).parts(candidates)["prior"]
    assert np.exp(priors) == pytest.approx([26 / 37, 10 / 37, 1 / 37], rel=1e-5)


def test_the_papers_collocation_product(yuret, make_model):
    vocabulary = yuret.vocabulary
    examples = ["Drinking [companions] sang", *["Old [companion] sang"] * 6]
    examples += ["Old [comrades] sang"] * 11
    frames = frames_table(labelled(vocabulary, *examples), counted_words(vocabulary))
    model = make_model("yuret", bundled_tables().replace(frames=frames), models=["collocations"])
    score = model.parts(candidates_of(vocabulary, SENTENCE))["local collocations"][0]
    in_paper = (6 + 0.15) * (1 + 0.15) * (0 + 0.15) ** 4 / (18 + 5000) ** 6
    assert math.exp(score) * (0.15 / 5000) ** 6 / in_paper == pytest.approx(1)


def test_the_papers_bag_product(yuret):
    vocabulary = yuret.vocabulary
    is_counted = counted_words(vocabulary)
    others = [word for word in range(5000, 5100) if vocabulary.strings[word].isalpha()][:62]
    written = " ".join(vocabulary.strings[word] for word in others[25:])
    candidates = candidates_of(vocabulary, f"drinking [companion] {written}")
    trained = np.append(vocabulary.find_strings(["drinking", "companion"]), others[:25])
    texts = SenseTexts.from_keys(int(candidates.synsets[0]) << WORD_BITS | trained, 117_659)
    score = BagOfWords(texts, Smoothing(2, 65536), 128, is_counted).score(candidates)[0]
    in_paper = math.log((1 + 2) * (1 + 2) * (0 + 2) ** 37) - 39 * math.log(27 + 65536)
    assert score + 39 * math.log(2 / 65536) == pytest.approx(in_paper)


def test_the_papers_answer(make_nlp):
    doc = make_nlp(method="yuret")(SENTENCE.replace("[", "").replace("]", ""))
    assert doc[6]._.sense_key == "companion%1:18:00::"


def is_skip(slow, skip_words):
    if skip_words is None:
        return slow.stop_words.__contains__
    skipped = {"<number>", "<symbol>", "<pad>", *map(str.lower, skip_words)}
    return lambda word: word in skipped or not any(map(str.isalnum, word))


@pytest.mark.parametrize(
    "options", [{}, {"radius": 3, "bag_a": 0.5, "bag_n": 100, "skip_words": SHORT_SKIP_LIST}]
)
def test_the_bag_against_its_formula(slow, make_model, options):
    model = make_model("yuret", models=["bag"], **options)
    radius, a, n, skip_words = map(
        model.method.options.get, ("radius", "bag_a", "bag_n", "skip_words")
    )
    skip, tokens = is_skip(slow, skip_words), slow.tokens
    docs = {
        at: tokens.docs_at([at])[0] for at in range(len(tokens)) if tokens.flags[at] & Flag.WORD
    }
    expected = []
    for _, synset, first, last in slow:
        before = [slow.words[at] for at in docs if docs[at] == docs[first] and at < first]
        after = [slow.words[at] for at in docs if docs[at] == docs[first] and at > last]
        window = before[-radius:] + slow.words[first : last + 1] + after[:radius]
        text = Counter(word for word in slow.text(synset, BAG_SOURCES) if not skip(word))
        chances = [(text[f] + a) / (text.total() + n) for f in set(window) if not skip(f)]
        expected.append(sum(math.log(chance * n / a) for chance in chances))
    assert model.parts(slow.candidates)["bag of words"] == pytest.approx(expected, abs=1e-9)


def collocations(words, first, last, skip):
    def side(start, step):
        run = [words[start]]
        while skip(run[-1]) and run[-1] != "<pad>" and len(run) < REACH:
            run.append(words[start + step * len(run)])
        return [tuple(run[:length]) for length in range(len(run) + 1)]

    patterns = list(product(side(first - 1, -1), side(last + 1, 1)))
    return [("HEAD", words[first], words[last]), *patterns[1:]]


@pytest.mark.parametrize("skip_words", [None, ["the", "a", "and", "to", "of", "her"]])
def test_the_collocations_against_their_formula(slow, make_model, skip_words):
    """The table is counted with the default list, and serves any shorter one."""
    skip, every_fifth = is_skip(slow, skip_words), list(slow)[::5]
    counts, uses = Counter(), Counter()
    for _, synset, first, last in every_fifth:
        uses[synset] += 1
        counts.update((synset, f) for f in collocations(slow.words, first, last, skip))
    expected = [
        sum(
            math.log((counts[synset, f] + 0.3) / (uses[synset] + 20) * 20 / 0.3)
            for f in collocations(slow.words, first, last, skip)
        )
        for _, synset, first, last in slow
    ]

    class Training:
        tokens = slow.tokens

        def gold_targets(self):
            rows = slow.candidates.by_target.rows()[::5]
            return slow.candidates.targets[rows], slow.candidates.senses[::5]

    tables = bundled_tables().replace(
        frames=frames_table(Training(), counted_words(slow.vocabulary))
    )
    options = {"collocations_a": 0.3, "collocations_n": 20, "skip_words": skip_words}
    model = make_model("yuret", tables, models=["collocations"], **options)
    assert model.parts(slow.candidates)["local collocations"] == pytest.approx(expected, abs=1e-9)


def test_the_more_confident_model_answers(slow, yuret, make_model):
    def answers(model):
        posteriors, best = model.choose(slow.candidates)
        return list(zip(posteriors[best].tolist(), best.tolist(), strict=True))

    bag, local = (answers(make_model("yuret", models=[name])) for name in ("bag", "collocations"))
    expected = [max(pair, key=lambda answer: answer[0]) for pair in zip(local, bag, strict=True)]
    assert [best for _, best in answers(yuret)] == [best for _, best in expected]
    assert [p for p, _ in answers(yuret)] == pytest.approx([p for p, _ in expected], rel=1e-5)
    assert bag != expected != local


def test_only_the_model_that_answers_gives_clues(slow, yuret):
    parts, clues = yuret.parts(slow.candidates), yuret.method.clues(slow.candidates)
    answering = [set(clues[name].candidates) for name in ("bag of words", "local collocations")]
    assert all(answering) and not set.intersection(*answering)
    assert not (parts["bag of words"] * parts["local collocations"]).any()
