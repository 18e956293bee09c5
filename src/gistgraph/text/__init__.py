"""Documents to sentences, tokens, stems, word classes and tf-idf."""
