"""Published corpora, JSONL and the bundled sample to clusters."""
