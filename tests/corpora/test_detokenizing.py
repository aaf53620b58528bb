import pytest

from spacy_nbwsd.corpora.detokenizing import TextBuilder, join_spans


def build(*sentences: str) -> str:
    builder = TextBuilder()
    for sentence in sentences:
        builder.add_sentence(sentence.split())
    return builder.text


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("Ann 's owl ca n't fly , can it ?", "Ann's owl can't fly, can it?"),
        ("She said `` hoot '' twice .", 'She said "hoot" twice.'),
        ('A " wise " owl , a " dim " one', 'A "wise" owl, a "dim" one'),
        ("the owls ' nest , a ' home ' now", "the owls' nest, a 'home' now"),
        ("` Owls ' hunt", "'Owls' hunt"),
        ("owls -LRB- 40 % -RRB- cost $ 5", "owls (40%) cost $5"),
        ("a barn_owl at Ann_'s_Farm", "a barn owl at Ann's Farm"),
        ("the Birders_'_Club", "the Birders' Club"),
        ("mice , voles , etc. .", "mice, voles, etc."),
        ("``so-called owls'' and\\/or larks", '"so-called owls" and/or larks'),
        ("an average of .250 in the '80s", "an average of .250 in the '80s"),
        ("sign _ here", "sign _ here"),
    ],
)
def test_tokens_are_joined_as_typed(tokens: str, text: str) -> None:
    assert build(tokens) == text


def test_a_headline_is_followed_by_a_blank_line() -> None:
    text = build("Owl news", "`` It flew . ''", "", "Then it slept .")
    assert text == 'Owl news\n\n"It flew." Then it slept.'


def test_a_stray_quote_does_not_flip_later_ones() -> None:
    assert build('" Go on .', '" Stop . "') == '"Go on. "Stop."'


def test_paragraphs_leave_no_blank_line_at_either_end() -> None:
    builder = TextBuilder()
    for word in ("One", "Two"):
        builder.end_paragraph()
        builder.add_sentence([word, "."])
        builder.end_paragraph()
    assert builder.text == "One.\n\nTwo."


def test_spans_locate_tokens_and_recorded_gaps_win() -> None:
    builder = TextBuilder()
    builder.add_sentence(["Hi", "."])
    spans = builder.add_sentence(["barn owl", " ", "-", "like", "."], {2: "", 3: ""})
    assert builder.text == "Hi. barn owl-like."
    assert [builder.text[start:end] for start, end in spans] == ["barn owl", "", "-", "like", "."]


def test_only_adjacent_spans_are_joined() -> None:
    assert join_spans("keep tabs well on", [(15, 17), (0, 4), (5, 9)]) == ((0, 9), (15, 17))
