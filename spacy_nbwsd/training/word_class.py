"""Train the classifier that decides a token's word class, or that it takes no sense."""

import numpy as np

from ..arrays import Array
from ..labelled import Labelled, locate_spans
from ..lexicon.forms import Forms
from ..lexicon.word_class import IMPOSSIBLE, OFFSETS, profiles_at
from ..lexicon.words import Flag, Vocabulary
from ..tables import Table
from ..wordnet.inventory import COMMON, NAMED_PERSON, NAMED_THING, NO_CLASS, VERB, inventory
from .optimize import Adam, ridge

_CLASSES = NO_CLASS + 1
_UNLABELLED = -1
_OWN_PROFILE_MIN_COUNT = 25
_ENDINGS = ("ing", "ed", "ly", "est", "er", "s")
_HIDDEN, _EPOCHS, _BATCH, _WORD_DROPOUT = 32, 8, 512, 0.15
_FORMS_OF_BE = ("be", "am", "is", "are", "was", "were", "been", "'m", "'re", "'s")
_SURNAME_KINDS = COMMON | NAMED_PERSON
_CLASS_OF_TAG = {"NN": 0, "VB": 1, "JJ": 2, "RB": 3}


def word_class_table(
    labelled: Labelled, chosen_docs: Array, forms: Forms, word_vectors: Array
) -> Table:
    tokens = labelled.tokens
    labels = _class_labels(labelled, chosen_docs, _word_kinds(tokens.vocabulary, forms))
    profile_table, traits, allowed = _profiles(labelled, forms, word_vectors)
    profiles = profiles_at(profile_table, tokens)
    positions = (labels != _UNLABELLED).nonzero()[0]
    choices = allowed[profiles[positions]]
    positions = positions[choices[np.arange(len(positions)), labels[positions]]]
    positions = positions[allowed[profiles[positions]].sum(axis=1) > 1]
    windows = profiles[positions[:, None] + OFFSETS]
    embeddings, output, bias = _fit(windows, labels[positions], traits, allowed)
    embedding_step, output_step = abs(embeddings).max() / 127, abs(output).max() / 127
    arrays = {
        "profiles": profile_table,
        "allowed": allowed,
        "embeddings": np.rint(embeddings / embedding_step).astype(np.int8),
        "output": np.rint(output / output_step).astype(np.int8),
        "bias": bias,
    }
    return Table(arrays, {"scale": float(embedding_step * output_step)})


def _word_kinds(vocabulary: Vocabulary, forms: Forms) -> Array:
    """The kinds of sense that each word has, as bits."""
    wordnet = inventory()
    by_word, readings = forms.readings.select(np.arange(len(vocabulary)))
    entry_kinds = np.bitwise_or.reduceat(wordnet.sense_kinds, wordnet.entry_senses.starts)
    kinds = np.zeros(len(vocabulary), np.uint8)
    np.bitwise_or.at(kinds, by_word.rows(), entry_kinds[forms.entries[readings]])
    return kinds


