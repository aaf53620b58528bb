"""Rebuild the text that a person would have typed from a corpus's tokens."""

import re
from collections.abc import Mapping, Sequence

from .passage import Span

_PLAIN_FORMS = {
    "`": "'", "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
}  # fmt: skip
_OPENERS = frozenset(["``", "`", "-LRB-", "-LSB-", "-LCB-", *"([{“‘$£#"])
_CLOSERS = frozenset(["''", "-RRB-", "-RSB-", "-RCB-", *"’%"])
_QUOTES = {"``": '"', "''": '"', '"': '"', "`": "'", "'": "'"}
_LEANS_LEFT = re.compile(
    r"""[.,;:!?…)\]}”][.,;:!?…)\]}”"']*$"""  # closing punctuation
    r"|(?:n['’]t|['’](?:s|m|d|re|ve|ll))(?:$|[\W_])",  # clitics
    re.IGNORECASE,
)
_FINAL_PUNCTUATION = re.compile(r"""[.!?…:;]["'”’)\]}]*$""")


class TextBuilder:
    """Joins sentences of tokens into text, and tells where each token went.

    >>> builder = TextBuilder()
    >>> builder.add_sentence(["``", "Do", "n't", "give_up", "!", "''"])[3]
    (7, 14)
    >>> print(builder.text)
    "Don't give up!"
    """

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._gap = ""  # what comes before the next sentence
        self._open_quotes: set[str] = set()

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def add_sentence(
        self, tokens: Sequence[str], gaps: Mapping[int, str] | None = None
    ) -> list[Span]:
        """Append a sentence and return one span for each token; a dropped token's is empty.

        `gaps` holds the whitespace before a token, by position, where the corpus records it.
        """
        spans = []
        first_piece = len(self._pieces)
        gap = self._gap
        for position, token in enumerate(tokens):
            opens = closes = False
            form = token
            if not token.isalnum():
                token = token.strip()
                form = _plain_form(token)
                opens, closes = self._leaning(token, tokens, position)
                if position and _repeats_full_stop(tokens[position - 1], token):
                    form = ""
            if not form:
                spans.append((self._length, self._length))
                continue
            if gaps and position and position in gaps:
                gap = gaps[position]
            elif closes and gap == " ":
                gap = ""
            start = self._length + len(gap)
            self._length = start + len(form)
            self._pieces.append(gap + form)
            spans.append((start, self._length))
            gap = "" if opens else " "
        if len(self._pieces) > first_piece:
            # Only layout can mark the end of a headline.
            self._gap = " " if _FINAL_PUNCTUATION.search("".join(self._pieces[-4:])) else "\n\n"
        return spans

    def end_paragraph(self) -> None:
        """Put a blank line before the next sentence, if one follows."""
        self._gap = "\n\n" if self._pieces else ""
        self._open_quotes.clear()

    def _leaning(self, token: str, tokens: Sequence[str], position: int) -> tuple[bool, bool]:
        """Tell whether a token touches the next one, and whether it touches the one before."""
        opens = token in _OPENERS
        closes = token in _CLOSERS or bool(_LEANS_LEFT.match(token))
        if quote := _QUOTES.get(token):
            if not (opens or closes):
                opens = self._opens_quotation(quote, tokens, position)
                closes = not opens
            if opens:
                self._open_quotes.add(quote)
            else:
                self._open_quotes.discard(quote)
        return opens, closes

    def _opens_quotation(self, quote: str, tokens: Sequence[str], position: int) -> bool:
        # Quotes alternate, but the ends of a sentence put the count right after a stray one.
        if position == len(tokens) - 1:
            return False
        if position == 0:
            return True
        is_possessive = quote == "'" and tokens[position - 1].endswith(("s", "S"))
        return quote not in self._open_quotes and not is_possessive


def join_spans(text: str, spans: Sequence[Span]) -> tuple[Span, ...]:
    """Put an expression's spans in order, and merge those that no word separates."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and not text[joined[-1][1] : start].strip(" -"):
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return tuple(joined)


def _repeats_full_stop(previous: str, token: str) -> bool:
    # Treebanks end a sentence with "etc. ." where a writer types one stop.
    return token == "." and previous.endswith(".") and previous[-2:-1].isalpha()


def _plain_form(token: str) -> str:
    if token in _PLAIN_FORMS:
        return _PLAIN_FORMS[token]
    plain = token.replace("``", '"').replace("''", '"').replace("\\/", "/")
    words = plain.replace("_", " ").split()
    form = words[0] if words else token
    for word in words[1:]:
        form += word if word == "'" or _LEANS_LEFT.match(word) else f" {word}"
    return form
