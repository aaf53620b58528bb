"""The inflected forms of WordNet's lemmas: its exception lists, and the regular endings."""

import re
from collections import defaultdict
from functools import cache

from .inventory import ADJECTIVE, ADVERB, NOUN, VERB
from .records import read_file

_EXCEPTION_FILES = {NOUN: "noun.exc", VERB: "verb.exc", ADJECTIVE: "adj.exc", ADVERB: "adv.exc"}
_CONSONANT_Y = re.compile(r"[^aeiou]y$")
_SIBILANT = re.compile(r"(s|x|z|ch|sh)$")
_DOUBLES_ITS_END = re.compile(r"(qu|[^aeiou])*[aeiou][^aeiouwxy]")
_LONGEST_GRADED_ADJECTIVE = 8
_UNGRADED_ENDINGS = ("ed", "ing", "al", "ic", "an", "ous", "ive")
_SEPARATOR = re.compile(r"([_-])")
_LINKS = frozenset(("of", "in", "at", "de", "on", "by", "for", "up", "general", "martial"))


@cache
def _exceptions(word_class: int) -> dict[str, list[str]]:
    forms = defaultdict(list)
    for line in read_file(_EXCEPTION_FILES[word_class]).decode().splitlines():
        form, *lemmas = line.split()
        for lemma in lemmas:
            if lemma != form:
                forms[lemma].append(form)
    return dict(forms)


def inflections(lemma: str, word_class: int) -> list[str]:
    """The forms of a lemma other than itself. Those of an expression keep its separators."""
    parts = _SEPARATOR.split(lemma)
    forms = list(_exceptions(word_class).get(lemma, ()))
    if len(parts) == 1:
        return list(dict.fromkeys(forms + _regular_forms(lemma, word_class, forms)))
    for head in _heads(parts, word_class):
        for form in inflections(parts[head], word_class):
            forms.append("".join([*parts[:head], form, *parts[head + 1 :]]))
    return list(dict.fromkeys(forms))


def is_doubtful_past(form: str, lemma: str) -> bool:
    """Whether `form` is a regular past of a verb with an irregular one, as *seed* of *see*."""
    irregular = _exceptions(VERB).get(lemma, ())
    has_own_past = any(not other.endswith(("ing", "s", lemma[-1] + "ed")) for other in irregular)
    return form.endswith("ed") and form not in irregular and has_own_past


def _heads(parts: list[str], word_class: int) -> list[int]:
    """Which parts take the ending: *potato chips*, *attorneys general*, *kicked the bucket*."""
    last = len(parts) - 1
    if word_class == VERB:
        return [0, last] if parts[1] == "-" else [0]
    if word_class == NOUN:
        return [last, *(at - 2 for at in range(2, len(parts), 2) if parts[at] in _LINKS)]
    return []


def _regular_forms(word: str, word_class: int, irregular: list[str]) -> list[str]:
    if not word.isalpha() or word == "be" or len(word) < (2 if word_class == VERB else 3):
        return []
    if word_class == NOUN:
        if word.endswith("man"):
            return [word[:-3] + "men", word + "s"]
        # Lemmas that are plurals already take no second ending.
        return [] if re.search(r"[^siua]s$", word) else _with_s(word)
    if word_class == VERB:
        present = [] if word == "have" else _with_s(word)
        return [*present, _before_vowel(word, "ed"), _before_vowel(word, "ing")]
    is_graded = len(word) <= _LONGEST_GRADED_ADJECTIVE and not word.endswith(_UNGRADED_ENDINGS)
    if word_class == ADJECTIVE and is_graded and not irregular:
        return [_before_vowel(word, "er"), _before_vowel(word, "est")]
    return []


def _with_s(word: str) -> list[str]:
    if _CONSONANT_Y.search(word):
        return [word[:-1] + "ies"]
    if word.endswith(("o", "ach", "arch", "och")) and not word.endswith("oo"):
        return [word + "s", word + "es"]
    return [word + ("es" if _SIBILANT.search(word) else "s")]


def _before_vowel(word: str, ending: str) -> str:
    if _DOUBLES_ITS_END.fullmatch(word):
        return word + word[-1] + ending
    if ending == "ing":
        if word.endswith("ie"):
            return word[:-2] + "ying"
        keeps_e = word.endswith(("ee", "oe", "ye"))
        return (word if keeps_e else word.removesuffix("e")) + ending
    if _CONSONANT_Y.search(word):
        return word[:-1] + "i" + ending
    return word.removesuffix("e") + ending
