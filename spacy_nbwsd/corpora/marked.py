"""Text in which XML elements mark the words to be tagged."""

from collections.abc import Mapping, Sequence

from ..errors import InputError
from .detokenizing import TextBuilder, join_spans
from .passage import Span
from .xmltree import Element

Token = str | Element


class MarkedText:
    """Builds the text, and remembers where the content of each element went."""

    def __init__(self) -> None:
        self._builder = TextBuilder()
        self._spans: dict[Element, Span] = {}
        self._satellites: dict[str, Element] = {}

    @property
    def text(self) -> str:
        return self._builder.text

    def add_sentence(self, tokens: Sequence[Token], gaps: Mapping[int, str] | None = None) -> None:
        """Append a sentence, as `TextBuilder.add_sentence` does."""
        forms = [token if isinstance(token, str) else token.text for token in tokens]
        for token, span in zip(tokens, self._builder.add_sentence(forms, gaps), strict=True):
            if isinstance(token, Element):
                self._spans[token] = span
                if token.tag == "sat":
                    self._satellites[token.require("id")] = token

    def end_paragraph(self) -> None:
        self._builder.end_paragraph()

    def spans(self, head: Element) -> tuple[Span, ...]:
        """Locate an element, with the satellites (the other words of an expression) it names."""
        parts = [head]
        for satellite in head.attributes.get("sats", "").split():
            if satellite not in self._satellites:
                raise InputError(f"{head.where}: there is no <sat> with the id {satellite!r}")
            parts.append(self._satellites[satellite])
        spans = [self._span(part) for part in parts]
        return join_spans(self.text, spans) if len(spans) > 1 else tuple(spans)

    def _span(self, element: Element) -> Span:
        start, end = self._spans.get(element, (0, 0))
        if start == end:
            raise InputError(f"{element.where}: <{element.tag}> marks no word of a sentence")
        return start, end
