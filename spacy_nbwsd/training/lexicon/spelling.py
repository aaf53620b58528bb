"""Find the British spellings that WordNet confirms as variants of American ones."""

import re
from collections.abc import Mapping

_BRITISH_TO_AMERICAN = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=\w\w)our", "or"),
        (r"(?<=\w\w[iy])s(?=e|ing|ation|able)", "z"),
        (r"(?<=[tbg])re(?=s?$)", "er"),
        (r"(?<=[tb])r(?=ed$|ing$)", "er"),
        (r"ogue(?=s?$)", "og"),
        (r"(?<=en)c(?=es?$)", "s"),
        (r"(?<=\w\w[aeio])ll(?=ed$|ing$|ers?$|ors?$|ous|en$)", "l"),
        (r"(?<=[iou])l(?=s?$|ment|ful)", "ll"),
        (r"[ao]e(?=\w\w)", "e"),
        (r"mme(?=s?$)", "m"),
        (r"(?<=m)ou(?=l|st)", "o"),
        (r"ough(?=s?$|ed$|ing$)", "ow"),
        (r"sulph", "sulf"),
        (r"^scep", "skep"),
        (r"^grey", "gray"),
        (r"^tyre", "tire"),
        (r"^kerb", "curb"),
        (r"^pyj", "paj"),
        (r"^aero(?=plane)", "air"),
        (r"(?<=alumin)ium", "um"),
        (r"(?<=jewel)lery", "ry"),
        (r"(?<=dg)e(?=ment)", ""),
        (r"^cos(?=y|i)", "coz"),
        (r"^practis", "practic"),
    ]
]


def american_spellings(synsets: Mapping[str, Mapping[int, set[int]]]) -> dict[str, str]:
    """Map British words to American ones, given each word's synsets by word class.

    The American word must have nearly all the senses of the British, and not too many others.
    That keeps *timbre* apart from *timber*.
    """

    def is_variant(british: str, american: str) -> bool:
        own = synsets[british]
        other = {word_class: synsets.get(american, {}).get(word_class, set()) for word_class in own}
        shared = sum(len(own[word_class] & other[word_class]) for word_class in own)
        own_count, other_count = (sum(map(len, senses.values())) for senses in (own, other))
        same_classes = all(other.values())
        return same_classes and shared >= 0.8 * own_count and shared >= other_count / 3

    variants = {}
    for word in synsets:
        for pattern, replacement in _BRITISH_TO_AMERICAN:
            changed = pattern.sub(replacement, word)
            if changed != word and is_variant(word, changed):
                variants[word] = changed
                break
    # A word such as "colourise" takes two steps.
    variants = {word: variants.get(other, other) for word, other in variants.items()}
    return {word: other for word, other in variants.items() if other not in variants}
