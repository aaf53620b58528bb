"""Score one occurrence again, through the model's own code, and keep the terms."""

import numpy as np
from spacy.tokens import Doc, Token

from ..annotations import storage
from ..annotations.occurrences import written_text
from ..arrays import Array
from ..lexicon.candidates import RULED_OUT, Candidates
from ..lexicon.targets import Targets
from ..lexicon.tokens import Tokens
from ..lexicon.words import PAD
from ..model import Model
from ..tabular import describe
from .results import Candidate, Clue, Explanation

_CONTEXT_TOKENS = 8  # quoted on each side
_LEAST_CLUE = 1e-4
_NOT_A_TARGET = (
    "It has no candidates: it was taken for a function word, a name or punctuation, or WordNet "
    "lacks it in this word class."
)


def explain(model: Model, token: Token) -> Explanation:
    if not isinstance(token, Token):
        raise TypeError(f"explain takes one Token, such as doc[3], not {type(token).__name__}.")
    doc = token.doc
    tokens = Tokens([doc], model.vocabulary)
    # For each position, its token's number. A row stands before the Doc's first.
    numbers = np.where(tokens.words == PAD, -1, tokens.rows - 1)
    targets, indices = _occurrence_of(token, model.finder.find(tokens), numbers)
    found, chosen, notes = [], None, [_NOT_A_TARGET]
    if len(targets):
        found = _candidates(model, Candidates(tokens, targets), numbers, indices)
        chosen = found[0] if len(model.decide(tokens, targets).senses) else None
        notes = _decision_notes(model, found, chosen)
    notes += _stored_notes(doc, indices, chosen)
    text, context = written_text(doc, indices), _quote(doc, indices)
    return Explanation(
        text.strip() or repr(text), indices, context, model.settings.method, found, chosen, notes
    )


def _occurrence_of(
    token: Token, targets: Targets, numbers: Array
) -> tuple[Targets, tuple[int, ...]]:
    """The targets of the occurrence that holds a token, if any, and its tokens."""
    first, last, particles = numbers[[targets.first, targets.last, targets.particles]]
    rows = (((first <= token.i) & (token.i <= last)) | (particles == token.i)).nonzero()[0]
    if not len(rows) or token.is_space:
        return targets[:0], (token.i,)
    row = rows[0]
    indices = [one.i for one in token.doc[first[row] : last[row] + 1] if not one.is_space]
    if particles[row] >= 0:
        indices.append(int(particles[row]))
    return targets[rows], tuple(indices)


def _candidates(
    model: Model, candidates: Candidates, numbers: Array, own: tuple[int, ...]
) -> list[Candidate]:
    parts = model.parts(candidates)
    posteriors, (best,) = model.choose(candidates)
    is_out = {name: parts[name] == RULED_OUT for name in ("spelling", "override") if name in parts}
    is_allowed = ~np.any(list(is_out.values()), axis=0)
    is_allowed[best] = True
    clues = _clues(model, candidates, numbers, own, is_allowed)
    found = []
    for place, sense in enumerate(candidates.senses.tolist()):
        terms = {name: float(values[place]) for name, values in parts.items()}
        reason = "" if is_allowed[place] else next(name for name in is_out if is_out[name][place])
        prob, score = float(posteriors[place]), sum(terms.values())
        found.append(Candidate(*describe(sense), prob, score, terms, clues[place], reason))
    return [found.pop(best), *sorted(found, key=lambda one: -one.score)]


def _clues(
    model: Model, candidates: Candidates, numbers: Array, own: tuple[int, ...], is_allowed: Array
) -> list[list[Clue]]:
    """For each candidate, the context words that set it apart from the average one."""
    shares = list(model.method.clues(candidates).values())
    positions = np.unique(np.concatenate([[0], *[one.positions for one in shares]]))
    weights = np.zeros((len(candidates), len(positions)))
    for one in shares:
        np.add.at(weights, (one.candidates, positions.searchsorted(one.positions)), one.values)
    weights -= weights[is_allowed].mean(axis=0)
    indices = numbers[positions]
    weights *= is_allowed[:, None] & ~np.isin(indices, [-1, *own])
    words = [candidates.tokens.docs[0][index] for index in indices.tolist()]
    orders = np.argsort(-abs(weights), axis=1, kind="stable").tolist()
    return [
        [Clue(words[at].text, words[at].i, row[at]) for at in order if abs(row[at]) >= _LEAST_CLUE]
        for row, order in zip(weights.tolist(), orders, strict=True)
    ]


def _decision_notes(model: Model, found: list[Candidate], chosen: Candidate | None) -> list[str]:
    best, least = found[0], model.settings.min_prob
    if chosen is None:
        reason = f"is below min_prob, {least}" if best.prob < least else "is not in word_classes"
        return [f"The best candidate, {best.key} ({best.prob:.2f}), {reason}."]
    if any(one.ruled_out == "override" for one in found):
        return ["The overrides setting fixes this sense."]
    if len(found) == 1:
        return ["It is the only candidate."]
    return ["It ties with the next candidate."] if best.score == found[1].score else []


def _stored_notes(doc: Doc, indices: tuple[int, ...], chosen: Candidate | None) -> list[str]:
    """Say so where the Doc holds something other than the model's answer."""
    numbers, stored = storage.read_doc(doc)
    notes = []
    for packed in stored[np.isin(numbers, indices)].tolist():
        sense = storage.sense_of(packed)
        key = "no sense" if sense == storage.NO_SENSE else describe(sense).key
        if packed & storage.BY_USER:
            notes.append(f"The Doc holds {key}, which a user set. This is the model's own view.")
        elif chosen is None or key != chosen.key:
            notes.append(f"The Doc holds {key}: another model tagged it, or it has changed since.")
    return list(dict.fromkeys(notes))


def _quote(doc: Doc, indices: tuple[int, ...]) -> str:
    start, end = max(indices[0] - _CONTEXT_TOKENS, 0), indices[-1] + 1 + _CONTEXT_TOKENS
    text = "... " if start else ""
    for token in doc[start:end]:
        opens = token.i in indices and token.i - 1 not in indices
        closes = token.i in indices and token.i + 1 not in indices
        text += "[" * opens + token.text + "]" * closes + token.whitespace_
    return " ".join(text.split()) + (" ..." if end < len(doc) else "")