def _class_labels(labelled: Labelled, chosen_docs: Array, word_kinds: Array) -> Array:
    tokens = labelled.tokens
    labels = np.full(len(tokens), _UNLABELLED)
    words = [
        (doc, word)
        for doc, passage in enumerate(labelled.passages)
        if chosen_docs[doc]
        for word in passage.words
    ]
    first, last = locate_spans(tokens, [(doc, (word.start, word.end)) for doc, word in words])
    is_content = (tokens.flags & Flag.CONTENT != 0).tolist()
    # The plain words in a name such as "the Finance Committee" keep their senses.
    is_name = tokens.capital & (tokens.flags & (Flag.OFTEN_NAME | Flag.USUALLY_CAPITAL) != 0)
    # SemCor marks even Georgia as a mere name. `NameRules` decides on names that WordNet has.
    kinds = word_kinds[tokens.words]
    is_name &= (kinds == COMMON) | (kinds & (COMMON | NAMED_THING | NAMED_PERSON) == _SURNAME_KINDS)
    is_verb = np.zeros(len(tokens), bool)
    is_verb[first[[word.tag.startswith("VB") for _, word in words]]] = True
    is_verb[labelled.first[[one.word_class == "v" for one in labelled.instances]]] = True
    for (doc, word), start, end in zip(words, first.tolist(), last.tolist(), strict=True):
        tagged_class = _CLASS_OF_TAG.get(word.tag[:2], NO_CLASS)
        if word.tag == "POS" and not is_content[start - 1]:  # the tagger's mistake on "she's"
            tagged_class = VERB
        if word.kind == "name":
            labels[start : end + 1] = np.where(is_name[start : end + 1], NO_CLASS, _UNLABELLED)
        elif start != end or not word.tag:
            continue
        elif word.kind == "senseless" or is_content[start]:
            # The annotators found no sense or passed the word over, but its class stands.
            if tagged_class != NO_CLASS and not tokens.capital[start]:
                labels[start] = tagged_class
            elif word.kind != "senseless" and word.tag in ("IN", "MD", "UH", "CC"):
                labels[start] = NO_CLASS
        elif tagged_class == VERB:
            # Untagged, "be", "have" and "do" are mostly auxiliaries, but only before a verb.
            if is_verb[start + 1 : start + 4].any():
                labels[start] = NO_CLASS
            elif labelled.passages[doc].text[word.start : word.end].lower() in _FORMS_OF_BE:
                labels[start] = VERB
        elif labelled.passages[doc].fully_tagged or tagged_class == NO_CLASS:
            labels[start] = NO_CLASS if word.tag != "CD" else _UNLABELLED
    targets, _ = labelled.gold_targets(
        chosen_docs[labelled.docs] & (labelled.first == labelled.last)
    )
    labels[targets.first] = inventory().entry_classes[targets.entries]
    return labels


