"""The closed classes of English words, which become the vocabulary's flags."""

from spacy.lang.en.stop_words import STOP_WORDS

from ...lexicon.words import Flag


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


POSSESSIVES = _words("my your his her its our their")
REFLEXIVES = _words("myself yourself himself herself itself ourselves yourselves themselves")
ARTICLES = _words("a an the")
DETERMINERS = (
    ARTICLES
    | POSSESSIVES
    | _words("this that these those some any each every no all both either neither another")
)
OBJECT_PRONOUNS = (
    REFLEXIVES
    | _words("me you him her it us them oneself something anything nothing everything")
    | _words("someone anyone everyone somebody anybody nobody everybody none")
)
_OTHER_PRONOUNS = _words(
    "i he she we they u ur ya yours hers ours theirs thee thou thy ye 'em "
    "who whom whose which what whoever whatever whichever"
)
# These are never adverbs that a reader would look up.
_PLAIN_PREPOSITIONS = _words(
    "of to for with from at into onto upon among amongst during despite until till via per "
    "toward towards against without than as versus vs vs. amid"
)
_CONJUNCTIONS = _words(
    "and or but nor if because although unless whereas whether when where why how & "
    "whenever wherever"
)
_ADVERBIAL_PREPOSITIONS = _words(
    "in on over through by about across along around round under after before behind between "
    "above below near since while"
)
PARTICLES = _words(
    "up down off out away back in on over through around round apart aside along together "
    "forward about"
)
MODALS = _words("can could may might must shall should will would ought 'll 'd ca wo sha")
_NOUN_MODALS = _words("can may might must will")
_CLITICS = _words("n't nt 'm 're 've 's 'll 'd")
_INTERJECTIONS = _words("oh ah eh um uh hi ha hm hmm yeah yes lol etc etc.")
TITLES = _words(
    "mr mr. mrs mrs. ms ms. miss dr dr. prof. professor sir dame mister madam rev. sen. rep. gov. "
    "gen. col. capt. lt. sgt. aunt uncle"
)
QUOTES = _words("\" ' '' `` `")
SENTENCE_ENDS = _words(". ! ?")

FUNCTION_WORDS = (
    DETERMINERS
    | OBJECT_PRONOUNS
    | _OTHER_PRONOUNS
    | _PLAIN_PREPOSITIONS
    | _CONJUNCTIONS
    | _INTERJECTIONS
    | (MODALS - _NOUN_MODALS)
    | _words("n't nt")
)
# With the tails that the tokenizer cuts from "gonna" and "gotta".
SENSELESS_WORDS = FUNCTION_WORDS | _words("na ta")
_PREPOSITIONS = _PLAIN_PREPOSITIONS | _CONJUNCTIONS | _ADVERBIAL_PREPOSITIONS
_MINOR_WORDS = ARTICLES | _PREPOSITIONS | _CLITICS

_AUXILIARIES = _words(
    "be am is are was were been being 'm 're 's have has had having 've do does did"
)

# Forms that no rule or exception list of WordNet gives.
CONTRACTED_VERBS = {"'m": "be", "'re": "be", "'s": "be", "'ve": "have"}

_FLAGGED = {
    Flag.FUNCTION: FUNCTION_WORDS,
    Flag.LAYOUT | Flag.OPENS: QUOTES | {"."},
    Flag.HYPHEN: _words("-"),
    Flag.ENDS_SENTENCE: SENTENCE_ENDS,
    Flag.TITLE: TITLES,
    Flag.DETERMINER: DETERMINERS,
    Flag.OBJECT_PRONOUN: OBJECT_PRONOUNS,
    Flag.PARTICLE: PARTICLES,
    Flag.PREPOSITION: _PREPOSITIONS,
    Flag.BEFORE_INFINITIVE: MODALS | _words("to"),
}
PUNCTUATION = _words(", ; : ( ) [ ] -- — ... $ % / *")
LISTED_WORDS = frozenset().union(*_FLAGGED.values(), PUNCTUATION, _CLITICS)


def spelling_flags(word: str) -> int:
    """The flags that follow from a word's spelling alone."""
    flags = 0
    for flag, words in _FLAGGED.items():
        flags |= flag * (word in words)
    if not any(map(str.isalnum, word)):
        return flags | Flag.OPENS * (word not in (",", "&"))
    has_letter = any(map(str.isalpha, word))
    is_content = has_letter and word not in STOP_WORDS and word not in FUNCTION_WORDS
    is_major = has_letter and word not in _MINOR_WORDS
    flags |= Flag.AUXILIARY * (word in _AUXILIARIES)
    return flags | Flag.WORD | Flag.CONTENT * is_content | Flag.MAJOR * is_major
