from io import BytesIO

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from gistgraph.errors import InputError, LimitError
from gistgraph.readers.limits import Limits


def saved(document):
    document.save(file := BytesIO())
    return file.getvalue()


def test_headings_tables_and_page_headers_are_left_out(sentences_of):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "This draft is confidential."
    document.add_heading("The pier is shut.")
    document.add_paragraph("Divers found a crack. Repairs begin in May.")
    document.add_table(1, 1).cell(0, 0).text = "It is dear."
    document.add_paragraph("Warn the ferries", "List Bullet")
    assert sentences_of("a.docx", saved(document)) == [
        "Divers found a crack.",
        "Repairs begin in May.",
        "Warn the ferries",
    ]


def test_tracked_changes_are_read_as_accepted(sentences_of):
    document = docx.Document()
    paragraph = document.add_paragraph("The plan was ")
    paragraph._p.append(parse_xml(f'<w:ins {nsdecls("w")}><w:r><w:t xml:space="preserve">not </w:t></w:r></w:ins>'))
    paragraph._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>gladly </w:delText></w:r></w:del>"))
    paragraph.add_run("approved.")
    assert sentences_of("a.docx", saved(document)) == ["The plan was not approved."]


def test_a_document_laid_out_in_a_table_is_read(sentences_of):
    document, text = docx.Document(), "The board agreed to close the north pier for six weeks from Monday."
    document.add_table(1, 2).cell(0, 1).text = text
    assert sentences_of("a.docx", saved(document)) == [text]


@pytest.mark.parametrize(("data", "cause"), [(b"\xd0\xcf\x11\xe0" + bytes(99), "encrypted"), (b"PK\3\4", "damaged")])
def test_an_unreadable_file_names_its_cause(sentences_of, data, cause):
    with pytest.raises(InputError, match=rf"a\.docx: {cause}"):
        sentences_of("a.docx", data)


def test_a_file_that_unpacks_past_the_limit_is_refused(sentences_of):
    document = docx.Document()
    document.add_paragraph("a" * 1_000_000)
    with pytest.raises(LimitError, match="--max-unpacked-mb"):
        sentences_of("a.docx", saved(document), limits=Limits(unpacked_mb=1))
