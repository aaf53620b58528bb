"""`doc._.senses`: each word or expression that has a sense, once."""

from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Token

from ..wordnet.hierarchy import ancestors
from ..wordnet.inventory import inventory
from ..wordnet.lookup import find_synset, synset_object
from .storage import CONTINUES, NO_SENSE, probability_of, read_doc, sense_of

if TYPE_CHECKING:
    from nltk.corpus.reader.wordnet import Synset

# A split phrasal verb's particle may stand this many occurrences after its verb.
_LONGEST_GAP = 128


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
        *others, last = tokens = self.tokens
        text = "".join(
            token.text if token.idx + len(token) == following.idx else token.text + " "
            for token, following in zip(others, tokens[1:], strict=True)
        )
        return text + last.text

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
        return inventory().record(self._synset).definition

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
        return not ancestors(self._synset).isdisjoint([find_synset(one) for one in synsets])

    def _identity(self) -> tuple[Any, ...]:
        return id(self.doc), self.indices, self._sense

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Occurrence) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"Occurrence({self.text!r}, {self.key}, {self.prob:.2f})"


def read_occurrences(doc: Doc) -> list[Occurrence]:
    numbers, packed = read_doc(doc)
    columns = (numbers, sense_of(packed), probability_of(packed), packed & CONTINUES)
    found: list[Occurrence] = []
    for number, sense, prob, continues in zip(*[c.tolist() for c in columns], strict=True):
        if continues and (started := _latest(found, sense, prob)):
            started.indices += (number,)
        elif sense != NO_SENSE:
            found.append(Occurrence(doc, (number,), sense, prob))
    return found


def _latest(found: list[Occurrence], sense: int, prob: float) -> Occurrence | None:
    """The occurrence that a token continues. A merge or a slice may have removed it."""
    for back in range(1, min(len(found), _LONGEST_GAP) + 1):
        if found[-back]._sense == sense and found[-back].prob == prob:
            return found[-back]
    return None
