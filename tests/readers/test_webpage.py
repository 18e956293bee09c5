import pytest

from gistgraph.errors import InputError

ARTICLE = [
    "The harbour board closed the north pier on Monday after divers found a crack in its third pile.",
    "Repairs will take six weeks and cost about 40,000 crowns, the harbour master said.",
    "Ferries will use the south pier until the work is done.",
]
PAGE = """<!DOCTYPE html><html><head><title>Pier shut</title><script>say("It is not prose.");</script></head>
<body><nav><a href="/">Home</a> Choose a section from this menu.</nav>
<div class="menu"><ul><li><a href="/a">Local news</a></li><li><a href="/b">Sport and leisure</a></li></ul></div>
<article><h1>Pier shut</h1><p>{}
{}</p><pre>pier.close()</pre><p hidden>Hidden text is not prose.</p>
<table><tr><th>Pier</th><td>North is shut.</td></tr></table><ul><li>{}</li></ul></article>
<footer><p>Sign up for our newsletter today.</p></footer></body></html>"""


def test_a_page_gives_its_article_and_not_its_menus(sentences_of):
    assert sentences_of("a.html", PAGE.format(*ARTICLE)) == ARTICLE


def test_a_page_is_known_without_its_suffix(sentences_of):
    assert sentences_of("stdin", PAGE.format(*ARTICLE)) == ARTICLE


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>It was <b>not</b> <del>ever </del>appro<i>ved</i>.</p>", ["It was not approved."]),
        ("Fish &amp; chips cost &lt;5.<br>Tea is free.", ["Fish & chips cost <5.", "Tea is free."]),
        ('<h2>Costs</h2><p>They rose.<sup><a href="#n">[1]</a></sup></p>', ["They rose."]),
        ('<p>See <a href="x">the plan</a> first.</p>', ["See the plan first."]),
    ],
)
def test_a_fragment_reads_as_a_browser_shows_it(sentences_of, markup, expected):
    assert sentences_of("a.html", markup) == expected


@pytest.mark.parametrize(
    ("declared", "saved", "text"),
    [("windows-1251", "cp1251", "Мост открылся в субботу."), ("iso-8859-1", "utf-8", "The café is shut.")],
)
def test_a_declared_encoding_counts_unless_it_is_plainly_wrong(sentences_of, declared, saved, text):
    assert sentences_of("a.html", f'<meta charset="{declared}"><p>{text}</p>'.encode(saved)) == [text]


def test_a_page_laid_out_in_a_table_keeps_its_paragraphs(sentences_of):
    paragraphs, items = "".join(f"<p>{text}</p>" for text in ARTICLE), "".join(f"<li>{text}" for text in ARTICLE)
    assert sentences_of("a.html", f"<table><tr><td>{paragraphs}<ul>{items}</ul></td></tr></table>") == ARTICLE * 2


def test_a_page_too_deep_to_parse_is_not_half_read(sentences_of):
    with pytest.raises(InputError, match="nested too deeply"):
        sentences_of("a.html", f"<p>{ARTICLE[0]}</p>{'<div>' * 5000}{ARTICLE[1]}")
