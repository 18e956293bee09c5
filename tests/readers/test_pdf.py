import pytest

from gistgraph.errors import GistgraphWarning, InputError
from gistgraph.readers.formats import read_document

IMAGE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"
LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >> /ID [<00> <00>]"


def pdf(*pages, trailer=""):
    fonts = " ".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{name} >>" for name in ("Times-Roman", "Courier")
    )
    kids = " ".join(f"{3 + 2 * i} 0 R" for i in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    for page in pages:
        resources = f"/MediaBox [0 0 612 792] /Resources << /Font << {fonts} >> >>"
        objects.append(f"<< /Type /Page /Parent 2 0 R {resources} /Contents {len(objects) + 2} 0 R >>")
        objects.append(f"<< /Length {len(page)} >>\nstream\n{page}\nendstream")
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF"
    return (body + table + end).encode()


def lines(top, *texts, size=10, font="Times-Roman"):
    escaped = [text.replace("(", r"\(").replace(")", r"\)") for text in texts]
    return "".join(f"BT /{font} {size} Tf 72 {top - 12 * i} Td ({text}) Tj ET\n" for i, text in enumerate(escaped))


def page(number, *parts):
    return lines(760, "Harbour Board Annual Report") + "".join(parts) + lines(40, str(number))


REPORT = pdf(
    page(
        1,
        lines(700, "The north pier", size=16),
        lines(
            670,
            "Divers found a crack in the third pile during their inspec-",
            "tion in May. The board asked a well-known firm, the well-",
            "known Holm Marine, to mend it before the autumn and to",
        ),
    ),
    page(
        2,
        lines(700, "report on the state of all the other piles along the quay.", "The work took six weeks."),
        lines(660, "pier.close()", font="Courier"),
        lines(630, "int close (struct pier *pier, [Function]", "int weeks)", "Closes the pier for a number of weeks."),
    ),
)


def test_lines_become_sentences_without_heads_numbers_or_code(sentences_of):
    assert sentences_of("a.pdf", REPORT) == [
        "Divers found a crack in the third pile during their inspection in May.",
        "The board asked a well-known firm, the well-known Holm Marine, to mend it before the autumn and to"
        " report on the state of all the other piles along the quay.",
        "The work took six weeks.",
        "Closes the pier for a number of weeks.",
    ]


def test_an_offset_knows_its_page():
    document = read_document("a.pdf", REPORT)
    assert [document.page_at(document.text.index(word)) for word in ("autumn", "report on", "six")] == [1, 2, 2]


def test_scanned_pages_are_pointed_out_and_keep_their_numbers():
    with pytest.warns(GistgraphWarning, match="1 of 2 pages are images"):
        document = read_document("a.pdf", pdf(IMAGE, lines(700, "The pier is shut.")))
    assert document.page_at(0) == 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [(pdf(IMAGE), "scan"), (pdf(lines(700, "Secret."), trailer=LOCK), "encrypted"), (REPORT[:40], "damaged")],
    ids=["scan", "encrypted", "damaged"],
)
def test_an_unreadable_file_names_its_cause(data, cause):
    with pytest.raises(InputError, match=rf"a\.pdf: .*{cause}"):
        read_document("a.pdf", data)
