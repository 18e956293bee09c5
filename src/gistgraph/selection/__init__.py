"""From scores to an ordered set of sentences."""