def _profiles(labelled: Labelled, forms: Forms, vectors: Array) -> tuple[Array, Array, Array]:
    """Each word's two profiles, each profile's traits, and the classes that it allows."""
    tokens = labelled.tokens
    size = len(tokens.vocabulary)
    shared, allowed = _shared_traits(tokens.vocabulary, forms, vectors)
    uses = np.bincount(tokens.words * 2 + tokens.capital, minlength=2 * size)
    is_stop_word = (tokens.vocabulary.flags & Flag.CONTENT == 0).repeat(2) & (uses > 2)
    owners = np.where((uses >= _OWN_PROFILE_MIN_COUNT) | is_stop_word, np.arange(2 * size), -1)
    capital = np.arange(2 * size) % 2
    described = np.column_stack([owners, capital, shared.repeat(2, axis=0)])
    distinct, members, profiles = np.unique(
        described, axis=0, return_index=True, return_inverse=True
    )
    one_hot = [column[:, None] == np.unique(column) for column in distinct.T[1:]]
    own_vectors = vectors.take(members // 2, axis=0, mode="clip")[:, :24] * (distinct[:, :1] >= 0)
    traits = np.column_stack([*one_hot, own_vectors / own_vectors.std() / 3]).astype(np.float32)
    return profiles.reshape(size, 2).astype(np.uint16), traits, allowed[members // 2]


def _shared_traits(vocabulary: Vocabulary, forms: Forms, vectors: Array) -> tuple[Array, Array]:
    """(words, traits) as small numbers, and (words, classes): those that a word can be."""
    wordnet = inventory()
    size = len(vocabulary)
    by_word, readings = forms.readings.select(np.arange(size))
    words, entries = by_word.rows(), forms.entries[readings]
    classes = wordnet.entry_classes[entries]
    allowed = np.zeros((size, _CLASSES), bool)
    allowed[words, classes] = allowed[:, NO_CLASS] = True
    kinds = _word_kinds(vocabulary, forms)

    endings = np.array(
        [
            next((at for at, ending in enumerate(_ENDINGS) if word.endswith(ending)), -1)
            for word in vocabulary.strings
        ]
    )
    # The tag counts include the training tokens themselves, so one use is taken off each entry.
    tag_counts = np.maximum(wordnet.entry_senses.sum(wordnet.tag_counts.astype(int)) - 1, 0)
    uses = np.zeros((size, NO_CLASS))
    np.add.at(uses, (words, classes), (tag_counts + 0.3 * wordnet.entry_senses.sizes)[entries])
    shares = uses / np.maximum(uses.sum(axis=1, keepdims=True), 1e-9)
    # A word's vector tells which class it tends to, also where the counts are few.
    described = np.column_stack([vectors, np.ones(len(vectors))])
    known = allowed[: len(vectors), :NO_CLASS].any(axis=1) & vectors.any(axis=1)
    tendency = described @ ridge(described[known], shares[: len(vectors)][known], 1.0)
    shares[: len(vectors)] += np.clip(tendency, 0, 1) * allowed[: len(vectors), :NO_CLASS]
    shares /= np.maximum(shares.sum(axis=1, keepdims=True), 1e-9)
    traits = [
        *allowed.T[:NO_CLASS],
        shares.argmax(axis=1),
        np.digitize(shares.max(axis=1), [0.65, 0.85]),
        endings,
        kinds & 1,
        np.digitize(kinds, [2, 4, 8]),
        vocabulary.flags & (Flag.WORD | Flag.CONTENT),
        vocabulary.flags & (Flag.OFTEN_NAME | Flag.USUALLY_CAPITAL) != 0,
    ]
    return np.column_stack(traits), allowed


def _fit(
    windows: Array, labels: Array, traits: Array, allowed: Array
) -> tuple[Array, Array, Array]:
    """A profile's embedding is learnt as a part of its own plus parts for its traits."""
    random = np.random.default_rng(0)
    offsets, (profiles, width) = len(OFFSETS), traits.shape

    def noise(*shape: int) -> Array:
        return random.normal(0, 0.1, shape).astype(np.float32)

    own = np.zeros((offsets * profiles, _HIDDEN), np.float32)
    by_trait, output = noise(offsets * width, _HIDDEN), noise(_HIDDEN, _CLASSES)
    bias = np.zeros(_CLASSES, np.float32)
    steps = _EPOCHS * -(-len(labels) // _BATCH)
    optimizer = Adam([by_trait, output, bias], rate=0.006, steps=steps)
    penalties = np.where(allowed, 0, IMPOSSIBLE).astype(np.float32)
    for _ in range(_EPOCHS):
        for batch in np.array_split(random.permutation(len(labels)), steps // _EPOCHS):
            window = windows[batch]
            rows = window + np.arange(offsets) * profiles
            kept = (random.random(rows.shape) > _WORD_DROPOUT)[:, :, None]
            inputs = traits[window].reshape(len(batch), -1)
            hidden = np.maximum(inputs @ by_trait + (own[rows] * kept).sum(axis=1), 0)
            scores = hidden @ output + bias + penalties[window[:, OFFSETS.tolist().index(0)]]
            errors = np.exp(scores - scores.max(axis=1, keepdims=True))
            errors /= errors.sum(axis=1, keepdims=True)
            errors[np.arange(len(batch)), labels[batch]] -= 1
            back = (errors @ output.T) * (hidden > 0)
            cells = (rows[:, :, None] * _HIDDEN + np.arange(_HIDDEN)).ravel()
            step = back[:, None, :] * kept * np.float32(0.015 * optimizer.remaining)
            np.subtract.at(own.reshape(-1), cells, step.ravel())
            optimizer.step([inputs.T @ back, hidden.T @ errors, errors.sum(axis=0)])
    embeddings = own.reshape(offsets, profiles, _HIDDEN) * (1 - _WORD_DROPOUT)
    return embeddings + traits @ by_trait.reshape(offsets, width, _HIDDEN), output, bias
