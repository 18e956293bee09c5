"""ROUGE, its intervals and paired tests."""
