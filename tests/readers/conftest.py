import pytest

from gistgraph.readers.formats import read_document
from gistgraph.text.sentences import prose_spans


@pytest.fixture(scope="session")
def sentences_of():
    def read(name, content, **options):
        document = read_document(name, content.encode() if isinstance(content, str) else content, **options)
        return [" ".join(document.text[start:end].split()) for start, end in prose_spans(document)]

    return read
