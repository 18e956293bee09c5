import pytest

from gistgraph.corpora.sgml import parse_article
from gistgraph.errors import InputError

ARTICLES = {
    "indents and several blocks": (
        "<DOCNO> AP890203-0001 </DOCNO><HEAD>No</HEAD><TEXT>\n   One\nline.\n   Two.\n</TEXT><TEXT>Three.</TEXT>",
        "1989-02-03",
    ),
    "lead outside the text": (
        "<DOCNO>WSJ910203-0001</DOCNO><HL>No</HL><LP>\n   One line.\n   Two.\n</LP><TEXT>\n   Three.\n</TEXT>",
        "1991-02-03",
    ),
    "semicolons as marks": (
        "<DOCNO>SJMN91-06000001</DOCNO><LEADPARA> One line. </LEADPARA><MEMO>No</MEMO>"
        "<TEXT> Two.; \n  Three. </TEXT><PUBDATE> 910203 </PUBDATE>",
        "1991-02-03",
    ),
    "a table": (
        "<DOCNO>LA020390-0001</DOCNO><HEADLINE><P>No</P></HEADLINE><TEXT><P>One\n line.</P><P>Two.</P>"
        "<TABLE CWL='1'><TABLECELL>No</TABLECELL></TABLE><P>Three.</P></TEXT>",
        "1990-02-03",
    ),
    "a broadcast preamble": (
        "<DOCNO>FBIS3-1</DOCNO><DATE1> 3 February 1994 </DATE1><TEXT>\nLanguage: <F P=105> No </F>\nArticle Type:NO\n"
        "  [Text] One line.\n  Two.\n<H5> No </H5>\n  Three.</TEXT>",
        "1994-02-03",
    ),
    "lower case, codes and annotations": (
        "<docno>\n NYT19990203.0001\n</docno><text><p>&UR; One line. &QL;</p><annotation>(NO)</annotation>"
        "<p>Two.&Cx1f;</p><p>Three.</p></text>",
        "1999-02-03",
    ),
    "an id attribute": (
        '<DOC id="AFP_ENG_20050203.0001" type="story"><TEXT><P>One line.</P><P>Two.</P><P>Three.</P></TEXT>',
        "2005-02-03",
    ),
    "an impossible date": ("<DOCNO>AP891399-0001</DOCNO><TEXT>One line.\n\nTwo.\n\nThree.</TEXT>", None),
}


@pytest.mark.parametrize(("markup", "date"), ARTICLES.values(), ids=ARTICLES)
def test_every_newspaper_gives_paragraphs_and_a_date(markup, date):
    article = parse_article(markup, "file")
    assert (article.text, article.date) == ("One line.\n\nTwo.\n\nThree.", date)


def test_real_entities_and_bare_signs_stay_text():
    article = parse_article("<DOCNO>X</DOCNO><TEXT>A&AMP;B &amp; C&D: 1 < 2 > 0 &notice;</TEXT>", "file")
    assert article.text == "A&B & C&D: 1 < 2 > 0"


@pytest.mark.parametrize("markup", ["Plain words.", "<DOCNO>X</DOCNO><TEXT> &QL; </TEXT>"])
def test_a_file_with_no_article_is_named(markup):
    with pytest.raises(InputError, match=r"^notes: not a NIST article"):
        parse_article(markup, "notes")
