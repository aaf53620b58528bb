"""The one XML parser: a small tree that knows its line numbers and never expands an entity."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from xml.parsers import expat

from ..errors import InputError
from .files import read_bytes

# Expat knows UTF-8 only with its hyphen, and SemEval-2007 declares it without.
_DECLARES_UTF8 = re.compile(rb"<\?xml[^>]*encoding=.utf8", re.IGNORECASE)


@dataclass(slots=True, eq=False)
class Element:
    """An XML element, with its text and child elements in document order."""

    tag: str
    attributes: dict[str, str]
    content: list["Element | str"]
    file: str
    line: int

    @property
    def where(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def text(self) -> str:
        """The text directly inside the element."""
        return "".join([part for part in self.content if isinstance(part, str)])

    def require(self, attribute: str) -> str:
        """Return an attribute that the format demands."""
        if attribute not in self.attributes:
            raise InputError(f"{self.where}: <{self.tag}> has no {attribute} attribute")
        return self.attributes[attribute]

    def require_all(self, tag: str) -> list["Element"]:
        """Return descendants as `find_all` does, where the format demands at least one."""
        found = list(self.find_all(tag))
        if not found:
            raise InputError(f"{self.where}: <{self.tag}> holds no <{tag}>")
        return found

    def find_all(self, *tags: str) -> Iterator["Element"]:
        """Yield the outermost descendants that have one of the tags, in document order."""
        pending = self.content[::-1]
        while pending:
            part = pending.pop()
            if isinstance(part, str):
                continue
            if part.tag in tags:
                yield part
            else:
                pending += part.content[::-1]


def read_xml(path: Path, entities: Mapping[str, str] | None = None) -> Element:
    """Return the root element of a file, which may be compressed."""
    return parse_xml(read_bytes(path), str(path), entities)


def parse_xml(data: bytes, name: str, entities: Mapping[str, str] | None = None) -> Element:
    """Return the root element of the document that messages call `name`.

    A DTD is never opened: `entities` gives the text of those that it would have declared. A
    document that declares entities itself is refused, which rules out bombs and external ones.
    """
    parser = expat.ParserCreate("utf-8" if _DECLARES_UTF8.match(data) else None)
    document = Element("", {}, [], name, 0)
    open_elements = [document]

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = Element(tag, attributes, [], name, parser.CurrentLineNumber)
        open_elements[-1].content.append(element)
        open_elements.append(element)

    def add_text(text: str) -> None:
        content = open_elements[-1].content
        if content and isinstance(content[-1], str):  # expat breaks text at entities
            content[-1] += text
        else:
            content.append(text)

    def add_entity(entity: str, _is_parameter: bool) -> None:
        if entities is None or entity not in entities:
            raise InputError(f"{name}:{parser.CurrentLineNumber}: unknown entity &{entity};")
        add_text(entities[entity])

    def refuse_declaration(entity: str, *_: object) -> None:
        raise InputError(
            f"{name}:{parser.CurrentLineNumber}: entity declarations are not allowed; "
            f"write the text of {entity!r} in place"
        )

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _tag: open_elements.pop()
    parser.CharacterDataHandler = add_text
    parser.SkippedEntityHandler = add_entity
    parser.EntityDeclHandler = refuse_declaration
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        reason = expat.ErrorString(error.code)
        raise InputError(f"{name}:{error.lineno}: malformed XML: {reason}") from error
    except InputError:
        raise
    except (LookupError, ValueError) as error:
        raise InputError(f"{name}:1: unsupported XML encoding: {error}") from error
    return next(part for part in document.content if isinstance(part, Element))
