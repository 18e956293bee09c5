import json
from html import escape

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gistgraph import Document, Summary
from gistgraph.reports.citations import cite
from gistgraph.reports.plain import as_json, as_markdown, as_text
from gistgraph.summary import SummarySentence


def summary_of(*rows):
    return Summary(tuple(SummarySentence(" ".join(t.split()), name, 0, len(t), 1.0, page) for t, name, page in rows))


def citations(*rows):
    return cite(summary_of(*rows), [Document(name, text) for text, name, _ in rows])


def test_sources_are_numbered_by_file_and_page():
    cited = citations(("One.", "a.pdf", 3), ("Two.", "b.txt", None), ("Six.", "a.pdf", 4), ("Ten.", "a.pdf", 3))
    sources = "[1] a.pdf, page 3\n[2] b.txt\n[3] a.pdf, page 4\n"
    assert as_text(cited) == f"One. [1]\nTwo. [2]\nSix. [3]\nTen. [1]\n\n{sources}"


def test_a_terminal_gets_wrapped_lines():
    assert as_text(citations(("The old dam held.", "a", None)), 12) == "The old dam\n  held. [1]\n\n[1] a\n"


def test_marks_are_dropped_only_where_they_are_marks():
    marked = "It cost **a lot**, says [the audit](https://example.org/a)."
    rows = [(marked, "a.md", None), (marked, "a.txt", None), ("It was\n> open.", "b", None), ("So a > b.", "c", None)]
    expected = ["It cost a lot, says the audit.", marked, "It was open.", "So a > b."]
    assert [citation.wording for citation in citations(*rows)] == expected


def test_terminal_escapes_are_shown_and_joiners_are_kept():
    text = as_text(citations(("Red \x1b[31m می\u200cروم \x9b.", "a\nb\x07\udcff\u202e", None)))
    assert text == "Red \\x1b[31m می\u200cروم \\x9b. [1]\n\n[1] a\\nb\\x07\\udcff\\u202e\n"


PIECES = [*"\\`*_[]()<>#+-=!|~&;. 1a", "&amp;", "<script>", "![a](b)", "1. ", "---", "a_b"]


@given(st.lists(st.sampled_from(PIECES), min_size=1).map(lambda pieces: " ".join("".join(pieces).split()) or "a"))
def test_markdown_displays_exactly_the_users_text(text):
    page = (
        MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(as_markdown(citations((text, text, None))))
    )
    assert page == f"<ul>\n<li>{escape(text)} [1]</li>\n</ul>\n<p>Sources:</p>\n<ol>\n<li>{escape(text)}</li>\n</ol>\n"


@given(st.text())
def test_json_is_exact_and_holds_no_control_character(name):
    summary = summary_of(("A\x9b\x7f.", name + "\udcff", None))
    text = as_json(summary)
    assert json.loads(text.encode()) == summary.to_dict()
    assert not set(text) & set("\x1b\x7f\x9b")


def test_a_notebook_shows_sentences_and_sources_as_text():
    page = summary_of(("<script>x</script>", "<b>.pdf", 2))._repr_html_()
    assert "&lt;script&gt;x" in page and "&lt;b&gt;.pdf, page 2" in page and "<script>" not in page
