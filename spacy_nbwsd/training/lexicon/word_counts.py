"""How often words occur in untagged text, and how often with a capital."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

_WORD = re.compile(r"[A-Za-z]+")
# A capitalised word in mid-sentence that has no article and is not part of a longer name.
_LONE_CAPITAL = re.compile(r" (?!(?:the|an?) )[a-z]+ ([A-Z][A-Za-z]*)\b(?! [A-Z])")


class WordCounts(NamedTuple):
    total: Counter[str]
    lower: Counter[str]
    lone_capital: Counter[str]


def count_words(texts: Iterable[str]) -> WordCounts:
    written: Counter[str] = Counter()
    lone: Counter[str] = Counter()
    for text in texts:
        written.update(_WORD.findall(text))
        lone.update(map(str.lower, _LONE_CAPITAL.findall(text)))
    total: Counter[str] = Counter()
    for word, count in written.items():
        total[word.lower()] += count
    return WordCounts(total, Counter({w: n for w, n in written.items() if w.islower()}), lone)
