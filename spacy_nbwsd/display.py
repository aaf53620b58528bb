"""Tagged text as a web page, in the look of displaCy's entities. It needs no script or network."""

from collections.abc import Iterable
from functools import cache
from html import escape
from typing import Any

from spacy import attrs
from spacy.tokens import Doc

from .annotations.occurrences import read_columns
from .tabular import describe
from .wordnet.inventory import inventory

# Every rule names the class, so that none reaches the notebook around it.
_STYLE = """<style>
.nbwsd { position: relative; padding: .8em 1em; background: #fff; color: #111;
  font: 17px/1.4 system-ui, sans-serif; white-space: pre-wrap; overflow-wrap: anywhere; }
.nbwsd h2 { margin: 0 0 .6em; color: #555; font-size: .85em; }
.nbwsd mark { display: inline-block; vertical-align: top; margin-bottom: .5em; padding: 0 .3em;
  border-radius: .35em; color: inherit; text-align: center; cursor: help;
  anchor-scope: --nbwsd-word; }
.nbwsd mark::after { content: attr(data-label); display: block; font-size: .6em; color: #333; }
.nbwsd mark:hover, .nbwsd mark:focus { outline: 2px solid #111; anchor-name: --nbwsd-word; }
.nbwsd mark > span { display: none; position: absolute; z-index: 1; left: 1em; margin-top: 1.5em;
  width: max-content; max-width: min(32em, 85%); padding: .5em .8em; border-radius: .35em;
  background: #222; color: #fff; font-size: .85em; text-align: left; pointer-events: none; }
.nbwsd mark:hover > span, .nbwsd mark:focus > span { display: block; }
.nbwsd mark:hover > span { z-index: 2; }
@supports (position-area: bottom) {
  .nbwsd mark > span { position: fixed; position-anchor: --nbwsd-word; left: auto; margin: .4em 0;
    position-area: bottom span-all; position-try-fallbacks: flip-block; }
}
</style>
"""
PAGE_START = f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Word senses</title>
{_STYLE}</head>
<body>
"""
PAGE_END = "</body>\n</html>\n"
_GOLDEN_ANGLE = 137.5  # keeps the hues of neighbouring supersenses far apart
_LIGHTNESS = {"noun": 85, "verb": 76}  # adjectives and adverbs are paler still


class Page(str):
    """A whole HTML page. Jupyter shows it as the value of a cell."""

    def _repr_html_(self) -> str:
        return _STYLE + self.removeprefix(PAGE_START).removesuffix(PAGE_END)


def render(docs: Doc | Iterable[Doc]) -> Page:
    """A page with the text coloured by supersense, and each definition on hover and on focus."""
    sections = map(render_section, [docs] if isinstance(docs, Doc) else docs)
    return Page(PAGE_START + "".join(sections) + PAGE_END)


def render_section(doc: Doc, title: str = "") -> str:
    if not isinstance(doc, Doc):
        raise TypeError(f"render takes a Doc or several, not {type(doc).__name__}.")
    orths, spaces = doc.to_array([attrs.ORTH, attrs.SPACY]).T.tolist()
    texts: Iterable[Any] = map(doc.vocab.strings.__getitem__, orths)
    words = [text if text.isalnum() else escape(text) for text in texts]
    firsts, senses, probabilities, expressions = read_columns(doc)
    for place, first in enumerate(firsts):
        opening, tooltip, closing = _markup(senses[place])
        closing = f"{tooltip}{probabilities[place]:.0%}{closing}"
        # Each run of adjacent tokens gets a mark, so a split verb has two.
        indices = expressions.get(place) or (first,)
        for index in indices:
            before = "" if index - 1 in indices else opening
            words[index] = f"{before}{words[index]}{'' if index + 1 in indices else closing}"
    heading = f"<h2>{escape(title)}</h2>" if title else ""
    text = "".join([word + " " * space for word, space in zip(words, spaces, strict=True)])
    return f'<section class="nbwsd">{heading}{text}</section>\n'


@cache
def _markup(sense: int) -> tuple[str, str, str]:
    """What stands before a word, between it and its probability, and after that."""
    lemma, sense_id, _, supersense, definition = describe(sense)
    name = escape(lemma.replace("_", " "))
    return (
        _opening(supersense),
        f'<span role="tooltip"><b>{name}</b> · {sense_id} · {supersense} · ',
        f"<br>{escape(definition)}</span></mark>",
    )


@cache
def _opening(supersense: str) -> str:
    hue = inventory().lexnames.index(supersense) * _GOLDEN_ANGLE % 360
    word_class, _, topic = supersense.partition(".")
    label = topic.lower() if word_class in _LIGHTNESS else word_class
    colour = f"hsl({hue:.0f},70%,{_LIGHTNESS.get(word_class, 92)}%)"
    return f'<mark tabindex="0" style="background:{colour}" data-label="{label}">'
