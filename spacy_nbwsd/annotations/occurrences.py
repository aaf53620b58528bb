"""`doc._.senses`: each word or expression that has a sense, once."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from typing import TYPE_CHECKING, Any, NamedTuple

from spacy.tokens import Doc, Token

from ..wordnet.hierarchy import ancestors
from ..wordnet.inventory import inventory
from ..wordnet.lookup import find_synset, synset_object
from .storage import CONTINUES, NO_SENSE, probability_of, read_doc, sense_of

if TYPE_CHECKING:
    from nltk.corpus.reader.wordnet import Synset

# A split phrasal verb's particle may stand this many occurrences after its verb.
_LONGEST_GAP = 128
_find_named = lru_cache(maxsize=4096)(find_synset)  # `is_a` is asked the same for every word


class Occurrence:
    """A word or expression in a Doc, with its sense. Only `synset` loads NLTK."""

    __slots__ = ("_sense", "doc", "indices", "prob")

    def __init__(self, doc: Doc, indices: tuple[int, ...], sense: int, prob: float) -> None:
        self.doc = doc
        self.indices = indices
        self.prob = prob
        self._sense = sense

    @property
    def tokens(self) -> list[Token]:
        return [self.doc[index] for index in self.indices]

    @property
    def start_char(self) -> int:
        return self.doc[self.indices[0]].idx

    @property
    def end_char(self) -> int:
        last = self.doc[self.indices[-1]]
        return last.idx + len(last)

    @property
    def text(self) -> str:
        """Its tokens as written. One space stands for a line break or the gap in a split verb."""
        return written_text(self.doc, self.indices)

    @property
    def lemma(self) -> str:
        return inventory().lemma(self._sense)

    @property
    def key(self) -> str:
        return inventory().keys[self._sense]

    @property
    def id(self) -> str:
        return inventory().synset_id(self._synset)

    @property
    def supersense(self) -> str:
        return inventory().supersense(self._synset)

    @property
    def ili(self) -> str:
        return f"i{self._synset + 1}"

    @property
    def definition(self) -> str:
        return definition_of(self._synset)

    @property
    def synonyms(self) -> list[str]:
        """The synset's other lemmas, with spaces and their capitals."""
        lemmas = inventory().record(self._synset).lemmas
        return [lemma.replace("_", " ") for lemma in lemmas if lemma.lower() != self.lemma]

    @property
    def synset(self) -> "Synset":
        return synset_object(self._synset)

    @property
    def _synset(self) -> int:
        synset: int = inventory().sense_synsets.item(self._sense)
        return synset

    def is_a(self, *synsets: Any) -> bool:
        """Whether the sense is one of `synsets`, or a kind or an instance of one."""
        numbers = [_find_named(one) if type(one) is str else find_synset(one) for one in synsets]
        return not ancestors(self._synset).isdisjoint(numbers)

    def _identity(self) -> tuple[Any, ...]:
        return id(self.doc), self.indices, self._sense

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Occurrence) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"Occurrence({self.text!r}, {self.key}, {self.prob:.2f})"


class Columns(NamedTuple):
    """A Doc's occurrences without an object for each. The lists have one item for each."""

    firsts: list[int]  # token numbers
    senses: list[int]
    probabilities: list[float]
    expressions: dict[int, tuple[int, ...]]  # by place in the lists, all the tokens of each


def read_occurrences(doc: Doc) -> list[Occurrence]:
    firsts, senses, probabilities, expressions = read_columns(doc)
    found = list(map(Occurrence, repeat(doc), zip(firsts), senses, probabilities))
    for place, indices in expressions.items():
        found[place].indices = indices
    return found


def read_columns(doc: Doc) -> Columns:
    numbers, packed = read_doc(doc)
    stored = numbers.tolist(), sense_of(packed).tolist(), probability_of(packed).tolist()
    irregular = (packed & CONTINUES).nonzero()[0].tolist()
    if NO_SENSE in stored[1]:
        irregular = sorted({*irregular, *(sense_of(packed) == NO_SENSE).nonzero()[0].tolist()})
    if not irregular:
        return Columns(*stored, {})
    # Most tokens are an occurrence of their own, and are copied in runs.
    columns, done = Columns([], [], [], {}), 0
    for row in irregular:
        _copy_rows(stored, columns, done, row)
        number, sense, done = stored[0][row], stored[1][row], row + 1
        if sense == NO_SENSE:
            continue
        place = _latest(columns, sense, stored[2][row])
        if place is None:
            done = row
        else:
            earlier = columns.expressions.get(place, (columns.firsts[place],))
            columns.expressions[place] = (*earlier, number)
    _copy_rows(stored, columns, done, len(numbers))
    return columns


def written_text(doc: Doc, indices: Sequence[int]) -> str:
    text, end = "", None
    for index in indices:
        token = doc[index]
        text += token.text if end in (None, token.idx) else " " + token.text
        end = token.idx + len(token)
    return text


@lru_cache(maxsize=50_000)
def definition_of(synset: int) -> str:
    return inventory().record(synset).definition


def _copy_rows(stored: tuple[list[Any], ...], columns: Columns, start: int, end: int) -> None:
    columns.firsts.extend(stored[0][start:end])
    columns.senses.extend(stored[1][start:end])
    columns.probabilities.extend(stored[2][start:end])


def _latest(columns: Columns, sense: int, probability: float) -> int | None:
    """The place of the occurrence that a token continues. A merge or slice may have removed it."""
    count = len(columns.senses)
    for place in reversed(range(max(count - _LONGEST_GAP, 0), count)):
        if columns.senses[place] == sense and columns.probabilities[place] == probability:
            return place
    return None
