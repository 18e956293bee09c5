import gzip
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistgraph.errors import InputError
from gistgraph.readers.decoding import decode
from gistgraph.readers.formats import read_document

SENTENCES = [
    "The café’s owner, Zoë Müller, said that “the détour” had cost her €4,000 — a quarter of her takings.",
    "The council agreed to study the matter and to report on it before the end of March.",
    "Nobody from the contractor came to the meeting.",
]
CODE = "if (x[0] !== y) { f(`${a}`, {b: [1]}); } // => |a|b|\n"


@pytest.mark.parametrize("name", ["a.txt", "a.md", "NOTES"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encoding_line_ends_and_wrapping_change_no_sentence(sentences_of, name, encoding, line_end):
    for width in (25, 40, 72, 1000):
        paragraphs = [textwrap.fill(" ".join(SENTENCES[:2]), width), textwrap.fill(SENTENCES[2], width)]
        text = "\n\n".join(["Minutes", *paragraphs] if name != "a.md" else ["# Minutes", *paragraphs])
        assert sentences_of(name, text.replace("\n", line_end).encode(encoding)) == SENTENCES


@given(st.text(st.characters(exclude_characters="\0\ufeff", exclude_categories=["Cs"])))
def test_valid_utf8_is_never_taken_for_something_else(text):
    assert decode(text.encode(), "a.txt") == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_manual_full_of_code_keeps_its_one_accent(encoding):
    text = (CODE + "Call it twice.\n") * 100 + "Ask Zoë."
    assert decode(text.encode(encoding), "a.txt") == text


def test_another_encoding_is_refused_until_it_is_named():
    text = "Мост открылся в субботу, на четырнадцать месяцев позже срока."
    with pytest.raises(InputError, match=r"a\.txt: .*--encoding"):
        decode(text.encode("cp1251"), "a.txt")
    assert decode(text.encode("cp1251"), "a.txt", "cp1251") == text


@pytest.mark.parametrize(
    "furniture",
    [
        "Findings",
        "2.1 Ground Survey",
        "Findings\n========",
        "```\nx = load(path)\n```",
        "Item    Budget    Spent\nPiles   18        33\nDeck    42        48",
        "| Item | Spent |\n|---|---|\n| Piles | 33 |",
        "Page 3 of 12",
        "Findings ........ 4",
        ".. code-block:: python\n\n    print(it)",
        "dam (1.2-1) unstable; urgency=low",
    ],
)
def test_plain_text_loses_its_headings_code_and_tables(sentences_of, furniture):
    assert sentences_of("a.txt", f"{SENTENCES[1]}\n\n{furniture}\n\n{SENTENCES[2]}") == SENTENCES[1:]


def test_a_log_without_bullets_has_an_item_a_line(sentences_of):
    items = ["gate: oil the hinge", "pump: replace the seal that leaked during the spring flood", "Paint the rail."]
    items += ["lock: drain it", "weir: clear the branches", "lamp: fit a new bulb"]
    assert sentences_of("changelog.gz", gzip.compress("\n".join(items).encode())) == items


MARKDOWN = """\
---
title: The dam
date: 2031-04-02
---
# The dam
[![build](b.svg)](https://example.org)

The dam held. It was **not** damaged.
## Costs
| Item | Remark |
|---|---|
| Piles | They were dear. |

```python
print("Code is not prose.")
```

    Indented code is not prose.

**Next steps**

- [x] Shut the gate.
1. Drain the lock.

> The keeper agreed.

<!-- A comment is not prose. -->
"""


@pytest.mark.parametrize("space", [" ", "\u00a0"])
def test_markdown_gives_only_its_paragraphs(sentences_of, space):
    expected = ["The dam held.", "It was **not** damaged.", "Shut the gate.", "Drain the lock.", "The keeper agreed."]
    assert sentences_of("a.md", MARKDOWN.replace(" ", space)) == expected


def test_markdown_keeps_its_text_and_gives_its_date():
    document = read_document("a.md", MARKDOWN.encode())
    assert (document.text, document.date) == (MARKDOWN, "2031-04-02")


PIECES = [
    "Dam",
    " held",
    ".",
    "\n",
    "\r",
    "\n\n",
    "# ",
    "```",
    "    ",
    "- ",
    "> ",
    "|",
    "---",
    "::",
    "**",
    "\x0c",
    "\t",
]
PIECES += ["<p>", "</p>", "<li>", "<a href=x>", "<br>", "<table><td>", "<nav>", "&amp;", "\x1b", "[x] ", "\u2028"]


@given(
    st.sampled_from(["a.txt", "a.md", "a.html", "a.pdf", "a.docx", "a.gz", "a"]),
    st.binary() | (st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join)).map(str.encode),
)
def test_any_bytes_give_a_document_or_a_plain_refusal(name, data):
    with suppress(InputError):
        document = read_document(name, data)
        assert all(0 <= start <= end <= len(document.text) for start, end in document.skipped)
