"""Model-labelled cases of what goes wrong before a sense is chosen, a few of each kind.

Brackets mark the words that are checked, and each case names the lemma and class that they share.
"""

import json
import re
import textwrap
import unicodedata

import pytest
from spacy.tokens import Doc

from spacy_nbwsd import SettingError, UnknownSenseError, synset

ENTRIES = [
    # Expressions
    ("They sell [washing machines] and ovens.", "washing_machine%1"),
    ("The two [sisters-in-law] never spoke.", "sister-in-law%1"),
    ("We heard many [points of view].", "point_of_view%1"),
    ("He paid by [credit]\n[card] again.", "credit_card%1"),
    ("She has a [credit-card] debt.", "credit_card%1"),
    ("It was a [second hand] car.", "second"),
    ("At last she [made up her mind].", "make_up_one's_mind%2"),
    ("The plane [took off] at noon.", "take_off%2"),
    ("She [put] her new coat [on].", "put_on%2"),
    ("Can you [pick] them [up] after school?", "pick_up%2"),
    ("He [threw] the old letters [away].", "throw_away%2"),
    ("He [took] the path up the hill.", "take%2"),
    ("She [put] the cup on the shelf.", "put%2"),
    # Entries
    ("The [wolves] howled all night.", "wolf%1"),
    ("She [found] her keys.", "find%2"),
    ("They plan to [found] a college.", "found%2"),
    ("He was [hoping] for rain.", "hope%2"),
    ("She raised her [hands].", "hand%1"),
    ("He wore blue [shorts] and a shirt.", "shorts%1"),
    ("The [neighbours] were noisy.", "neighbor%1"),
    ("We went to the [theatre].", "theater%1"),
    ("It was a [naïve] plan.", "naive%3"),
    # Function words and main verbs
    ("He [has] left already.", ""),
    ("He [has] a boat.", "have%2"),
    ("They [were] running home.", ""),
    ("I[’m] tired.", "be%2"),
    ("It[’s] a trap.", "be%2"),
    ("[Do] you like it?", ""),
    ("We [did] the work.", "do%2"),
    ("She [will] call soon.", ""),
    ("He left a [will].", "will%1"),
    ("The dog['s] bowl is empty.", ""),
    ("[Who] told [us]?", ""),
    ("Prices fell in the [US] last year.", "us%1"),
    ("We are [going] to win.", ""),
    ("We are [going] to Spain.", "go%2"),
    ("[According] to him, it works.", ""),
    ("It [ai]n't right.", ""),
    # Names
    ("By then [Tom] had left.", ""),
    ("[Smith] said that he was tired.", ""),
    ("[Mark] the page with a pencil.", "mark%2"),
    ("Ask Dr. [Stone] about it.", ""),
    ("We met Mrs. [Bush] there.", ""),
    ("I think that John [Baker] left.", ""),
    ("They moved to [China] last year.", "china%1:15"),
    ("She dropped the [china] on the floor.", "china%1:06|china%1:27"),
    ("We read about [Einstein] at school.", "einstein%1"),
    ("The fair opens in [May] this year.", "may%1:28"),
]


@pytest.fixture(params=["nlp", pytest.param("tagged_nlp", marks=pytest.mark.pretrained)])
def pipeline(request):
    return request.getfixturevalue(request.param)


def tokens_at(doc, spans):
    found = (doc.char_span(start, end, alignment_mode="expand") for start, end in spans)
    return [token for span in found for token in span if not token.is_space]


def keys(doc):
    return [one.key for one in doc._.senses]


@pytest.mark.parametrize(("marked", "entry"), ENTRIES)
def test_entries(pipeline, marked, entry):
    brackets = enumerate(re.finditer(r"\[.*?\]", marked))
    spans = [(match.start() - 2 * at, match.end() - 2 * at - 2) for at, match in brackets]
    doc = pipeline(re.sub(r"[][]", "", marked))
    (key,) = {token._.sense_key.replace("%5", "%3") for token in tokens_at(doc, spans)}
    assert re.match(entry, key) if entry else key == ""


@pytest.mark.corpora
def test_nine_in_ten_of_the_shared_cases_get_the_right_entry(pipeline, data_dir):
    lines = (data_dir.parent / "cases" / "language.jsonl").read_text("utf-8").splitlines()
    missed = []
    for case in map(json.loads, lines):
        synsets = map(synset, case["keys"])
        entries = {(n.lower(), s.lexname()[:3]) for s in synsets for n in s.lemma_names()}
        for token in tokens_at(pipeline(case["text"]), case["spans"]):
            entry = token._.sense_key.partition("%")[0], token._.supersense[:3]
            if entry not in (entries or {("", "")}):
                missed.append(case["text"])
                break
    assert len(missed) <= len(lines) / 10, missed


def test_the_parse_joins_a_verb_to_a_distant_particle(nlp):
    words = ["She", "turned", "all", "the", "lights", "in", "the", "hall", "off"]
    deps = ["nsubj", "ROOT", "det", "det", "dobj", "prep", "det", "pobj", "prt"]
    parsed = Doc(nlp.vocab, words, heads=[1, 1, 4, 4, 1, 4, 7, 5, 1], deps=deps)
    plain, parsed = nlp.pipe([Doc(nlp.vocab, words), parsed])
    assert (plain._.senses[0].lemma, parsed._.senses[0].lemma) == ("turn", "turn_off")
    assert parsed._.senses[0].indices == (1, 8)


