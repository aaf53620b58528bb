"""An explanation as plain data, which `dataclasses.asdict` converts, and its printed form."""

import textwrap
from dataclasses import dataclass
from statistics import fmean

_WIDTH = 110
_NARROWEST_DEFINITION = 30
_CLUES_SHOWN = 4
_LEAST_SHOWN = 0.005  # anything less prints as zero


@dataclass(frozen=True)
class Clue:
    """What one word of the context added to a candidate, beyond what it added to the average."""

    text: str
    i: int  # the token's number in the Doc
    weight: float


@dataclass(frozen=True)
class Candidate:
    lemma: str
    id: str
    key: str
    supersense: str
    definition: str
    prob: float
    score: float  # the sum of `parts`; the softmax of the scores gives `prob`
    parts: dict[str, float]
    clues: list[Clue]  # the strongest first, whether for or against
    ruled_out: str  # the part that excludes this sense, or ""


@dataclass(frozen=True, repr=False)
class Explanation:
    text: str  # the word, or the expression that it belongs to
    indices: tuple[int, ...]  # its tokens
    context: str  # the words around it, with its own in brackets
    method: str
    candidates: list[Candidate]  # the best first
    chosen: Candidate | None  # the model's answer, if it gives one
    notes: list[str]

    def format(self, width: int | None = _WIDTH) -> str:
        """A table for people. Definitions are shortened to fit `width`, unless that is None."""
        chosen = self.chosen
        answer = f"{chosen.key} ({chosen.prob:.2f}), {chosen.definition}" if chosen else "no sense"
        heading = [self.context, f"{self.text}: {answer}", *self.notes]
        if width:
            heading = [textwrap.fill(line, width, subsequent_indent="  ") for line in heading]
        blocks = [heading]
        if len(self.candidates) > 1:
            blocks += _table(self.candidates, width), _clue_lines(self.candidates[:2])
        return "\n\n".join("\n".join(lines) for lines in blocks if lines)

    def __repr__(self) -> str:
        return self.format()


def _table(candidates: list[Candidate], width: int | None) -> list[str]:
    """Parts hold arbitrary constants, so each is shown as its lead over the average candidate."""
    allowed = [one for one in candidates if not one.ruled_out] or candidates
    means = {name: fmean(one.parts[name] for one in allowed) for name in allowed[0].parts}
    names = [
        name
        for name, mean in means.items()
        if any(abs(one.parts[name] - mean) >= _LEAST_SHOWN for one in allowed)
    ]
    table = [["prob", "sense", "score", *names]]
    for one in candidates:
        leads = [one.score - sum(means.values()), *(one.parts[n] - means[n] for n in names)]
        cells = [_signed(lead) if one in allowed else "" for lead in leads]
        table.append([f"{one.prob:.2f}", one.id, *cells])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    table[0][1] = table[0][1].ljust(widths[1])
    lines = ["  ".join(map(str.rjust, row, widths)) + "  " for row in table]

    has_several_lemmas = len({one.lemma for one in candidates}) > 1
    definitions = ["definition"]
    for one in candidates:
        definition = f"{one.lemma}: " * has_several_lemmas + one.definition
        if one.ruled_out:
            definition = f"(ruled out by {one.ruled_out}) {definition}"
        if width:
            room = max(width - len(lines[0]), _NARROWEST_DEFINITION)
            definition = textwrap.shorten(definition, room, placeholder=" ...")
        definitions.append(definition)
    return list(map(str.__add__, lines, definitions))


def _clue_lines(candidates: list[Candidate]) -> list[str]:
    lines = []
    for one in candidates:
        sides = []
        for side, sign in (("for", 1), ("against", -1)):
            clues = [clue for clue in one.clues if sign * clue.weight >= _LEAST_SHOWN]
            words = [f"{clue.text} {_signed(clue.weight)}" for clue in clues[:_CLUES_SHOWN]]
            if words:
                sides.append(f"{side}: {', '.join(words)}")
        if sides:
            lines.append(f"{one.id}  {'; '.join(sides)}")
    return ["Context words", *lines] if lines else []


def _signed(value: float) -> str:
    return f"{value:+.2f}" if abs(value) >= _LEAST_SHOWN else "0"
