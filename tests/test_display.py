from xml.etree import ElementTree

import pytest

from spacy_nbwsd import render


def section_of(page):
    markup = page[page.index("<section") : page.rindex("</section>")] + "</section>"
    return ElementTree.fromstring(markup.replace("<br>", "<br/>"))


def visible_text(section):
    return (section.text or "") + "".join(mark.text + (mark.tail or "") for mark in section)


@pytest.mark.parametrize(
    "text", ["", "A <script>alert('dog')</script> &amp; a \"cat\" <!-- {0} </section>\n\n  ran."]
)
def test_the_text_stays_text(nlp, text):
    section = section_of(render(nlp(text)))
    assert visible_text(section) == text
    assert {element.tag for element in section.iter()} <= {"section", "mark", "span", "b", "br"}


def test_every_occurrence_has_a_definition_that_the_keyboard_reaches(nlp, story):
    doc = nlp(story)
    section = section_of(render(doc))
    assert visible_text(section) == story
    assert {mark.get("tabindex") for mark in section} == {"0"}
    tips = {"".join(mark.find("span").itertext()) for mark in section}
    for one in doc._.senses:
        assert any(tip.endswith(f"{one.prob:.0%}{one.definition}") for tip in tips)


def test_colours_follow_supersenses_and_a_split_verb_has_two_marks(nlp):
    marks = section_of(render(nlp("The geese and horses turned the lights off.")))
    colours = {mark.text: mark.get("style") for mark in marks}
    assert colours["geese"] == colours["horses"] != colours["turned"] == colours["off"]


def test_the_page_is_whole_and_jupyter_gets_a_fragment(nlp):
    page = render(nlp.pipe(["A dog.", "A cat."]))
    assert page.startswith("<!DOCTYPE html>")
    assert not any(link in page for link in ("http", "src=", "href=", "<script"))
    fragment = page._repr_html_()
    assert fragment.startswith("<style>")
    assert (fragment.count("<section"), fragment.count("body>")) == (2, 0)


def test_untagged_strings_are_refused():
    with pytest.raises(TypeError, match="takes a Doc"):
        render("A dog.")
