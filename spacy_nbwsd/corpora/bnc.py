"""The entities and leftover markup of British National Corpus text in the Senseval samples."""

import re
from html.entities import html5

_GREEK_NAMES = "a b g d e z ee th i k l m n x o p r s t u ph kh ps oh"
_GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))

# The task's DTD only turns &name; into "[name]". HTML took most of the same names from SGML.
ENTITIES = {
    **{name[:-1]: text for name, text in html5.items() if name.endswith(";")},
    **{f"{name}gr": letter for name, letter in _GREEK.items()},
    **{f"{name.title()}gr": letter.upper() for name, letter in _GREEK.items()},
    "bquo": "“", "equo": "”", "rehy": "-", "ft": "\u2032", "ins": "\u2033", "shilling": "/-",
    "frac17": "1/7", "frac19": "1/9", "frac47": "4/7", "formula": "",
}  # fmt: skip

_TWICE_ESCAPED = re.compile(r"&(\w+);")
_BLOCK_MARKUP = re.compile(
    r"\[/?(?:p|head|div\d?|caption|item|label|list|u|l|quote|poem|note|sp|spkr|bibl|salute)\]"
)
_INLINE_MARKUP = re.compile(
    r"\[/?(?:hi|pb|ptr|gap|corr|sic|unclear|pause|loc|shift|vocal|trunc|event|align|fj)\]"
)


def strip_markup(text: str) -> str:
    """Remove tags such as `[hi]`, leaving a blank line for those that bound a block."""
    text = _BLOCK_MARKUP.sub("\n\n", _INLINE_MARKUP.sub("", text))
    return _TWICE_ESCAPED.sub(lambda entity: ENTITIES.get(entity[1], entity[0]), text)
