import random

import pytest
from lxml import html

from gistgraph import Document, Summarizer
from gistgraph.reports.page import as_html
from gistgraph.reports.passages import MOST_SENTENCES


def report(documents, **options):
    explanation = Summarizer.load().explain(documents, **options)
    return explanation, html.fromstring(as_html(explanation))


def assert_links_lead_to_their_sentences(explanation, page):
    places = [page.get_element_by_id(link[1:]) for link in page.xpath("//ol[@id='summary']//a/@href")]
    assert places and [place.text for place in places] == [sentence.text for sentence in explanation.summary.sentences]
    assert {f"s{node}" for node in page.xpath("//@data-sentence")} <= set(page.xpath("//@id"))


@pytest.mark.parametrize("texts", [["Yes."], ["It is so. So it is."], ["大坝完好。无人离开。"], ["The dam held."] * 3])
def test_the_least_text_makes_a_report(texts):
    assert_links_lead_to_their_sentences(*report(texts))


def test_a_document_is_shown_whole_with_its_pages():
    text = "Costs\r\n\r\nThe dam held\r\nfirm. Nobody left.\r\n\r\n- The gate stuck.\r\n\r\nx = 1"
    document = Document(
        "a.pdf", text, page_starts=(0, text.index("Nobody")), skipped=((0, 5), (len(text) - 5, len(text)))
    )
    [shown] = report([document], words=3)[1].find_class("text")
    for number in shown.find_class("number"):
        number.drop_tree()
    assert shown.text_content() == "Costs\n\npage 1The dam held firm. page 2Nobody left.\n\n- The gate stuck.\n\nx = 1"


def test_a_large_input_is_shown_in_excerpts_that_account_for_the_rest():
    draw = random.Random(0)
    words = ["".join(draw.choices("bdklmnaeiou", k=6)) for _ in range(900)]
    texts = [" ".join(f"The {' '.join(draw.sample(words, 8))} fell." for _ in range(2000)) for _ in range(3)]
    explanation, page = report(texts)
    assert_links_lead_to_their_sentences(explanation, page)
    assert len(page.find_class("sentence")) < MOST_SENTENCES < len(explanation.text)
    for article in page.xpath("//article"):
        omitted = sum(int(note.text.split()[0].replace(",", "")) for note in article.find_class("omitted"))
        assert omitted + len(article.find_class("sentence")) == 2000
