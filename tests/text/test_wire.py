import re

import pytest

from gistgraph import Document
from gistgraph.corpora.nist import read_nist
from gistgraph.text.sentences import prose_spans

STORY = "The ferry sailed on time."


def prose(text):
    return " ".join(text[start:end] for start, end in prose_spans(Document("d", text)))


@pytest.mark.parametrize(
    "dateline",
    [
        "OSLO, May 3 (AP) -",
        "Oslo (Reuters) —",
        "TROMSO, Norway _",
        "TROMSO, Norway --",
        "LONDON —",
        "SALEM, Ore. -",
        "OSLO (Fjord Wire) --",
    ],
)
def test_a_dateline_is_left_out(dateline):
    assert prose(f"{dateline} {STORY}") == STORY


@pytest.mark.parametrize(
    "note",
    [
        "Eds: Fixes the name of the ferry.",
        "EDITOR'S NOTE _ Ida Voss covers shipping.",
        "By IDA VOSS",
        "(BEGIN OPTIONAL TRIM)",
        "(Reporting by Ida Voss; Editing by Jo Marsh)",
        "Associated Press writer Ida Voss in Bergen contributed to this report.",
        "(iv/jm)",
    ],
)
def test_wire_copy_loses_its_notes(note):
    assert prose(f"OSLO (AP) _ {STORY}\n\n{note}\n\n{STORY}") == f"{STORY} {STORY}"


@pytest.mark.parametrize(
    "text",
    [
        "NASA - The agency delayed the launch.",
        "WARNING — Do not open the valve.",
        "TODO -- Replace the seal.",
        "ALICE - We ship on Monday.\n\nBOB - We do not.",
        "LONDON - Sales rose.\n\nPARIS - Sales fell.",
        "Our partner (Reuters) - A news agency - agreed.",
        "Editor's note: The toll was 12, not 120.",
        "On the web: orders doubled.",
        "By Friday Morning",
        "PM-Review is due.",
        "Distributed by the council to every home.",
        "Three outages contributed to this report.",
        "Errors in the survey contributed to this report being late.",
        "Select the [Text] tab.",
        "The grant was approved. (tbc)",
        "and/or",
        "MORE",
    ],
)
@pytest.mark.parametrize("layout", ["{}\n\n" + STORY, STORY + "\n\n{}"])
def test_other_documents_lose_nothing(text, layout):
    text = layout.format(text)
    assert prose(text).split() == text.split()


@pytest.mark.parametrize("name", ["duc2003", "tac2010"])
def test_newswire_loses_its_datelines_and_little_else(corpora, name):
    texts = [document.text for cluster in read_nist(name, corpora) for document in cluster.documents]
    kept = [prose(text) for text in texts]
    assert sum(len(text.split()) for text in kept) > 0.98 * sum(len(text.split()) for text in texts)
    assert not any(re.search(r"^.{0,50}\((AP|AFP|Xinhua)\) ?[-_]|OPTIONAL TRIM", text) for text in kept)
