"""Cut a text that is too long for one Doc, where the least context is lost."""

import re
from collections.abc import Iterable, Iterator

PIECE_LENGTH = 100_000
# From the best to the worst: after a paragraph, a sentence, a line or a word.
_BREAKS = [re.compile(end) for end in (r"\n\s*\n", r"[.!?][\"'”’)]*\s+(?![a-z\s])", r"\n", r"\s")]


def cut_text(strings: Iterable[str], longest: int) -> Iterator[tuple[int, str]]:
    """The offset and text of each piece of the joined `strings`. Up to `longest`, there is one."""
    waiting: list[str] = []
    length = offset = 0
    for string in strings:
        waiting.append(string)
        length += len(string)
        if length > longest:
            longest = min(longest, PIECE_LENGTH)
            text, start = "".join(waiting), 0
            while length - start > longest:
                end = _last_break(text, start + longest // 2, start + longest)
                yield offset + start, text[start:end]
                start = end
            waiting, length, offset = [text[start:]], length - start, offset + start
    yield offset, "".join(waiting)


def _last_break(text: str, low: int, high: int) -> int:
    for pattern in _BREAKS:
        if ends := [match.end() for match in pattern.finditer(text, low, high)]:
            return ends[-1]
    return high