def test_an_occurrence_is_listed_once_with_its_own_tokens(nlp):
    doc = nlp("Her mother-in-law turned the kitchen lights off.")
    assert [(one.lemma, one.indices) for one in doc._.senses] == [
        ("mother-in-law", (1, 2, 3, 4, 5)),
        ("turn_off", (6, 10)),
        ("kitchen", (8,)),
        ("light", (9,)),
    ]


def answers(doc):
    return [(one.key, one.prob) for one in doc._.senses]


REWRITES = {
    "curly quotes": lambda text: re.sub(r'"(?=\w)', "“", text).replace('"', "”").replace("'", "’"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "no accents": lambda text: text.replace("é", "e"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "narrow": lambda text: "\n\n".join(textwrap.fill(part, 23) for part in text.split("\n\n")),
    "no-break spaces": lambda text: text.replace(" the ", "\u00a0the\u00a0"),
    "blank lines": lambda text: "\n\n" + text.replace("\n\n", "\n \n\n") + "\n\n",
    "byte order mark": lambda text: "\ufeff" + text,
    "British": lambda text: text.replace("color", "colour").replace("center", "centre"),
}


@pytest.mark.parametrize("rewrite", REWRITES)
def test_the_same_text_gets_the_same_answers(nlp, story, rewrite):
    text = f"The color of the center faded at the café. Rain fell.\n\n{story}"
    assert REWRITES[rewrite](text) != text
    assert answers(nlp(REWRITES[rewrite](text))) == answers(nlp(text))


@pytest.mark.parametrize("rewrite", [str.upper, str.title, str.lower])
def test_case_does_not_change_plain_words(pipeline, rewrite):
    text = "The workers sold three knives at the market in London."
    assert keys(pipeline(rewrite(text))) == keys(pipeline(text))


@pytest.mark.parametrize(
    ("query", "supersense"), [("computer mouse", "noun.artifact"), ("river bank", "noun.object")]
)
def test_two_words_are_context_enough(nlp, query, supersense):
    assert nlp(query)[1]._.supersense == supersense


def test_min_prob_and_word_classes_only_leave_answers_out(nlp, make_nlp, story):
    everything = answers(nlp(story))
    assert answers(make_nlp(min_prob=0.8)(story)) == [one for one in everything if one[1] >= 0.8]
    verbs = [one for one in everything if "%2" in one[0]]
    assert answers(make_nlp(word_classes=["VERB"])(story)) == verbs


def test_proper_names_can_be_turned_off(make_nlp):
    doc = make_nlp(proper_names=False)("They flew from New York to Turkey on Monday.")
    assert [one.text for one in doc._.senses] == ["flew", "Monday"]


def test_entities_tell_names_from_words(nlp):
    doc = nlp.make_doc("Yesterday Wolf met Apple in Reading.")
    doc.ents = [doc.char_span(10, 14, "PERSON"), doc.char_span(19, 24, "ORG")]
    assert [nlp(doc)[at]._.sense_key for at in (1, 3)] == ["", ""]


def test_overrides_hold_for_every_form_of_a_lemma(make_nlp):
    nlp = make_nlp(overrides={"mouse": "03793489-n", "Java": "java%1:10:00::", "saw": "saw.v.01"})
    doc = nlp("The cat saw two mice while we flew to Java.")
    assert [doc[at]._.sense_key for at in (4, 9)] == ["mouse%1:06:00::", "java%1:10:00::"]
    assert doc[4]._.sense_prob == 1
    assert doc[2]._.sense_key.startswith("see%")


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"mouse": "mouse%1:99:00::"}, "not a sense of WordNet"),
        ({"mouse": "08420278-n"}, "not of 'mouse'"),
        ({"mouse": ["mouse%1:06:00::", "mouse%1:05:00::"]}, "two senses"),
    ],
)
def test_overrides_are_checked_at_once(make_nlp, overrides, message):
    with pytest.raises(SettingError, match=message):
        make_nlp(overrides=overrides)


@pytest.mark.parametrize("sense", ["bank%1:17:01::", "09213565-n", "Synset", None])
def test_a_users_sense_is_kept_unless_overwritten(nlp, make_nlp, sense):
    doc = nlp.make_doc("She paid her salary into the bank.")
    doc[6]._.sense = synset("bank.n.01") if sense == "Synset" else sense
    assert nlp(doc)[6]._.sense_key == ("bank%1:17:01::" if sense else "")
    assert doc[3]._.sense_key.startswith("salary")
    assert make_nlp(overwrite=True).get_pipe("nb_wsd")(doc)[6]._.sense_key == "bank%1:14:00::"


def test_an_expression_gives_way_to_a_users_sense(nlp):
    doc = nlp.make_doc("We ate hot dogs.")
    doc[3]._.sense = "dog%1:05:00::"
    assert [one.text for one in nlp(doc)._.senses] == ["ate", "dogs"]


@pytest.mark.parametrize("sense", ["bank", 8420278, ["bank%1:14:00::"]])
def test_a_bad_sense_is_refused_and_changes_nothing(nlp, sense):
    doc = nlp("a salary")
    with pytest.raises(UnknownSenseError):
        doc[1]._.sense = sense
    assert doc[1]._.sense_key.startswith("salary")
